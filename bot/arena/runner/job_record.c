#include "bot/arena/runner/job_record.h"

#include <string.h>

#include "common/base/error.h"

static bool has_settings_of(const Record *record, const Job *job, const Seed *seed) {
    g_autoptr(Settings) settings = settings_copy(job->settings);
    g_autoptr(Settings) recorded = record_settings(record, NULL);
    if (!recorded || !settings_resolve(settings, job->seat_count, seed, NULL))
        return false;
    g_autoptr(Scratch) scratch = scratch_new();
    size_t count;
    Parlor__Setting **expected = settings_to_wire(settings, SETTINGS_ALL, scratch, &count);
    Parlor__Setting **found = settings_to_wire(recorded, SETTINGS_ALL, scratch, &count);
    for (size_t index = 0; index < count; index++)
        if (strcmp(expected[index]->value, found[index]->value) != 0)
            return false;
    return true;
}

bool job_record_has_deal(const Record *record, const Job *job, GError **error) {
    Seed seed = seed_from_text(job->seed);
    if (strcmp(record->game, settings_game(job->settings)->name) != 0 ||
        record->seed.len != SEED_BYTES || memcmp(record->seed.data, seed.bytes, SEED_BYTES) != 0)
        return error_failure(error, "It is of another game or deal.");
    return has_settings_of(record, job, &seed) || error_failure(error, "It has other settings.");
}

bool job_record_verify(const Record *record, const Job *job, GError **error) {
    if (!job_record_has_deal(record, job, error))
        return false;
    if (record->n_outcomes != (size_t)job->seat_count)
        return error_failure(error, "It has another number of seats.");
    for (int seat = 0; seat < job->seat_count; seat++)
        if (strcmp(record->outcomes[seat]->name, job->names[seat]) != 0)
            return error_failure(error, "It seats other entrants.");
    return record_verify(record, error);
}
