#include "bot/arena/entrants.h"

#include <string.h>
#include <sys/stat.h>

#include "bot/arena/course.h"
#include "bot/arena/limits.h"
#include "bot/arena/listing.h"
#include "bot/limits.h"
#include "common/error.h"
#include "common/file.h"
#include "common/settings_arguments.h"

typedef struct {
    Contest *contest;
    const char *output_folder;
    GPtrArray *bots;
    int folder_arguments;
} Search;

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool is_same_file(const char *one, const char *other) {
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool has_run_file(const char *folder) {
    g_autofree char *run = g_build_filename(folder, "run", NULL);
    return g_file_test(run, G_FILE_TEST_IS_REGULAR);
}

// A Python file that reads no JSON lines is there for another file to import.
static bool is_module(const Bot *bot) {
    g_autofree char *source =
        bot_kind(bot) == BOT_PYTHON ? file_read(bot_path(bot), SNIFFED_BYTES, NULL, NULL) : NULL;
    return source && !strstr(source, "json.loads");
}

// Whether a folder on the command line is one hand-in, and not a collection of them. A folder with
// one hand-in below it could be either: it is a collection if it is the only folder named.
static bool is_one_hand_in(const Search *search, const char *folder, const GPtrArray *paths) {
    g_autoptr(Bot) whole = bot_open(folder, search->contest->game, NULL);
    if (!whole || has_run_file(folder) || course_is_project(folder))
        return whole != NULL;
    int brains = 0, others = 0;
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        g_autoptr(Bot) bot = listing_is_clutter(path) ? NULL : bot_open(path, NULL, NULL);
        if (!bot || (!is_folder(path) && is_module(bot)))
            continue;
        if (is_folder(path) || bot_kind(bot) != BOT_COURSE_BRAIN)
            others++;
        else
            brains++;
    }
    return brains + others == 1 && (brains == 1 || search->folder_arguments > 1);
}

static void take_path(Search *search, const char *path) {
    g_autoptr(GError) why = NULL;
    Bot *bot = bot_open(path, search->contest->game, &why);
    if (bot)
        g_ptr_array_add(search->bots, bot);
    else
        contest_skip(search->contest, path, why->message);
}

static bool take_folder(Search *search, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = listing_read(folder, error);
    if (!paths)
        return false;
    if (is_one_hand_in(search, folder, paths)) {
        take_path(search, folder);
        return true;
    }
    if (is_same_file(folder, search->output_folder))
        return error_usage(error, "--out must be another folder than the entrants' %s.", folder);
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        if (listing_is_clutter(path))
            contest_skip(search->contest, path, "It is a hidden or system file.");
        else if (!is_same_file(path, search->output_folder))
            take_path(search, path);
    }
    return true;
}

// `--maps maps/*` makes the shell hand us all maps but the first as entrants.
static bool is_map(const Game *game, const char *path) {
    const Setting *setting = contest_map_setting(game);
    g_autoptr(Settings) trial = settings_new(game);
    return setting && settings_arguments_set(trial, setting->key, path, NULL);
}

static bool take_argument(Search *search, const char *argument, GError **error) {
    const Game *game = search->contest->game;
    if (is_folder(argument))
        return take_folder(search, argument, error);
    if (!g_file_test(argument, G_FILE_TEST_EXISTS)) {
        Bot *bot = bot_open(argument, game, error);
        if (bot)
            g_ptr_array_add(search->bots, bot);
        return bot != NULL;
    }
    if (is_map(game, argument))
        return error_usage(
            error, "%s is a map: give each map its own --maps, or name their folder.", argument);
    take_path(search, argument);
    return true;
}

static int compare_bots(const void *first, const void *second) {
    const Bot *one = *(Bot *const *)first, *other = *(Bot *const *)second;
    int order = strverscmp(bot_name(one), bot_name(other));
    return order ? order : strverscmp(bot_argument(one), bot_argument(other));
}

// One unreadable hand-in must not stop the competition.
static void admit(Contest *contest, Bot *bot) {
    g_autoptr(GError) why = NULL;
    char *digest = bot_digest(bot, &why);
    if (!digest) {
        contest_skip(contest, bot_argument(bot), why->message);
        bot_free(bot);
        return;
    }
    Entrant *entrant = contest_add_entrant(contest, bot, bot_name(bot));
    entrant->digest = digest;
    if (!g_str_equal(entrant->name, bot_name(bot)))
        contest_warn(entrant->warnings, "This is the name given to %s.", bot_argument(bot));
    course_warn_of_several_brains(entrant);
}

static bool refuse_none(const Contest *contest, GError **error) {
    g_autoptr(GString) reasons = g_string_new("");
    for (guint index = 0; index < MIN(contest->skipped->len, MAX_LISTED_LINES); index++) {
        const Skipped *skipped = contest->skipped->pdata[index];
        g_string_append_printf(reasons, "\n  %s: %s", skipped->path, skipped->why);
    }
    return error_usage(error, "No entrant was found.%s", reasons->str);
}

bool entrants_find(Contest *contest, char *const *arguments, const char *output_folder,
                   GError **error) {
    g_autoptr(GPtrArray) bots = g_ptr_array_new_with_free_func((GDestroyNotify)bot_free);
    Search search = {contest, output_folder, bots, 0};
    for (char *const *argument = arguments; *argument; argument++)
        search.folder_arguments += is_folder(*argument);
    for (char *const *argument = arguments; *argument; argument++)
        if (!take_argument(&search, *argument, error))
            return false;
    if (bots->len > MAX_ENTRANTS)
        return error_usage(error, "There are %u entrants, and the most is %d.", bots->len,
                           MAX_ENTRANTS);
    g_ptr_array_sort(bots, compare_bots);
    g_ptr_array_set_free_func(bots, NULL);
    for (guint index = 0; index < bots->len; index++)
        admit(contest, bots->pdata[index]);
    return contest->entrants->len > 0 || refuse_none(contest, error);
}
