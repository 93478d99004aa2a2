// parlor: the commands, and the choice between plain mode and the full screen.
#include <stdio.h>

#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "client/screen/screen.h"
#include "client/web/web.h"
#include "common/cli/settings_arguments.h"
#include "common/rules/registry.h"
#include "common/session/server_target.h"

static struct {
    char **bots, **settings;
    char *seed, *format;
    int seat, seats, players, rounds;
    bool hot_seat, unlisted, json, verify, only_watches;
} given = {.seat = SPECTATOR};

static bool follow(TableRequest *taken, GError **error) {
    if (screen_is_wanted())
        return screen_match(taken, error);
    g_autoptr(TableRequest) request = taken;
    return plain_match(request, error);
}

static bool run_menu(char **arguments G_GNUC_UNUSED, GError **error) {
    if (screen_is_wanted())
        return screen_menu(error);
    TableRequest *request;
    return plain_menu(&request, error) && (!request || follow(request, error));
}

static bool run_forget(char **arguments, GError **error) {
    if (!server_target_forget(arguments[0], error))
        return false;
    puts("Forgotten. The next key that the server shows will be trusted.");
    return true;
}

static bool count_seats(TableRequest *request, const Game *game, GError **error) {
    int bots = (int)request->bots->len;
    int needed = (given.hot_seat ? 2 : 1) + bots;
    request->seats = given.seats ? given.seats : MAX(needed, game->min_seats);
    request->own_seats = given.hot_seat ? request->seats - bots : 1;
    int asked_for = MAX(request->seats, needed);
    if (game->min_seats == game->max_seats && asked_for != game->min_seats)
        return error_usage(error, "%s has %d seats, not %d.", game->name, game->min_seats,
                           asked_for);
    if (asked_for < game->min_seats || asked_for > game->max_seats)
        return error_usage(error, "%s has %d to %d seats, not %d.", game->name, game->min_seats,
                           game->max_seats, asked_for);
    if (request->seats < needed)
        return error_usage(error, "--seats %d is too few for the %d players given.", request->seats,
                           needed);
    return true;
}

static bool run_play(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    Settings *settings = game ? settings_arguments_parse(game, given.settings, error) : NULL;
    if (!settings)
        return false;
    g_autoptr(TableRequest) request = table_request_to_create(settings);
    request->unlisted = given.unlisted;
    request->seed = g_strdup(given.seed);
    for (char **bot = given.bots; bot && *bot; bot++)
        table_request_add_bot(request, *bot);
    if (!count_seats(request, game, error))
        return false;
    // Nobody else can come to a private server.
    if (!options_server())
        table_request_fill_with_bots(request, DEFAULT_OPPONENT);
    return follow(g_steal_pointer(&request), error);
}

static bool needs_server(const char *command, GError **error) {
    return options_server() ||
           error_usage(error,
                       "`%s` needs the match's server: give --server HOST, or set PARLOR_SERVER. "
                       "`parlor find` lists the servers nearby.",
                       command);
}

static bool run_join(char **arguments, GError **error) {
    return needs_server("join", error) && follow(table_request_to_join(arguments[0]), error);
}

static bool run_watch(char **arguments, GError **error) {
    return needs_server("watch", error) && follow(table_request_to_watch(arguments[0]), error);
}

static bool run_room(char **arguments G_GNUC_UNUSED, GError **error) {
    if (!options_server())
        return error_usage(error,
                           "`room` needs a server: give --server HOST, or set PARLOR_SERVER.");
    for (TableRequest *request = NULL; plain_room(&request, error);) {
        if (!request)
            return true;
        // A wrong code or a declined challenge is no reason to leave the room.
        g_autoptr(GError) failure = NULL;
        if (!follow(request, &failure))
            say("%s", failure->message);
    }
    return false;
}

static bool run_list(char **arguments G_GNUC_UNUSED, GError **error) {
    return plain_list(&lobby_list, NULL, given.json, error);
}

