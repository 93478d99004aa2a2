#include "bot/arena/entrants/hand_in_search.h"

#include <string.h>

#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/export.h"
#include "bot/arena/entrants/folder_shape.h"
#include "bot/arena/entrants/listing.h"
#include "bot/arena/entrants/maps.h"
#include "bot/arena/entrants/plain_hand_in.h"
#include "bot/arena/hand_ins/class_archive.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/hand_ins/limits.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"

typedef struct {
    Contest *contest;
    const SearchOptions *options;
    GPtrArray *submissions;
    GHashTable *by_student; // those from exports
    GHashTable *problems;   // with unpacked files, by path
    GHashTable *archives;   // each one's name, by the folder that it is unpacked in
    int path_arguments, folder_arguments, export_arguments;
} Search;

static bool is_output_folder(const Search *search, const char *path) {
    const char *output = search->options->output_folder;
    return output && listing_encloses(path, output) && listing_encloses(output, path);
}

static char *new_folder(Search *search, GError **error) {
    Contest *contest = search->contest;
    if (!contest->unpacked && !(contest->unpacked = workspace_claim(error)))
        return NULL;
    return g_strdup_printf("%s/%d", contest->unpacked, ++contest->unpacked_folders);
}

// With the archives' names in place of the folders that they are unpacked in.
static char *as_shown(const Search *search, const char *text) {
    GString *shown = g_string_new(text);
    GHashTableIter archives;
    g_hash_table_iter_init(&archives, search->archives);
    for (void *folder, *name; g_hash_table_iter_next(&archives, &folder, &name);)
        g_string_replace(shown, folder, name, 0);
    return g_string_free(shown, false);
}

static void skip(Search *search, const char *path, const char *why) {
    g_autofree char *shown = as_shown(search, path), *reason = as_shown(search, why);
    contest_skip(search->contest, shown, reason);
}

static Submission *add_submission(Search *search, const char *name, const char *id,
                                  const char *path) {
    g_autofree char *source = as_shown(search, path);
    Submission *submission = submission_new(name, id, source);
    g_ptr_array_add(search->submissions, submission);
    return submission;
}

static void take_from_export(Search *search, const char *path, const LayoutPath *place) {
    g_autofree char *export = g_path_get_dirname(path);
    g_autofree char *key = g_strjoin("/", export, place->name, place->id, NULL);
    Submission *submission = g_hash_table_lookup(search->by_student, key);
    if (!submission) {
        submission = add_submission(search, place->name, place->id, path);
        g_hash_table_insert(search->by_student, g_steal_pointer(&key), submission);
    }
    export_collect(path, search->problems, submission);
}

