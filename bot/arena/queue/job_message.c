#include "bot/arena/queue/job_message.h"

#include <string.h>

#include "bot/arena/queue/limits.h"
#include "bot/arena/queue/queue_message.h"
#include "bot/arena/runner/job_record.h"
#include "common/base/error.h"
#include "common/base/message.h"
#include "common/base/text.h"
#include "common/rules/registry.h"

GBytes *job_message_pack(const Job *job, const uint32_t *entrants) {
    Parlor__QueueSeat seats[MAX_SEATS];
    Parlor__QueueSeat *seat_list[MAX_SEATS];
    for (int seat = 0; seat < job->seat_count; seat++) {
        seat_list[seat] = &seats[seat];
        parlor__queue_seat__init(&seats[seat]);
        seats[seat].entrant = entrants[seat];
        seats[seat].name = (char *)job->names[seat];
    }
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__QueueJob message = PARLOR__QUEUE_JOB__INIT;
    message.game = (char *)settings_game(job->settings)->name;
    message.settings =
        settings_to_wire(job->settings, SETTINGS_GIVEN, scratch, &message.n_settings);
    message.seed = (char *)job->seed;
    message.n_seats = (size_t)job->seat_count;
    message.seats = seat_list;
    return message_pack(&message.base);
}

static bool is_plain_within(const char *text, long max_characters) {
    return text_is_plain(text) && g_utf8_strlen(text, -1) <= max_characters;
}

static bool fill_seats(OwnedJob *owned, const Parlor__QueueJob *message, const GPtrArray *bots,
                       GError **error) {
    const Game *game = settings_game(owned->settings);
    if (!game_check_seats(game, (int)message->n_seats, error))
        return false;
    owned->job.seat_count = (int)message->n_seats;
    for (size_t index = 0; index < message->n_seats; index++) {
        const Parlor__QueueSeat *seat = message->seats[index];
        if (seat->entrant >= bots->len || !is_plain_within(seat->name, MAX_NAME_CHARACTERS))
            return error_failure(error, "Seat %zu has no known entrant, or no proper name.", index);
        owned->job.bots[index] = bots->pdata[seat->entrant];
        owned->job.names[index] = owned->names[index] = g_strdup(seat->name);
        if (!bot_plays(owned->job.bots[index], game, error))
            return false;
    }
    return true;
}

OwnedJob *job_message_open(const Parlor__QueueJob *message, uint64_t ticket, const GPtrArray *bots,
                           GError **error) {
    g_autoptr(OwnedJob) owned = g_new0(OwnedJob, 1);
    Job *job = &owned->job;
    *job = (Job){.number = ticket, .wants_record = true};
    if (g_strlcpy(job->seed, message->seed, sizeof job->seed) >= sizeof job->seed || !*job->seed ||
        !text_is_plain(job->seed)) {
        error_failure(error, "It has no proper seed.");
        return NULL;
    }
    const Game *game = registry_find(message->game, error);
    if (game)
        owned->settings = settings_from_wire(game, message->settings, message->n_settings, error);
    job->settings = owned->settings;
    if (!owned->settings || !fill_seats(owned, message, bots, error))
        return NULL;
    return g_steal_pointer(&owned);
}

void owned_job_free(OwnedJob *job) {
    if (!job)
        return;
    g_clear_pointer(&job->settings, settings_free);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        g_free(job->names[seat]);
    g_free(job);
}

GBytes *job_message_pack_result(const Job *job, const JobResult *result, const char *worker) {
    g_autoptr(GBytes) record = record_pack(result->record);
    char *logs[MAX_SEATS];
    for (int seat = 0; seat < job->seat_count; seat++)
        logs[seat] = (char *)(result->logs[seat] ? result->logs[seat] : "");
    Parlor__QueueResult message = PARLOR__QUEUE_RESULT__INIT;
    message.ticket = job->number;
    message.worker = (char *)worker;
    message.record.data = (uint8_t *)g_bytes_get_data(record, &message.record.len);
    message.n_logs = (size_t)job->seat_count;
    message.logs = logs;
    return message_pack(&message.base);
}

static bool check_texts(const Record *record, const Job *job, GError **error) {
    bool plain = is_plain_within(record->match, CODE_LENGTH);
    for (int seat = 0; seat < job->seat_count; seat++) {
        plain = plain && is_plain_within(record->outcomes[seat]->detail, MAX_DETAIL_CHARACTERS);
    }
    return plain || error_failure(error, "It holds text that no server writes.");
}

static bool check_logs(const Parlor__QueueResult *message, const Job *job, GError **error) {
    if (message->n_logs != (size_t)job->seat_count)
        return error_failure(error, "It lacks a log for each seat.");
    for (size_t seat = 0; seat < message->n_logs; seat++)
        if (strlen(message->logs[seat]) > MAX_QUEUE_LOG_BYTES)
            return error_failure(error, "A log is longer than %d MiB.", MAX_QUEUE_LOG_BYTES >> 20);
    return true;
}

Record *job_message_verify_result(const Parlor__QueueResult *message, const Job *job,
                                  GError **error) {
    g_autoptr(Record) record = record_unpack(message->record.data, message->record.len, error);
    if (!record || !job_record_verify(record, job, error) || !check_texts(record, job, error) ||
        !check_logs(message, job, error))
        return NULL;
    return g_steal_pointer(&record);
}