static bool run_history(char **arguments, GError **error) {
    return plain_list(&history_list, arguments[0], given.json, error);
}

static bool run_ratings(char **arguments, GError **error) {
    const Game *game = registry_find(arguments[0], error);
    return game && plain_list(&ratings_list, game->name, given.json, error);
}

static bool run_register(char **arguments G_GNUC_UNUSED, GError **error) {
    return plain_register(error);
}

static bool run_find(char **arguments G_GNUC_UNUSED, GError **error) {
    return plain_find(error);
}

static bool follow_tournament(TournamentRequest *taken, GError **error) {
    if (screen_is_wanted())
        return screen_tournament(taken, error);
    g_autoptr(TournamentRequest) request = taken;
    return plain_tournament(request, error);
}

static bool run_tournament(char **arguments, GError **error) {
    g_autoptr(TournamentRequest) request = tournament_request_new(TOURNAMENT_CREATE, NULL);
    request->players = given.players;
    request->rounds = given.rounds;
    request->unlisted = given.unlisted;
    request->only_watches = given.only_watches;
    for (char **bot = given.bots; bot && *bot; bot++)
        g_ptr_array_add(request->bots, g_strdup(*bot));
    request->format = tournament_format_find(given.format, error);
    return request->format &&
           tournament_request_set_games(request, (const char *const *)arguments, given.settings,
                                        error) &&
           tournament_request_settle(request, !options_server(), error) &&
           follow_tournament(g_steal_pointer(&request), error);
}

static bool run_standings(char **arguments, GError **error) {
    return plain_standings(arguments[0], given.json, error);
}

static bool run_stage(char **arguments, GError **error) {
    return tournament_request_check_stage(error) &&
           follow_tournament(tournament_request_new(TOURNAMENT_PRESENT, arguments[0]), error);
}

static bool run_replay(char **arguments, GError **error) {
    g_autoptr(Record) record = plain_fetch_record(arguments[0], error);
    if (!record)
        return false;
    if (given.verify)
        return plain_verify(record, error);
    return screen_is_wanted() ? screen_replay(g_steal_pointer(&record), error)
                              : plain_replay(record, error);
}

static bool run_review(char **arguments, GError **error) {
    g_autoptr(Record) record = plain_fetch_record(arguments[0], error);
    return record && plain_review(record, given.seat, given.json, error);
}

static const Option play_options[] = {
    {.name = "vs",
     .kind = OPTION_LIST,
     .target = &given.bots,
     .placeholder = "BOT",
     .help = "Seat a bot: a built-in name, a file, a folder or exec:COMMAND"},
    {.name = "hotseat",
     .kind = OPTION_FLAG,
     .target = &given.hot_seat,
     .help = "Take turns at this keyboard"},
    {.name = "seats",
     .kind = OPTION_NUMBER,
     .target = &given.seats,
     .placeholder = "N",
     .help = "The number of seats",
     .min = 1,
     .max = MAX_SEATS},
    {.name = "private",
     .kind = OPTION_FLAG,
     .target = &given.unlisted,
     .help = "Keep the match out of the lobby: only its code leads to it"},
    {.name = "set",
     .kind = OPTION_LIST,
     .target = &given.settings,
     .placeholder = "KEY=VALUE",
     .help = "A setting of the game, such as rounds=10 or map=FILE"},
    {.name = "seed",
     .kind = OPTION_TEXT,
     .target = &given.seed,
     .placeholder = "TEXT",
     .help = "Fix the deal; the match is then unrated"},
    {0},
};

