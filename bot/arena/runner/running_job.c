#include "bot/arena/runner/running_job.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/error.h"

RunningJob *running_job_new(const Job *job) {
    RunningJob *running = g_new(RunningJob, 1);
    *running = (RunningJob){.job = *job, .started_ms = clock_now_ms()};
    for (int seat = 0; seat < job->seat_count; seat++)
        bot_ref(job->bots[seat]);
    return running;
}

void running_job_free(void *pointer) {
    RunningJob *running = pointer;
    g_clear_pointer(&running->fetch, record_fetch_free);
    g_clear_pointer(&running->record, record_free);
    for (int seat = 0; seat < running->job.seat_count; seat++) {
        bot_free((Bot *)running->job.bots[seat]);
        g_free(running->logs[seat]);
        bot_errors_free(running->errors[seat]);
        g_free(running->details[seat].why);
        g_free(running->details[seat].prints);
    }
    g_free(running->machine_failure);
    g_free(running);
}

static Parlor__SeatOrder order_seat(const RunningJob *running, int seat,
                                    const NamedSeats *named_seats) {
    Parlor__SeatOrder order = PARLOR__SEAT_ORDER__INIT;
    if (named_seats) {
        order.bot = (char *)named_seats_name(named_seats, seat);
    } else if (running->built_in_host) {
        order.bot = (char *)built_in_host_name(running->built_in_host);
        order.label = (char *)bot_name(running->job.bots[seat]);
    } else {
        order.mine = true;
        order.label = (char *)running->job.names[seat];
    }
    return order;
}

uint32_t running_job_request(const RunningJob *running, Link *link, const NamedSeats *named_seats) {
    const Job *job = &running->job;
    Parlor__SeatOrder orders[MAX_SEATS], *seats[MAX_SEATS];
    for (int seat = 0; seat < job->seat_count; seat++) {
        orders[seat] = order_seat(running, seat, named_seats);
        seats[seat] = &orders[seat];
    }
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Create create = PARLOR__CREATE__INIT;
    create.game = (char *)settings_game(job->settings)->name;
    create.settings = settings_to_wire(job->settings, SETTINGS_GIVEN, scratch, &create.n_settings);
    create.n_seats = (size_t)job->seat_count;
    create.seats = seats;
    create.tournament = (char *)job->tournament;
    create.unlisted = !named_seats;
    create.seed = (char *)job->seed;
    create.holders_keep_time = true;
    return link_request(link, &create.base);
}

static void append_lines(GString *log, const char *prefix, const char *text) {
    while (text && *text) {
        const char *end = strchrnul(text, '\n');
        g_string_append(log, prefix);
        g_string_append_len(log, text, end - text);
        g_string_append_c(log, '\n');
        text = *end ? end + 1 : end;
    }
}

// Every line starts with "[turn N] " or "[out] ". NULL if there is nothing to say.
static char *log_text(const SeatReport *report) {
    GString *log = g_string_new("");
    g_autoptr(GArray) prints = report->log ? brain_log_prints(report->log) : NULL;
    for (guint index = 0; prints && index < prints->len; index++) {
        const BrainPrint *print = &g_array_index(prints, BrainPrint, index);
        g_autofree char *prefix = g_strdup_printf("[turn %u] ", print->turn);
        append_lines(log, prefix, print->text);
    }
    const char *problem = report->bot ? bot_problem(report->bot) : NULL;
    append_lines(log, "[out] ", problem ? problem : report->why);
    return g_string_free(log, log->len == 0);
}

void running_job_take_report(RunningJob *running, int seat, const SeatReport *report) {
    if (!running->machine_failure)
        running->machine_failure = g_strdup(report->machine_failure);
    running->logs[seat] = log_text(report);
    running->errors[seat] = bot_errors_copy(report->errors);
    if (running->job.wants_details)
        running->details[seat] =
            (SeatDetails){.why = g_strdup(report->why),
                          .prints = report->log ? brain_log_text(report->log) : NULL,
                          .times = report->times};
}

bool running_job_take_record_part(RunningJob *running, const Parlor__ServerMessage *message,
                                  GError **error) {
    g_autoptr(Record) record = NULL;
    if (!running->fetch || !record_fetch_take(running->fetch, message, &record, error))
        return true;
    g_clear_pointer(&running->fetch, record_fetch_free);
    if (!record)
        return false;
    if (record->n_outcomes != (size_t)running->job.seat_count)
        return error_failure(error, "The server's record is not that of this game.");
    // The server knows a seat by its built-in bot's name, or by the one that was free.
    for (size_t seat = 0; seat < record->n_outcomes; seat++) {
        if (record->outcomes[seat]->name != protobuf_c_empty_string)
            g_free(record->outcomes[seat]->name);
        record->outcomes[seat]->name = g_strdup(running->job.names[seat]);
        record->outcomes[seat]->bot = true;
    }
    running->record = g_steal_pointer(&record);
    return true;
}

JobResult running_job_result(RunningJob *running, Parlor__Outcome *const *outcomes) {
    JobResult result = {.outcomes = running->outcome_list,
                        .record = running->record,
                        .details = running->job.wants_details ? running->details : NULL};
    for (int seat = 0; seat < running->job.seat_count; seat++) {
        result.logs[seat] = running->logs[seat];
        running->outcomes[seat] = *outcomes[seat];
        running->outcomes[seat].errors = running->errors[seat];
        running->outcome_list[seat] = &running->outcomes[seat];
        if (running->record)
            running->record->outcomes[seat]->errors = bot_errors_copy(running->errors[seat]);
    }
    return result;
}
