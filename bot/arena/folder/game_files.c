#include "bot/arena/folder/game_files.h"

#include <string.h>

#include "bot/arena/runner/job_record.h"

enum {
    NAME_PART_BYTES = 24,
    NAMED_SEATS = 2,
    HASH_DIGITS = 16,
};

// Folders from 1.0.0 may have first-tries/, whose replays are no results.
static const char *const SUBFOLDERS[] = {"replays", "logs", "first-tries"};

// Only what is safe in any file system, shell and URL.
static void append_name_part(GString *name, const char *text) {
    g_autofree char *ascii = g_str_to_ascii(text, "C");
    size_t start = name->len;
    for (const char *at = ascii; *at && name->len - start < NAME_PART_BYTES; at++)
        if (g_ascii_isalnum(*at) || name->len > start)
            g_string_append_c(name, g_ascii_isalnum(*at) ? *at : '_');
    if (name->len > start)
        g_string_append_c(name, '-');
}

char *game_files_name(const Contest *contest, const Matchup *matchup) {
    const ContestMap *map = contest_map(contest, matchup->map);
    GString *name = g_string_new("");
    append_name_part(name, map->name);
    g_string_append_printf(name, "%d-", matchup->deal + 1);
    Seed hash = seed_derive(&map->identity, contest->seed, (uint64_t)matchup->deal);
    if (contest->pairings_have_own_deals)
        hash = seed_derive(&hash, "own deals", 0);
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Entrant *entrant = contest_entrant(contest, matchup->seats[seat].entrant);
        if (seat < NAMED_SEATS)
            append_name_part(name, entrant->name);
        hash = seed_derive(&hash, entrant->name, 0);
        hash = seed_derive(&hash, entrant->digest, contest->sandboxed);
    }
    g_autofree char *digits = seed_to_hex(&hash);
    g_string_append_len(name, digits, HASH_DIGITS);
    return g_string_free(name, false);
}

static bool is_game_ending(const char *ending) {
    size_t digits = *ending ? strspn(ending + 1, "0123456789") : 0;
    return g_str_equal(ending, ".replay") ||
           (digits > 0 && digits <= 2 && g_str_equal(ending + 1 + digits, ".log"));
}

// The game that a file belongs to, or NULL if we would not name a file so. The caller frees it.
static char *game_of_file(const char *file) {
    size_t length = strcspn(file, ".");
    if (length <= HASH_DIGITS || file[length - HASH_DIGITS - 1] != '-' ||
        strspn(file + length - HASH_DIGITS, "0123456789abcdef") != HASH_DIGITS ||
        !is_game_ending(file + length))
        return NULL;
    return g_strndup(file, length);
}

static GHashTable *game_names(const Contest *contest, bool only_played) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        if (!only_played || matchup->state == MATCHUP_PLAYED)
            g_hash_table_add(names, game_files_name(contest, matchup));
    }
    return names;
}

// Moves the files of the games that are `listed`, or of those that are not; with no `to` it removes
// them.
static bool move_games(OwnFiles *files, const char *from, const char *to, GHashTable *names,
                       bool listed, GError **error) {
    g_autofree char *path = g_build_filename(own_files_folder(files), from, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *file; folder && (file = g_dir_read_name(folder));) {
        g_autofree char *game = game_of_file(file);
        if (!game || g_hash_table_contains(names, game) != listed)
            continue;
        g_autofree char *old_name = g_build_filename(from, file, NULL);
        g_autofree char *new_name = to ? g_build_filename(to, file, NULL) : NULL;
        if (!(to ? own_files_move(files, old_name, new_name, error)
                 : own_files_remove(files, old_name, error)))
            return false;
    }
    return true;
}

Record *game_files_load(const char *folder, const Contest *contest, size_t number) {
    g_autofree char *name = game_files_name(contest, contest_matchup(contest, number));
    g_autofree char *replay = g_strdup_printf("%s/" GAME_REPLAY_PATH, folder, name);
    g_autoptr(Record) record = record_load(replay, NULL);
    Job job = contest_job(contest, number);
    return record && job_record_verify(record, &job, NULL) ? g_steal_pointer(&record) : NULL;
}

