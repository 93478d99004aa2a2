#include "common/rules/record.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/message.h"
#include "common/base/text.h"
#include "common/rules/registry.h"

#define FILE_KIND "parlor replay "
#define FILE_HEADER FILE_KIND "1\n"
enum {
    HEADER_BYTES = sizeof FILE_HEADER - 1,
    SMALL_PARTS_BYTES = 64 * 1024
};
enum {
    MAX_SHOWN_NAME_CHARACTERS = 100
};

struct Replay {
    const Record *record;
    Settings *settings;
    Seed seed;
    Play *play;
    GStrv names;
};

Record *record_unpack(const uint8_t *bytes, size_t size, GError **error) {
    // A trial within a budget first, as a hostile record could take 72 times its size.
    g_autoptr(Scratch) trial = scratch_new();
    if (size > MAX_RECORD_BYTES || !scratch_unpack(trial, &parlor__record__descriptor, bytes, size,
                                                   size + SMALL_PARTS_BYTES)) {
        error_failure(error, "The record is damaged: it cannot be decoded.");
        return NULL;
    }
    return parlor__record__unpack(NULL, size, bytes);
}

GBytes *record_pack(const Record *record) {
    return message_pack(&record->base);
}

void record_free(Record *record) {
    parlor__record__free_unpacked(record, NULL);
}

Record *record_from_file_bytes(const uint8_t *bytes, size_t size, GError **error) {
    if (size >= HEADER_BYTES && memcmp(bytes, FILE_HEADER, HEADER_BYTES) == 0)
        return record_unpack(bytes + HEADER_BYTES, size - HEADER_BYTES, error);
    if (size >= HEADER_BYTES && memcmp(bytes, FILE_KIND, strlen(FILE_KIND)) == 0)
        error_failure(error, "This replay is from a newer Parlor, or was changed as text.");
    else
        error_failure(error, "This is not a Parlor replay.");
    return NULL;
}

Record *record_load(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, MAX_RECORD_BYTES + HEADER_BYTES, &size, error);
    if (!bytes)
        return NULL;
    Record *record = record_from_file_bytes((const uint8_t *)bytes, size, error);
    if (!record)
        g_prefix_error(error, "%s: ", path);
    return record;
}

GBytes *record_to_file_bytes(const Record *record) {
    size_t size = HEADER_BYTES + parlor__record__get_packed_size(record);
    uint8_t *bytes = g_malloc(size);
    memcpy(bytes, FILE_HEADER, HEADER_BYTES);
    parlor__record__pack(record, bytes + HEADER_BYTES);
    return g_bytes_new_take(bytes, size);
}

static bool check_outcomes(const Replay *replay, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Outcome **played = play_outcomes(replay->play, scratch);
    for (size_t seat = 0; seat < replay->record->n_outcomes; seat++) {
        const Parlor__Outcome *told = replay->record->outcomes[seat];
        if (told->score != played[seat]->score || told->rank != played[seat]->rank)
            return error_failure(
                error, "The record gives %s score %g and rank %u, but the moves give %g and %u.",
                replay->names[seat], told->score, told->rank, played[seat]->score,
                played[seat]->rank);
        if (strcmp(told->fault, played[seat]->fault) != 0)
            return error_failure(error, "The record's fault for %s is not that of its events.",
                                 replay->names[seat]);
    }
    return true;
}

bool record_verify(const Record *record, GError **error) {
    g_autoptr(Replay) replay = replay_new(record, error);
    if (!replay)
        return false;
    Seed hash = seed_hash(&replay->seed);
    if (record->seed_hash.len != SEED_BYTES ||
        memcmp(hash.bytes, record->seed_hash.data, SEED_BYTES) != 0)
        return error_failure(error, "The seed does not match the hash that the players were told.");
    if (!replay_seek(replay, UINT32_MAX, error))
        return false;
    if (!play_is_over(replay->play))
        return error_failure(error, "The record stops before the end of the match.");
    return check_outcomes(replay, error);
}

Settings *record_settings(const Record *record, GError **error) {
    const Game *game = registry_find(record->game, error);
    if (!game)
        return NULL;
    if (record->rules_version != RULES_VERSION) {
        error_failure(error, "The record has version %u of the rules of %s; we have %d.",
                      record->rules_version, game->name, RULES_VERSION);
        return NULL;
    }
    return settings_from_wire(game, record->settings, record->n_settings, error);
}

static bool prepare(Replay *replay, GError **error) {
    const Record *record = replay->record;
    replay->settings = record_settings(record, error);
    if (!replay->settings)
        return false;
    if (record->seed.len != SEED_BYTES || record->events.len % EVENT_BYTES != 0)
        return error_failure(error, "The record is damaged: its seed or events are cut short.");
    memcpy(replay->seed.bytes, record->seed.data, SEED_BYTES);
    int seats = (int)MIN(record->n_outcomes, G_MAXINT);
    return game_check_seats(settings_game(replay->settings), seats, error) &&
           settings_resolve(replay->settings, seats, &replay->seed, error);
}

Replay *replay_new(const Record *record, GError **error) {
    Replay *replay = g_new0(Replay, 1);
    replay->record = record;
    if (!prepare(replay, error)) {
        if (error && *error)
            (*error)->code = ERROR_FAILURE; // a bad record is no fault of the command line
        replay_free(replay);
        return NULL;
    }
    replay->play = play_new(replay->settings, (int)record->n_outcomes, &replay->seed);
    replay->names = g_new0(char *, record->n_outcomes + 1);
    for (size_t seat = 0; seat < record->n_outcomes; seat++)
        replay->names[seat] = text_plain(record->outcomes[seat]->name, MAX_SHOWN_NAME_CHARACTERS);
    return replay;
}

void replay_free(Replay *replay) {
    if (!replay)
        return;
    play_free(replay->play);
    settings_free(replay->settings);
    g_strfreev(replay->names);
    g_free(replay);
}

const Play *replay_play(const Replay *replay) {
    return replay->play;
}

const Settings *replay_settings(const Replay *replay) {
    return replay->settings;
}

const char *const *replay_names(const Replay *replay) {
    return (const char *const *)replay->names;
}

bool replay_step(Replay *replay, GError **error) {
    const ProtobufCBinaryData *events = &replay->record->events;
    uint32_t step = play_step(replay->play);
    if (!play_follow(replay->play, events->data, events->len, step + 1))
        return error_failure(error, "The record is damaged: turn %u has an impossible event.",
                             step + 1);
    return play_step(replay->play) > step;
}

bool replay_seek(Replay *replay, uint32_t step, GError **error) {
    if (step < play_step(replay->play)) {
        play_free(replay->play);
        replay->play = play_new(replay->settings, (int)replay->record->n_outcomes, &replay->seed);
    }
    GError *broken = NULL;
    while (play_step(replay->play) < step && replay_step(replay, &broken))
        continue;
    if (broken)
        g_propagate_error(error, broken);
    return !broken;
}
