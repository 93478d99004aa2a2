// `parlor register`: owning a name with a password.
#include "client/plain/command.h"
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"

static char *choose_password(GError **error) {
    g_autofree char *password = input_password("Choose a password: ");
    if (!password) {
        error_usage(error, "Registering needs a password: type one at a terminal, or give "
                           "--account-file FILE.");
        return NULL;
    }
    g_autofree char *again = input_password("Type it again: ");
    if (g_strcmp0(password, again) != 0) {
        error_failure(error, "The two passwords differ; nothing was registered.");
        return NULL;
    }
    return g_steal_pointer(&password);
}

bool plain_register(GError **error) {
    Destination *destination = destination_from_options(error);
    if (!destination)
        return false;
    LinkOptions *options = &destination->link;
    options->any_name = false;
    // Asked first, as the server would not wait for a slow typist.
    if (!options->account_password && !(options->account_password = choose_password(error))) {
        destination_free(destination);
        return false;
    }
    g_autoptr(PlainCommand) command = plain_command_open(destination, COMMAND_PLAYER, error);
    if (!command)
        return false;
    Link *link = plain_command_link(command);
    uint32_t request = link_register(link, options->account_password);
    g_autoptr(ServerMessage) answer =
        plain_command_answer(command, request, PARLOR__SERVER_MESSAGE__BODY_ENROLLED, error);
    if (!answer)
        return false;
    say("%s is registered on %s. This computer will not ask for the password again.",
        link_name(link), link_server_name(link));
    return output_flush(error);
}
