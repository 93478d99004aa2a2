#include "bot/arena/commands/trial_story.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

enum {
    LOG_LINES_FROM_START = 15,
    LOG_LINES_FROM_END = 25,
};

void trial_story_quote(const char *title, const char *text) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    int count = (int)g_strv_length(lines);
    int left_out = count - LOG_LINES_FROM_START - LOG_LINES_FROM_END;
    if (count > 0)
        printf("  %s\n", title);
    for (int i = 0; i < count; i++) {
        if (i == LOG_LINES_FROM_START && left_out > 1) {
            printf("  | [%d more lines]\n", left_out);
            i += left_out;
        }
        printf("  | %s\n", lines[i]);
    }
}

void trial_story_print(const TrialResult *result, const Settings *settings, int seat) {
    g_auto(GStrv) sentences = trial_result_tell(result, settings, seat);
    for (char **sentence = sentences; *sentence; sentence++)
        printf("  %s\n", *sentence);
    trial_story_quote("What it printed to its log:", result->log);
}

void trial_story_offer_replay(const TrialResult *result, const char *name) {
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "parlor", "check", NULL);
    g_autofree char *file = g_str_to_ascii(name, "C");
    g_strcanon(file, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    g_autofree char *path = g_strdup_printf("%s/%.100s.replay", folder, file);
    g_autoptr(GBytes) bytes = record_to_file_bytes(result->record);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0700);
    bool is_kept = g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                            (gssize)g_bytes_get_size(bytes),
                                            G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error);
    g_autofree char *quoted = strpbrk(path, " '\"$&()") ? g_shell_quote(path) : g_strdup(path);
    g_autofree char *shown = text_plain(is_kept ? quoted : error->message, G_MAXSIZE);
    printf(is_kept ? "  Watch it with: parlor replay %s\n" : "  Its replay cannot be kept: %s\n",
           shown);
}
