#include "server/host/host_commands.h"

#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "server/host/host_call.h"
#include "server/match/match_index.h"

enum {
    PASSWORD_GROUPS = 4,
    LETTERS_IN_A_GROUP = 4
};

static char *make_up_password(void) {
    static const char alphabet[] = MATCH_CODE_ALPHABET;
    GString *password = g_string_new("");
    for (int i = 0; i < PASSWORD_GROUPS * LETTERS_IN_A_GROUP; i++)
        g_string_append_printf(password, "%s%c", i && i % LETTERS_IN_A_GROUP == 0 ? "-" : "",
                               g_ascii_tolower(alphabet[randombytes_uniform(sizeof alphabet - 1)]));
    return g_string_free(password, false);
}

static bool check_name(const char *name, GError **error) {
    return (text_is_plain(name) && g_utf8_strlen(name, -1) <= 2 * MAX_NAME_CHARACTERS) ||
           error_usage(error, "A name is plain text of at most %d characters.",
                       MAX_NAME_CHARACTERS);
}

bool host_commands_reset_password(const char *store_path, const char *name, const char *password,
                                  GError **error) {
    Parlor__HostRequest request = PARLOR__HOST_REQUEST__INIT;
    HostReply reply;
    if (!check_name(name, error) || !host_call(store_path, &request, &reply, error))
        return false;
    g_autofree char *made_up = password ? NULL : make_up_password();
    ProofKey key = proof_derive_key(password ? password : made_up, reply.server_id, name);
    uint8_t public_key[PUBLIC_KEY_BYTES];
    proof_public_key(&key, public_key);
    request.kind = PARLOR__HOST_REQUEST__KIND__RESET_PASSWORD;
    request.name = (char *)name;
    request.public_key = (ProtobufCBinaryData){sizeof public_key, public_key};
    if (!host_call(store_path, &request, &reply, error))
        return false;
    if (made_up)
        printf("The new password of %s is: %s\n", name, made_up);
    else
        printf("The password of %s is reset.\n", name);
    return true;
}

bool host_commands_remove_account(const char *store_path, const char *name, GError **error) {
    Parlor__HostRequest request = PARLOR__HOST_REQUEST__INIT;
    request.kind = PARLOR__HOST_REQUEST__KIND__REMOVE_ACCOUNT;
    request.name = (char *)name;
    if (!check_name(name, error) || !host_call(store_path, &request, &(HostReply){0}, error))
        return false;
    printf("The account of %s is removed, with its ratings and history. The name is free.\n", name);
    return true;
}

bool host_commands_back_up(const char *store_path, const char *copy_path, GError **error) {
    if (g_file_test(copy_path, G_FILE_TEST_EXISTS))
        return error_failure(error, "%s exists already. Name a new file for the copy.", copy_path);
    Parlor__HostRequest request = PARLOR__HOST_REQUEST__INIT;
    request.kind = PARLOR__HOST_REQUEST__KIND__BACK_UP;
    HostReply reply;
    if (!host_call(store_path, &request, &reply, error))
        return false;
    g_autoptr(GMappedFile) copy = g_mapped_file_new_from_fd(reply.file, false, error);
    close(reply.file);
    if (!copy ||
        !g_file_set_contents_full(
            copy_path, g_mapped_file_get_contents(copy), (gssize)g_mapped_file_get_length(copy),
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error))
        return false;
    printf("The store is copied to %s.\n", copy_path);
    return true;
}
