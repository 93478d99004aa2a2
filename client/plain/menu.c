// `parlor` with no command, in plain mode.
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "common/rules/registry.h"

static const Game *game_by_number(const char *choice) {
    guint64 number;
    guint count = g_strv_length((char **)registry_games);
    bool is_number = g_ascii_string_to_unsigned(choice, 10, 1, count, &number, NULL);
    return is_number ? registry_games[number - 1] : NULL;
}

bool plain_menu(TableRequest **request, GError **error) {
    *request = NULL;
    say("Welcome to Parlor. The games:");
    for (int index = 0; registry_games[index]; index++)
        say("%d. %s (%s)", index + 1, registry_games[index]->name, registry_games[index]->title);
    if (options_server() && !plain_list(&lobby_list, NULL, false, error))
        return false;
    say("`parlor --help` lists the other commands.");
    output_prompt(options_server() ? "Type a game to play a bot, or a match's code to join it:"
                                   : "Type a game to play:");
    if (!output_flush(error))
        return false;
    g_autofree char *choice = input_wait_for_line();
    if (!choice)
        return true;
    const Game *game = game_by_number(choice);
    if (!game)
        game = registry_find(choice, options_server() ? NULL : error);
    if (game) {
        *request = table_request_to_create(settings_new(game));
        table_request_fill_with_bots(*request, DEFAULT_OPPONENT);
    } else if (options_server()) {
        *request = table_request_to_join(choice);
    }
    return *request;
}