static const Option tournament_options[] = {
    {"format", OPTION_TEXT, &given.format, "FORMAT",
     .help = "One of series (the default), round-robin, swiss and knockout"},
    {"players", OPTION_NUMBER, &given.players, "N",
     "Start when so many have come (default: when you say)", 2, MAX_TOURNAMENT_ENTRANTS},
    {"rounds", OPTION_NUMBER, &given.rounds, "N",
     "The rounds of a series or a Swiss; otherwise the games between two players", 1,
     MAX_TOURNAMENT_ROUNDS},
    {"vs", OPTION_LIST, &given.bots, "BOT",
     .help = "Enter a bot: a built-in name, a file, a folder or exec:COMMAND"},
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE",
     .help = "A setting, for each of the games that has it"},
    {"private", OPTION_FLAG, &given.unlisted,
     .help = "Keep it out of the lobby: only its code leads to it"},
    {"watch", OPTION_FLAG, &given.only_watches, .help = "Organise and watch it, without playing"},
    {0},
};

static const Option json_option[] = {
    {.name = "json", .kind = OPTION_FLAG, .target = &given.json, .help = "Print JSON"},
    {0},
};

static const Option replay_options[] = {
    {.name = "verify",
     .kind = OPTION_FLAG,
     .target = &given.verify,
     .help = "Check the seed, the moves and the result"},
    {0},
};

static const Option review_options[] = {
    {.name = "seat",
     .kind = OPTION_NUMBER,
     .target = &given.seat,
     .placeholder = "N",
     .help = "Whose moves to review, counting from 0 (default: yours)",
     .max = MAX_SEATS - 1},
    {.name = "json", .kind = OPTION_FLAG, .target = &given.json, .help = "Print JSON"},
    {0},
};

static const Command *const commands[] = {
    &(Command){NULL, "", 0, 0, "Open the menu and lobby", NULL, run_menu},
    &(Command){"play", "GAME", 1, 1, "Start a match; `parlor` alone lists the games", play_options,
               run_play},
    &(Command){"join", "[CODE]", 0, 1,
               "Join a match or tournament, or come back; any open seat with no code", NULL,
               run_join},
    &(Command){"watch", "CODE", 1, 1, "Watch a match or tournament", NULL, run_watch},
    &(Command){"tournament", "GAME...", 1, ANY_NUMBER_OF_ARGUMENTS,
               "Hold a tournament for people and bots", tournament_options, run_tournament},
    &(Command){"standings", "CODE", 1, 1, "Print a tournament's standings", json_option,
               run_standings},
    &(Command){"room", "", 0, 0, "See who is here, chat and challenge, line by line", NULL,
               run_room},
    &(Command){"list", "", 0, 0, "List the public matches", json_option, run_list},
    &(Command){"history", "[NAME]", 0, 1, "List your finished matches, or a registered player's",
               json_option, run_history},
    &(Command){"ratings", "GAME", 1, 1, "List a game's ratings", json_option, run_ratings},
    &(Command){"register", "", 0, 0, "Own your name on the server, with a password", NULL,
               run_register},
    &(Command){"replay", "FILE|CODE", 1, 1, "Show a finished match", replay_options, run_replay},
    &(Command){"review", "FILE|CODE", 1, 1, "Explain the mistakes in a finished match",
               review_options, run_review},
    &(Command){"find", "", 0, 0, "List the servers on the local network", NULL, run_find},
    &(Command){"forget", "HOST[:PORT]", 1, 1,
               "Forget a server's key, after its host has changed it", NULL, run_forget},
    &web_command,
    &(Command){"stage", "CODE", 1, 1, NULL, NULL, run_stage},
    NULL,
};

int main(int argc G_GNUC_UNUSED, char **argv) {
    static const Program program = {
        .name = "parlor",
        .summary = "play Parlor's games against people and bots",
        .description =
            "With no --server, parlor starts a private server and ends it on exit. It fills the "
            "screen, unless --plain is given or its input or output is no terminal. In plain mode "
            "it prints `match CODE` once seated, and reads a line whenever a move is due.",
        .options = client_option_table,
        .commands = commands,
    };
    return command_line_run(&program, argv);
}
