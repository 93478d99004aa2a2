#include "bot/arena/entrants/plain_hand_in.h"

#include "bot/arena/entrants/listing.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/hand_ins/file_set.h"
#include "bot/runtime/source/bot_folder.h"

static void add_file(const char *path, const char *name, GHashTable *problems,
                     Submission *submission) {
    g_autofree char *clean = file_name_clean(name);
    submission_add(submission, &(LayoutPath){.file = clean, .deadline = ""}, path,
                   g_hash_table_lookup(problems, path));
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
        must_unpack |= file_name_is_archive(*file) || g_hash_table_contains(problems, whole);
    }
    for (char **file = files; must_unpack && *file; file++) {
        g_autofree char *whole = g_build_filename(path, *file, NULL);
        add_file(whole, *file, problems, submission);
    }
    if (must_unpack && excess)
        remarks_add(submission->remarks, "%s Some files may be left out.", excess);
    return must_unpack;
}
