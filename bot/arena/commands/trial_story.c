#include "bot/arena/commands/trial_story.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "sheep.pb-c.h"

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

static void print_times(const BrainTimes *times, const Settings *settings) {
    if (times->answers == 0)
        return;
    printf("  Start-up and the first move took %.0f ms.\n", times->first_ms);
    if (times->answers == 1)
        return;
    int move_ms = settings_number(settings, "move_ms");
    printf("  The slowest move took %.1f ms, on turn %u", times->slowest_ms, times->slowest_turn);
    if (move_ms > 0 && times->slowest_ms > move_ms)
        printf(": too slow. Time beyond %d ms a move comes out of %d ms for the whole game.\n",
               move_ms, settings_number(settings, "bank_ms"));
    else if (move_ms > 0)
        printf("; %d ms are allowed.\n", move_ms);
    else
        printf(".\n");
}

// connect_explain.py tells it in the same words.
static void print_ending(const TrialResult *result, const Game *game, int seat) {
    g_autoptr(Replay) replay = replay_new(result->record, NULL);
    while (replay_step(replay, NULL))
        continue;
    g_autoptr(Scratch) scratch = scratch_new();
    const ProtobufCMessage *view = play_view(replay_play(replay), seat, scratch);
    const Parlor__SheepView *field =
        view->descriptor == &parlor__sheep_view__descriptor ? (const void *)view : NULL;
    if (!field)
        printf("  It played to the end");
    else if (field->sheep[seat]->caught)
        printf("  It was caught on tick %d of %d", field->played, field->ticks);
    else
        printf("  It played to the end, survived tick %d of %d", field->played, field->ticks);
    printf(", and scored %g%s.\n", result->score,
           game->fewer_is_better ? " (fewer is better)" : "");
}

static void print_errors(const BotErrors *errors) {
    g_autofree char *lost = bot_errors_describe_lost(errors);
    g_autofree char *harmless = bot_errors_describe_harmless(errors);
    if (lost)
        printf("  %s\n", lost);
    if (harmless)
        printf("  %s\n", harmless);
    if (errors && *errors->warning)
        printf("  Warning: %s\n", errors->warning);
}

void trial_story_print(const TrialResult *result, const Settings *settings, int seat) {
    if (result->fault)
        printf("  Your bot is out (%s). %s\n", fault_name(result->fault), result->why);
    else
        print_ending(result, settings_game(settings), seat);
    print_errors(result->errors);
    print_times(&result->times, settings);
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
