#include "bot/arena/entrants/entrants.h"

#include <string.h>
#include <sys/stat.h>

#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/hand_in.h"
#include "bot/arena/entrants/in1000.h"
#include "bot/arena/entrants/listing.h"
#include "common/base/error.h"
#include "common/cli/settings_arguments.h"

typedef struct {
    Bot *bot;
    char *name;
    bool was_picked; // out of a folder, whose name it takes
} Candidate;

typedef struct {
    Contest *contest;
    const char *output_folder;
    GPtrArray *candidates;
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

static void candidate_free(void *pointer) {
    Candidate *candidate = pointer;
    bot_free(candidate->bot);
    g_free(candidate->name);
    g_free(candidate);
}

static void add_candidate(Search *search, Bot *bot, const char *folder) {
    Candidate *candidate = g_new(Candidate, 1);
    *candidate = (Candidate){.bot = bot,
                             .name = folder ? g_path_get_basename(folder) : g_strdup(bot_name(bot)),
                             .was_picked = folder != NULL};
    g_ptr_array_add(search->candidates, candidate);
}

static void take_path(Search *search, const char *path) {
    g_autoptr(GError) why = NULL;
    Bot *bot = bot_open(path, search->contest->game, &why);
    if (bot)
        add_candidate(search, bot, NULL);
    else if ((bot = hand_in_only_program(path, search->contest->game)))
        add_candidate(search, bot, path);
    else if (hand_in_is_packed(path))
        contest_skip(search->contest, path, "It is packed. Unpack it, and run again.");
    else
        contest_skip(search->contest, path, why->message);
}

static bool is_map(const Game *game, const char *path) {
    const Setting *setting = contest_map_setting(game);
    g_autoptr(Settings) trial = settings_new(game);
    return setting && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           settings_arguments_set(trial, setting->key, path, NULL, NULL);
}

static bool holds_a_map(const Game *game, const GPtrArray *paths) {
    for (guint index = 0; index < paths->len; index++)
        if (is_map(game, paths->pdata[index]))
            return true;
    return false;
}

static bool take_folder(Search *search, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = listing_read(folder, error);
    if (!paths)
        return false;
    if (hand_in_is_single(folder, paths, search->folder_arguments > 1)) {
        take_path(search, folder);
        return true;
    }
    if (is_same_file(folder, search->output_folder))
        return error_usage(error, "--out must be another folder than the entrants' %s.", folder);
    guint found_before = search->candidates->len;
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        if (listing_is_clutter(path))
            contest_skip(search->contest, path, "It is a hidden or system file.");
        else if (listing_encloses(path, folder))
            contest_skip(search->contest, path, "It is a link that leads to the other entrants.");
        else if (!is_same_file(path, search->output_folder))
            take_path(search, path);
    }
    if (search->candidates->len == found_before && holds_a_map(search->contest->game, paths))
        return error_usage(error, "%s holds maps, not entrants: put --maps before it.", folder);
    return true;
}

static bool take_argument(Search *search, const char *argument, GError **error) {
    const Game *game = search->contest->game;
    if (is_folder(argument))
        return take_folder(search, argument, error);
    if (!g_file_test(argument, G_FILE_TEST_EXISTS)) {
        Bot *bot = bot_open(argument, game, error);
        if (bot)
            add_candidate(search, bot, NULL);
        return bot != NULL;
    }
    if (is_map(game, argument)) // as all but the first are after `--maps maps/*`
        return error_usage(
            error, "%s is a map: give each map its own --maps, or name their folder.", argument);
    take_path(search, argument);
    return true;
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *one = *(Candidate *const *)first, *other = *(Candidate *const *)second;
    int order = strverscmp(one->name, other->name);
    return order ? order : strverscmp(bot_argument(one->bot), bot_argument(other->bot));
}

// One unreadable hand-in must not stop the competition.
static void admit(Contest *contest, Candidate *candidate) {
    const char *source = bot_argument(candidate->bot);
    g_autoptr(GError) why = NULL;
    char *digest = bot_digest(candidate->bot, &why);
    if (!digest) {
        contest_skip(contest, source, why->message);
        return;
    }
    Entrant *entrant =
        contest_add_entrant(contest, g_steal_pointer(&candidate->bot), candidate->name);
    entrant->digest = digest;
    if (candidate->was_picked)
        contest_warn(entrant->warnings, "Its folder's only program, %s, plays as a lone file.",
                     source);
    else if (!g_str_equal(entrant->name, candidate->name))
        contest_warn(entrant->warnings, "This is the name given to %s.", source);
    in1000_warn_of_several_brains(entrant);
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
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_free);
    Search search = {contest, output_folder, candidates, 0};
    for (char *const *argument = arguments; *argument; argument++)
        search.folder_arguments += is_folder(*argument);
    for (char *const *argument = arguments; *argument; argument++)
        if (!take_argument(&search, *argument, error))
            return false;
    if (candidates->len > MAX_ENTRANTS)
        return error_usage(error, "There are %u entrants, and the most is %d.", candidates->len,
                           MAX_ENTRANTS);
    g_ptr_array_sort(candidates, compare_candidates);
    for (guint index = 0; index < candidates->len; index++)
        admit(contest, candidates->pdata[index]);
    return contest->entrants->len > 0 || refuse_none(contest, error);
}
