// parlor-bot: plays a built-in bot, or a program of the user's, on a server or over pipes.
#include <stdio.h>

#include "bot/cli/limits.h"
#include "bot/cli/online.h"
#include "bot/cli/stdio_bot.h"
#include "bot/runtime/preparation.h"
#include "bot/strategies/registry.h"
#include "bot/strategies/review/review.h"
#include "common/base/error.h"
#include "common/base/message_json.h"
#include "common/base/text.h"
#include "common/cli/command_line.h"
#include "common/cli/settings_arguments.h"
#include "common/rules/registry.h"
#include "common/tls/tls_arguments.h"

enum {
    NOT_GIVEN = -1
};

static struct {
    char *server, *name, *join, *game, *against, *password_file, *account_file;
    char *orders_from, *check_for, *review;
    char **settings;
    int matches, at_once, seats, seat;
    bool stdio, list, json, quiet, by_label, no_tls;
} given = {.matches = NOT_GIVEN};

static const Option options[] = {
    {"server", OPTION_TEXT, &given.server, "HOST[:PORT]", .help = "the server (or PARLOR_SERVER)"},
    {"name", OPTION_TEXT, &given.name, "NAME",
     .help = "play under this name; run again, it takes its seats back"},
    {"join", OPTION_TEXT, &given.join, "CODE",
     .help = "take a seat in this match, or enter this tournament"},
    {"game", OPTION_TEXT, &given.game, "GAME", .help = "queue for other bots that want this game"},
    {"matches", OPTION_NUMBER, &given.matches, "N",
     "how many to play (default: --at-once; 0: until stopped)", 0, G_MAXINT},
    {"at-once", OPTION_NUMBER, &given.at_once, "N", "how many to play at a time (default: 1)", 1,
     MAX_MATCHES_AT_ONCE},
    {"against", OPTION_TEXT, &given.against, "NAME", .help = "meet only the bot of this name"},
    {"seats", OPTION_NUMBER, &given.seats, "N", "how many bots meet in a match (default: 2)", 1,
     MAX_SEATS},
    {"set", OPTION_LIST, &given.settings, "KEY=VALUE", .help = "a setting of the game"},
    {"password-file", OPTION_TEXT, &given.password_file, "FILE", .help = "the room's password"},
    {"account-file", OPTION_TEXT, &given.account_file, "FILE",
     .help = "the password of the registered --name"},
    TLS_OFF_OPTION(given.no_tls),
    {"quiet", OPTION_FLAG, &given.quiet, .help = "print only errors and the bot's own faults"},
    {"stdio", OPTION_FLAG, &given.stdio, .help = "answer JSON lines on stdin, with no server"},
    {"list", OPTION_FLAG, &given.list, .help = "list the built-in bots"},
    {"json", OPTION_FLAG, &given.json, .help = "with --list: as JSON"},
    // For the arena: play the seats that the named player hands out, as the bots that they are
    // named.
    {"orders-from", OPTION_TEXT, &given.orders_from, .help = NULL},
    {"by-label", OPTION_FLAG, &given.by_label, .help = NULL},
    // For the client: only say whether BOT can play this game.
    {"check-for", OPTION_TEXT, &given.check_for, .help = NULL},
    // For clients and pages: print the review of a seat in this replay, as JSON.
    {"review", OPTION_TEXT, &given.review, .help = NULL},
    {"seat", OPTION_NUMBER, &given.seat, .help = NULL, .max = MAX_SEATS - 1},
    {0},
};

static void list_as_text(void) {
    for (const Game *const *game = registry_games; *game; game++) {
        printf("%s\n", (*game)->name);
        const Strategy *strategy;
        for (int i = 0; (strategy = strategy_at(*game, i)); i++) {
            g_autofree char *name =
                g_strconcat(strategy->name, strategy->max_parameter ? "[:N]" : "", NULL);
            printf("  %-16s %s\n", name, strategy->help);
        }
    }
}

static void list_as_json(void) {
    json_t *bots = json_array();
    for (const Game *const *game = registry_games; *game; game++) {
        const Strategy *strategy;
        for (int i = 0; (strategy = strategy_at(*game, i)); i++)
            json_array_append_new(bots, json_pack("{ss ss ss}", "name", strategy->name, "game",
                                                  (*game)->name, "help", strategy->help));
    }
    g_autoptr(json_t) list = json_pack("{so}", "bots", bots);
    json_dumpf(list, stdout, JSON_COMPACT);
    putchar('\n');
}

static bool print_review(GError **error) {
    g_autoptr(Record) record = record_load(given.review, error);
    g_autoptr(json_t) review = record ? review_make(record, given.seat, REVIEW_FULL, error) : NULL;
    if (!review)
        return false;
    json_dumpf(review, stdout, REVIEW_JSON_FLAGS);
    putchar('\n');
    return true;
}

