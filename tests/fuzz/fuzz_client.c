// The client's commands and the built-in bots, against a server that may say anything. They must
// come to an end, and print nothing that could steer a terminal.
#include <fcntl.h>
#include <unistd.h>

#include "bot/cli/online.h"
#include "bot/strategies/registry.h"
#include "client/plain/plain.h"
#include "client/screen/screen.h"
#include "common/base/child.h"
#include "common/base/error.h"
#include "tests/fuzz/impostor.h"
#include "tests/fuzz/terminal.h"
#include "tests/fuzz/world.h"

// The linker puts these in the place of what would ask the user, start a program or broadcast.

char *__wrap_input_password(const char *prompt) {
    world_require_harmless(prompt);
    return NULL;
}

Child *__wrap_child_start(struct event_base *loop G_GNUC_UNUSED,
                          const ChildOptions *options G_GNUC_UNUSED, GError **error) {
    error_failure(error, "No program starts here.");
    return NULL;
}

ssize_t __wrap_sendto(int socket G_GNUC_UNUSED, ...) {
    return -1;
}

static TableRequest *choose_request(const Impostor *impostor, Choices *choices) {
    int how = choose(choices, 3);
    return how == 0   ? table_request_to_join(IMPOSTOR_CODE)
           : how == 1 ? table_request_to_watch(IMPOSTOR_CODE)
                      : table_request_to_create(settings_copy(impostor_settings(impostor)));
}

static void fill_screen(Impostor *impostor, Choices *choices, GError **error) {
    int page = choose(choices, 8);
    terminal_pretend(choices, page != 1); // the menu's keys lead away from the server
    if (page == 1)
        screen_menu(error);
    else if (page == 2)
        screen_tournament(tournament_request_new(TOURNAMENT_ENTER, IMPOSTOR_CODE), error);
    else
        screen_match(choose_request(impostor, choices), error);
}

static void sit(Impostor *impostor, Choices *choices, GError **error) {
    int keyboard[2];
    REQUIRE(pipe2(keyboard, O_NONBLOCK) == 0);
    dup2(keyboard[0], STDIN_FILENO);
    close(keyboard[0]);
    impostor_type_into(impostor, keyboard[1]);
    g_autoptr(TableRequest) request = choose_request(impostor, choices);
    plain_match(request, error);
    close(keyboard[1]);
}

static void play_as_bot(Impostor *impostor, Choices *choices, GError **error) {
    const Settings *settings = impostor_settings(impostor);
    const Game *game = settings_game(settings);
    size_t count = 0;
    while (strategy_at(game, (int)count))
        count++;
    g_autoptr(Bot) bot = bot_open(strategy_at(game, choose(choices, count))->name, game, NULL);
    REQUIRE(bot);
    OnlinePlan plan = {
        .link = {IMPOSTOR_ADDRESS, "bot", .bot = true, .temporary = true},
        .bot = bot,
        .join = choose(choices, 2) ? IMPOSTOR_CODE : NULL,
        .settings = settings,
        .matches = 2,
        .at_once = 1,
    };
    online_play(&plan, error);
}

static void list(Impostor *impostor, Choices *choices, GError **error) {
    static const ListKind *const kinds[] = {&lobby_list, &history_list, &ratings_list};
    const ListKind *kind = CHOOSE_FROM(choices, kinds);
    plain_list(kind, settings_game(impostor_settings(impostor))->name, choose(choices, 2), error);
}

static void replay(Impostor *impostor G_GNUC_UNUSED, Choices *choices G_GNUC_UNUSED,
                   GError **error) {
    g_autoptr(Record) record = plain_fetch_record(IMPOSTOR_CODE, error);
    if (record)
        plain_replay(record, error);
}

void fuzz(Choices *choices) {
    static void (*const commands[])(Impostor *, Choices *, GError **) = {
        sit, sit, fill_screen, fill_screen, play_as_bot, play_as_bot, play_as_bot, list, replay};
    client_options = (ClientOptions){.server = IMPOSTOR_ADDRESS, .name = "ada", .plain = true};
    g_autoptr(Impostor) impostor = impostor_new(choices);
    g_autoptr(GError) error = NULL;
    CHOOSE_FROM(choices, commands)(impostor, choices, &error);
    if (error)
        world_require_harmless(error->message);
}
