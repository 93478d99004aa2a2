#include "bot/arena/entrants/plain_hand_in.h"

#include "bot/arena/entrants/listing.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/runtime/source/bot_folder.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"

static void add_file(const char *path, const char *name, GHashTable *problems,
                     Submission *submission) {
    g_autofree char *clean = file_name_clean(name);
    submission_add(submission, &(LayoutPath){.file = clean, .deadline = ""}, path,
                   problems ? g_hash_table_lookup(problems, path) : NULL);
}

bool plain_hand_in_collect(const char *path, GHashTable *problems, Submission *submission) {
    if (!listing_is_folder(path)) {
        g_autofree char *name = g_path_get_basename(path);
        if (file_name_is_archive(name))
            add_file(path, name, problems, submission);
        return file_name_is_archive(name);
    }
    g_autofree char *excess = NULL;
    g_auto(GStrv) files = bot_folder_list(path, &excess);
    bool must_unpack = false;
    for (char **file = files; *file; file++) {
        g_autofree char *whole = g_build_filename(path, *file, NULL);
        must_unpack |=
            file_name_is_archive(*file) || (problems && g_hash_table_contains(problems, whole));
    }
    for (char **file = files; must_unpack && *file; file++) {
        g_autofree char *whole = g_build_filename(path, *file, NULL);
        add_file(whole, *file, problems, submission);
    }
    return must_unpack;
}

Bot *plain_hand_in_open(const char *argument, const Game *game, char **unpacked, GPtrArray *remarks,
                        GError **error) {
    g_autoptr(Submission) submission = submission_new("", NULL, argument);
    if (!g_file_test(argument, G_FILE_TEST_EXISTS) ||
        !plain_hand_in_collect(argument, NULL, submission))
        return bot_open(argument, game, error);
    if (!(*unpacked = workspace_claim(error)) ||
        !submission_choose(submission, game, false, *unpacked, error))
        return NULL;
    if (!submission->bot) {
        error_usage(error, "%s: %s", argument, submission->reason);
        return NULL;
    }
    for (guint index = 0; index < submission->remarks->len; index++)
        g_ptr_array_add(remarks, g_strdup(submission->remarks->pdata[index]));
    return g_steal_pointer(&submission->bot);
}