static bool has_moved(const Record *record, int seat) {
    for (size_t at = 0; at < record->events.len; at += EVENT_BYTES)
        if (play_event_is_move_by(record->events.data + at, seat))
            return true;
    return false;
}

// The cause may lie with the machine, such as a library that has been installed since.
static bool has_early_crash(const Record *record) {
    for (int seat = 0; seat < (int)record->n_outcomes; seat++)
        if (fault_from_name(record->outcomes[seat]->fault) == FAULT_CRASHED &&
            !has_moved(record, seat))
            return true;
    return false;
}

static bool seats_any(const Matchup *matchup, const bool *entrants) {
    for (int seat = 0; seat < matchup->seat_count; seat++)
        if (entrants[matchup->seats[seat].entrant])
            return true;
    return false;
}

// The replay goes at once, so that a run that is interrupted never mixes old games with new.
static bool forget(OwnFiles *files, const Contest *contest, const Matchup *matchup,
                   GError **error) {
    g_autofree char *name = game_files_name(contest, matchup);
    g_autofree char *replay = g_strdup_printf(GAME_REPLAY_PATH, name);
    return own_files_remove(files, replay, error);
}

static bool restore(OwnFiles *files, Contest *contest, const bool *again, size_t *early_crashes,
                    GError **error) {
    for (size_t index = 0; index < contest->matchups->len; index++) {
        Matchup *matchup = contest_matchup(contest, index);
        if (seats_any(matchup, again) && !forget(files, contest, matchup, error))
            return false;
        g_autoptr(Record) record = game_files_load(own_files_folder(files), contest, index);
        if (record && has_early_crash(record))
            ++*early_crashes;
        else if (record)
            matchup_set_result(matchup, record->outcomes);
    }
    return true;
}

// A script that lists them finds both, also when no bot has printed anything.
static bool make_subfolders(OwnFiles *files, GError **error) {
    return own_files_make_folder(files, "replays", error) &&
           own_files_make_folder(files, "logs", error);
}

bool game_files_resume(OwnFiles *files, Contest *contest, const bool *again, size_t *early_crashes,
                       GError **error) {
    g_autoptr(GHashTable) names = game_names(contest, false);
    for (size_t index = 0; index < G_N_ELEMENTS(SUBFOLDERS); index++) {
        g_autofree char *aside = g_build_filename(GAME_FILES_SET_ASIDE, SUBFOLDERS[index], NULL);
        if (!move_games(files, SUBFOLDERS[index], aside, names, false, error) ||
            !move_games(files, aside, SUBFOLDERS[index], names, true, error))
            return false;
    }
    return restore(files, contest, again, early_crashes, error) && make_subfolders(files, error);
}

bool game_files_prune(OwnFiles *files, const Contest *contest, GError **error) {
    g_autoptr(GHashTable) names = game_names(contest, true);
    for (size_t index = 0; index < G_N_ELEMENTS(SUBFOLDERS); index++)
        if (!move_games(files, SUBFOLDERS[index], NULL, names, false, error))
            return false;
    return make_subfolders(files, error);
}

// The replay comes last, so that a game with a replay has its logs.
bool game_files_write(OwnFiles *files, const Contest *contest, const Matchup *matchup,
                      const JobResult *result, GError **error) {
    g_autofree char *name = game_files_name(contest, matchup);
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        g_autofree char *log = g_strdup_printf(GAME_LOG_PATH, name, seat);
        const char *text = result->logs[seat];
        if (!(text ? own_files_write(files, log, text, strlen(text), error)
                   : own_files_remove(files, log, error)))
            return false;
    }
    g_autofree char *replay = g_strdup_printf(GAME_REPLAY_PATH, name);
    g_autoptr(GBytes) bytes = record_to_file_bytes(result->record);
    return own_files_write(files, replay, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                           error);
}
