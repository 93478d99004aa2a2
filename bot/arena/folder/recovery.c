#include "bot/arena/folder/recovery.h"

#include <stdio.h>
#include <string.h>

#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/folder/game_files.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/runner/job_record.h"

// The defaults of 1.0.0.
enum {
    DEALS_IN_ALL = 20,
    DEALS_ON_A_MAP = 3,
    PAIRING_DEALS = 5,
};

// A record holds a map as its text, however it was given. The deals differ with the way.
typedef enum {
    GIVEN_NOT_AT_ALL,
    GIVEN_BY_NAME,
    GIVEN_IN_FULL,
    GIVEN_COUNT,
} Given;

typedef struct {
    Contest *contest;
    const Settings *numbers;
    const char *seed;
    int replays, deals;
} Recovery;

static Settings *guess_settings(const Recovery *recovery, const Settings *recorded, Given given) {
    Settings *settings = settings_copy(recovery->numbers);
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(recovery->contest->game, index)); index++) {
        g_autofree char *name_key = g_strconcat(entry->key, "_name", NULL);
        if (given == GIVEN_BY_NAME && entry->kind == SETTING_FILE)
            settings_put(settings, entry->key, settings_text(recorded, name_key));
        else if (given == GIVEN_IN_FULL && entry->kind != SETTING_NUMBER)
            settings_put(settings, entry->key, settings_text(recorded, entry->key));
    }
    return settings;
}

static void keep_map(Contest *contest, const ContestMap *map) {
    for (int index = 0; index < (int)contest->maps->len; index++)
        if (memcmp(&contest_map(contest, index)->identity, &map->identity, sizeof(Seed)) == 0)
            return;
    contest_add_map(contest, settings_copy(map->settings));
}

static bool try_deal(Recovery *recovery, const Record *record, const Settings *recorded, int deal) {
    for (Given given = 0; given < GIVEN_COUNT; given++) {
        g_autoptr(Contest) trial = contest_new(recovery->contest->game, FORMAT_SOLO);
        contest_add_map(trial, guess_settings(recovery, recorded, given));
        contest_set_seed(trial, recovery->seed);
        contest_add_matchup(trial, 0, deal, 0);
        Job job = contest_job(trial, 0);
        if (!job_record_has_deal(record, &job, NULL))
            continue;
        keep_map(recovery->contest, contest_map(trial, 0));
        recovery->replays++;
        recovery->deals = MAX(recovery->deals, deal + 1);
        return true;
    }
    return false;
}

// The deal's number is the first or second part of the file's name.
static void take_replay(Recovery *recovery, const char *folder, const char *file) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(Record) record = record_load(path, NULL);
    g_autoptr(Settings) recorded = record ? record_settings(record, NULL) : NULL;
    g_auto(GStrv) parts = g_strsplit(file, "-", 3);
    guint64 number;
    for (int part = 0; recorded && part < 2 && parts[part]; part++)
        if (g_ascii_string_to_unsigned(parts[part], 10, 1, MAX_GAMES, &number, NULL) &&
            try_deal(recovery, record, recorded, (int)number - 1))
            return;
}

static int compare_maps(const void *one, const void *other) {
    return strcmp((*(ContestMap *const *)one)->label, (*(ContestMap *const *)other)->label);
}

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool has_ended(const char *folder) {
    return holds(folder, OUT_FOLDER_STANDINGS) || holds(folder, "standings.csv");
}

// A run that never came to its end may have meant to play more than its replays show.
static int count_games(const Recovery *recovery, const char *folder) {
    const Contest *contest = recovery->contest;
    int maps = (int)contest->maps->len, games = recovery->deals;
    int by_default = MAX(DEALS_ON_A_MAP, (DEALS_IN_ALL + maps - 1) / maps);
    if (contest->format == FORMAT_ROUND_ROBIN) {
        int64_t entrants = contest->entrants->len, round = entrants * (entrants - 1) / 2 * maps;
        games = 2 * recovery->deals - (recovery->replays <= (2 * recovery->deals - 1) * round);
        by_default = 2 * ((PAIRING_DEALS + maps - 1) / maps);
    }
    return has_ended(folder) && games > 0 ? games : MAX(games, by_default);
}

// Only the hash in a game's name tells.
static bool was_played_unsandboxed(const char *folder, Contest *contest) {
    contest->sandboxed = false;
    for (size_t index = 0; index < contest->matchups->len; index++) {
        g_autofree char *name = game_files_name(contest, contest_matchup(contest, index));
        g_autofree char *replay = g_strdup_printf(GAME_REPLAY_PATH, name);
        if (holds(folder, replay))
            return true;
    }
    return false;
}

bool recovery_complete(const char *folder, Contest *contest, const Settings *numbers,
                       const char *seed) {
    Recovery recovery = {.contest = contest, .numbers = numbers, .seed = seed};
    g_autofree char *replays = g_build_filename(folder, "replays", NULL);
    g_autoptr(GDir) listing = g_dir_open(replays, 0, NULL);
    for (const char *file; listing && (file = g_dir_read_name(listing));)
        take_replay(&recovery, replays, file);
    if (!has_ended(folder))
        fputs("warning: This folder's run under 1.0.0 never ended, so its replays may not show all "
              "its maps and games. Give any --maps and --games that you gave then.\n",
              stderr);
    if (contest->maps->len == 0)
        contest_add_map(contest, settings_copy(numbers));
    g_ptr_array_sort(contest->maps, compare_maps);
    contest->rank_by = MEASURE_SCORE;
    contest_set_seed(contest, seed);
    if (!formats_lay_out(contest, count_games(&recovery, folder), NULL))
        return false;
    contest->sandboxed = !was_played_unsandboxed(folder, contest);
    g_ptr_array_set_size(contest->matchups, 0);
    return true;
}