// The organiser's own notes may lie among the hand-ins, whereas bob.pdf is likely to be Bob's.
static bool is_a_note(const char *path) {
    return !listing_is_folder(path) &&
           g_regex_match_simple(
               "\\.(txt|md|csv|tsv|xlsx?|ods|html?|json|log|h)$|(^|/)(readme|licen|"
               "makefile)[^/]*$",
               path, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void take_hand_in(Search *search, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *own =
        (listing_is_folder(path) ? g_path_get_basename : file_name_stem)(absolute);
    Submission *submission = add_submission(search, own, NULL, path);
    if (plain_hand_in_collect(path, search->problems, submission))
        return;
    g_autoptr(GError) why = NULL;
    const char *problem = g_hash_table_lookup(search->problems, path);
    if (problem)
        submission->reason = g_strdup_printf("It cannot be unpacked: %s.", problem);
    else if (!(submission->bot = bot_open(path, search->contest->game, &why)))
        submission->reason = as_shown(search, why->message);
    if (!submission->bot && is_a_note(path)) {
        skip(search, path, submission->reason);
        g_ptr_array_remove_index(search->submissions, search->submissions->len - 1);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): an export is not searched for further ones
static bool take_collection(Search *search, const char *folder, bool is_export, GError **error) {
    g_autoptr(GPtrArray) paths = listing_read(folder, error);
    for (guint index = 0; paths && index < paths->len; index++) {
        const char *path = paths->pdata[index];
        if (is_output_folder(search, path))
            continue;
        if (listing_is_clutter(path)) {
            if (!is_export)
                skip(search, path, "It is a hidden or system file.");
            continue;
        }
        if (listing_encloses(path, folder)) {
            skip(search, path, "It is a link that leads to the other entrants.");
            continue;
        }
        g_autofree char *export = !is_export && listing_is_folder(path) ? export_find(path) : NULL;
        g_autoptr(LayoutPath) place = export ? NULL : export_identify(path, is_export);
        if (export && !take_collection(search, export, true, error))
            return false;
        if (place)
            take_from_export(search, path, place);
        else if (!export)
            take_hand_in(search, path);
    }
    return paths != NULL;
}

// Returns the folder that it is now in.
static char *unpack(Search *search, const char *path, GError **error) {
    g_autofree char *number = new_folder(search, error), *shown = as_shown(search, path);
    g_autofree char *folder = number ? g_build_filename(number, "archive", NULL) : NULL;
    g_autoptr(GMappedFile) file = folder ? g_mapped_file_new(path, false, error) : NULL;
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    if (!class_archive_unpack(bytes, folder, search->problems, remarks, error))
        return NULL;
    for (guint index = 0; index < remarks->len; index++)
        contest_warn(search->contest->warnings, "In %s: %s", shown, (char *)remarks->pdata[index]);
    g_hash_table_insert(search->archives, g_strdup(folder), g_steal_pointer(&shown));
    return g_steal_pointer(&folder);
}

// The export that a folder holds, perhaps as the only archive in it; or NULL.
static char *find_export(Search *search, const char *folder, const GPtrArray *paths) {
    char *export = export_find(folder);
    const char *only = listing_only_content(paths);
    if (export || !only || !file_name_is_archive(only) || listing_is_folder(only))
        return export;
    g_autofree char *unpacked = unpack(search, only, NULL);
    return unpacked ? export_find(unpacked) : NULL;
}

static bool take_folder(Search *search, const char *folder, GError **error) {
    g_autoptr(GPtrArray) paths = listing_read(folder, error);
    if (!paths)
        return false;
    for (guint index = paths->len; index-- > 0;)
        if (is_output_folder(search, paths->pdata[index]))
            g_ptr_array_remove_index(paths, index);
    g_autofree char *export = find_export(search, folder, paths);
    const char *only = listing_only_content(paths);
    if (!export && folder_shape_is_single(folder, paths, search->folder_arguments > 1)) {
        take_hand_in(search, folder);
        return true;
    }
    if (is_output_folder(search, folder))
        return error_usage(error, "--out must be another folder than the entrants' %s.", folder);
    if (export)
        return take_collection(search, export, true, error);
    guint found_before = search->submissions->len;
    if (!take_collection(search, only && folder_shape_is_class(only) ? only : folder, false, error))
        return false;
    for (guint index = found_before; index < search->submissions->len; index++)
        if (((Submission *)search->submissions->pdata[index])->bot)
            return true;
    for (guint index = 0; index < paths->len; index++)
        if (maps_is_map(search->contest->game, paths->pdata[index]))
            return error_usage(error, "%s holds maps, not entrants: put --maps before it.", folder);
    return true;
}

// An archive is an export, a class's folders, or one student's files.
static bool take_archive(Search *search, const char *path, GError **error) {
    g_autoptr(GError) why = NULL;
    g_autofree char *folder = unpack(search, path, &why);
    if (why && (search->path_arguments == 1 || !g_error_matches(why, PARLOR_ERROR, ERROR_USAGE)))
        return error_failure(error, "%s cannot be unpacked: %s.", path, why->message);
    for (int depth = 0; folder && depth <= MAX_ENCLOSING_FOLDERS; depth++) {
        g_autoptr(GPtrArray) paths = listing_read(folder, error);
        if (!paths)
            return false;
        g_autofree char *export = find_export(search, folder, paths);
        if (export)
            return take_collection(search, export, true, error);
        const char *only = listing_only_content(paths);
        if (!only && folder_shape_holds_several(folder, paths))
            return take_collection(search, folder, false, error);
        g_free(folder);
        folder = only && listing_is_folder(only) ? g_strdup(only) : NULL;
    }
    take_hand_in(search, path);
    return true;
}

// What the argument is in an export whose contents are named one by one, as by `export/*`.
static LayoutPath *identify_argument(const char *argument, char **path) {
    *path = g_canonicalize_filename(argument, NULL);
    return g_file_test(*path, G_FILE_TEST_EXISTS) ? export_identify(*path, false) : NULL;
}

static bool take_argument(Search *search, const char *argument, GError **error) {
    const Game *game = search->contest->game;
    if (!g_file_test(argument, G_FILE_TEST_EXISTS)) {
        Bot *bot = bot_open(argument, game, error);
        if (bot)
            add_submission(search, bot_name(bot), NULL, argument)->bot = bot;
        return bot != NULL;
    }
    g_autofree char *path = NULL;
    g_autoptr(LayoutPath) place = identify_argument(argument, &path);
    // Alone, class_2020_1103_all.zip only looks like an upload.
    if (place && (search->export_arguments > 1 || !place->upload))
        take_from_export(search, path, place);
    else if (listing_is_folder(argument))
        return take_folder(search, argument, error);
    else if (file_name_is_archive(argument))
        return take_archive(search, argument, error);
    else if (maps_is_map(game, argument)) // as all but the first are after `--maps maps/*`
        return error_usage(
            error, "%s is a map: give each map its own --maps, or name their folder.", argument);
    else
        take_hand_in(search, argument);
    return true;
}

static bool choose_delivery(Search *search, Submission *submission, GError **error) {
    if (submission->bot || submission->reason)
        return true;
    g_autofree char *folder = new_folder(search, error);
    if (!folder || !submission_choose(submission, search->contest->game,
                                      search->options->admits_late, folder, error))
        return false;
    if (submission->bot && !submission->id && export_is_mistaken_for(submission->bot)) {
        g_clear_pointer(&submission->bot, bot_free);
        submission->reason = g_strdup("It is a whole class's export: name it on the command line.");
    }
    return true;
}

GPtrArray *hand_in_search(Contest *contest, char *const *arguments, const SearchOptions *options,
                          GError **error) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    g_autoptr(GHashTable) by_student = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) problems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) archives = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Search search = {contest, options, found, by_student, problems, .archives = archives};
    for (char *const *argument = arguments; *argument; argument++) {
        g_autofree char *path = NULL;
        g_autoptr(LayoutPath) place = identify_argument(*argument, &path);
        search.path_arguments += g_file_test(path, G_FILE_TEST_EXISTS);
        search.folder_arguments += listing_is_folder(path);
        search.export_arguments += place != NULL;
    }
    for (char *const *argument = arguments; *argument; argument++)
        if (!take_argument(&search, *argument, error))
            return NULL;
    if (found->len > MAX_ENTRANTS) {
        error_usage(error, "There are %u entrants, and the most is %d.", found->len, MAX_ENTRANTS);
        return NULL;
    }
    for (guint index = 0; index < found->len; index++)
        if (!choose_delivery(&search, found->pdata[index], error))
            return NULL;
    return g_steal_pointer(&found);
}