static bool check_usage(const char *bot, GError **error) {
    int modes = given.list + given.stdio + !!given.join + !!given.game + !!given.orders_from +
                !!given.check_for;
    bool has_queue_option = given.matches != NOT_GIVEN || given.at_once || given.against ||
                            given.seats || given.settings;
    if (!bot && !given.list && !(given.by_label && given.orders_from))
        return error_usage(error, "Name a bot: a built-in one (see --list), a file or a folder.");
    if (modes != 1)
        return error_usage(error, "Give one of --join CODE, --game GAME, --stdio and --list.");
    if (has_queue_option && !given.game)
        return error_usage(error,
                           "--matches, --at-once, --against, --seats and --set go with --game.");
    if (given.json && !given.list)
        return error_usage(error, "--json goes with --list.");
    if (given.join && !*given.join)
        return error_usage(error, "--join needs the code of a match or tournament.");
    if (given.account_file && !given.name)
        return error_usage(error, "--account-file needs the --name that it is the password of.");
    return true;
}

static bool read_password(const char *path, char **password, GError **error) {
    return !path || (*password = link_read_password_file(path, error));
}

static bool play_on_server(const Bot *bot, const Game *game, GError **error) {
    const char *server = given.server ? given.server : g_getenv("PARLOR_SERVER");
    if (!server)
        return error_usage(error, "Say where to play, with --server HOST[:PORT].");
    g_autoptr(Settings) settings = NULL;
    g_autofree char *room_password = NULL, *account_password = NULL;
    if ((game && !(settings = settings_arguments_parse(game, given.settings, error))) ||
        !read_password(given.password_file, &room_password, error) ||
        !read_password(given.account_file, &account_password, error))
        return false;

    const char *own_name = bot && bot_kind(bot) != BOT_COMMAND ? bot_name(bot) : "bot";
    g_autofree char *short_name = g_strstrip(text_plain(own_name, MAX_NAME_CHARACTERS));
    int at_once = MAX(given.at_once, 1);
    OnlinePlan plan = {
        .link = {.address = server,
                 .short_views = true,
                 .name = given.name ? given.name : short_name,
                 .bot = true,
                 .any_name = !given.name,
                 .orders_from = given.orders_from,
                 .temporary = !given.name || given.orders_from,
                 .no_reconnect = given.orders_from != NULL,
                 .no_tls = given.no_tls,
                 .room_password = room_password,
                 .account_password = account_password},
        .bot = bot,
        .join = given.join,
        .settings = settings,
        .against = given.against,
        .matches = given.matches == NOT_GIVEN ? at_once : given.matches,
        .at_once = at_once,
        .seats = given.seats,
        .quiet = given.quiet || given.orders_from,
    };
    return online_play(&plan, error);
}

static bool run(char **arguments, GError **error) {
    if (given.review)
        return print_review(error);
    if (!check_usage(arguments[0], error))
        return false;
    if (given.list) {
        (given.json ? list_as_json : list_as_text)();
        return true;
    }
    if (!arguments[0])
        return play_on_server(NULL, NULL, error);

    const char *game_name = given.game ? given.game : given.check_for;
    const Game *game = game_name ? registry_find(game_name, error) : NULL;
    if (game_name && !game)
        return false;
    g_autoptr(Bot) bot = bot_open(arguments[0], game, error);
    if (!bot || !bot_prepare(bot, NULL, error))
        return false;
    if (bot_problem(bot))
        return error_failure(error, "%s: %s", bot_argument(bot), bot_problem(bot));
    if (given.check_for)
        return true;
    return given.stdio ? stdio_bot_serve(bot, error) : play_on_server(bot, game, error);
}

static const Command command = {
    .arguments = "BOT",
    .max_arguments = 1,
    .summary = "Play BOT on a server, or over stdin and stdout",
    .options = options,
    .run = run,
};

static const Program program = {
    .name = "parlor-bot",
    .summary = "play a bot on a Parlor server",
    .description =
        "BOT is a built-in name such as historian:2, a .py, .js or .c file, an executable, a "
        "folder with an executable called run, a course brain (FILE.py, FILE.py:Class, or a "
        "folder with sauehjerne.py in it), or exec:COMMAND.\n\n"
        "A program is started for each match. It gets one line of JSON whenever it must move, and "
        "answers with one line, the move. What it writes to stderr is shown.",
    .commands = (const Command *const[]){&command, NULL},
};

int main(int count G_GNUC_UNUSED, char **arguments) {
    return command_line_run(&program, arguments);
}
