#include "bot/arena/runner/job_matches.h"

struct JobMatches {
    Link *link;
    const JobMatchHandlers *handlers;
    void *context;
    GHashTable *by_request; // the jobs that wait for their Table
    GHashTable *by_match;   // those that have it
};

JobMatches *job_matches_new(Link *link, const JobMatchHandlers *handlers, void *context) {
    JobMatches *matches = g_new(JobMatches, 1);
    *matches = (JobMatches){link, handlers, context,
                            g_hash_table_new_full(NULL, NULL, NULL, running_job_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, running_job_free)};
    return matches;
}

void job_matches_free(JobMatches *matches) {
    g_hash_table_unref(matches->by_request);
    g_hash_table_unref(matches->by_match);
    g_free(matches);
}

void job_matches_request(JobMatches *matches, RunningJob *running, const NamedSeats *named_seats) {
    uint32_t request = running_job_request(running, matches->link, named_seats);
    g_hash_table_insert(matches->by_request, GUINT_TO_POINTER(request), running);
}

RunningJob *job_matches_find(const JobMatches *matches, const char *match) {
    return g_hash_table_lookup(matches->by_match, match);
}

static void finish(JobMatches *matches, RunningJob *running, Parlor__Outcome *const *outcomes) {
    g_hash_table_steal(matches->by_match, running->match);
    matches->handlers->finished(matches->context, running, outcomes);
}

static void finish_if_whole(JobMatches *matches, RunningJob *running) {
    if (running->record && running->reports_due == 0)
        finish(matches, running, running->record->outcomes);
}

void job_matches_end(JobMatches *matches, const Parlor__Result *result) {
    RunningJob *running = job_matches_find(matches, result->match);
    if (running && !running->job.wants_record && !running->is_shown)
        finish(matches, running, result->outcomes);
    else if (running && !running->fetch && !running->record)
        running->fetch = record_fetch_start(matches->link, running->match);
}

void job_matches_take_report(JobMatches *matches, RunningJob *running, int seat,
                             const SeatReport *report) {
    running_job_take_report(running, seat, report);
    running->reports_due--;
    finish_if_whole(matches, running);
}

static void take_table(JobMatches *matches, const Parlor__ServerMessage *message) {
    const Parlor__Table *table = message->table;
    void *found = NULL;
    if (g_hash_table_steal_extended(matches->by_request, GUINT_TO_POINTER(message->request), NULL,
                                    &found)) {
        RunningJob *running = found;
        g_strlcpy(running->match, table->match, sizeof running->match);
        g_hash_table_insert(matches->by_match, running->match, running);
        matches->handlers->started(matches->context, running);
    }
    if (table->phase == PARLOR__PHASE__CANCELLED && job_matches_find(matches, table->match))
        matches->handlers->failed(matches->context, "The server has cancelled a game.");
}

static void take_record_part(JobMatches *matches, const Parlor__ServerMessage *message) {
    RunningJob *running = job_matches_find(matches, message->record_part->match);
    g_autoptr(GError) error = NULL;
    if (running && !running_job_take_record_part(running, message, &error))
        matches->handlers->failed(matches->context, error->message);
    else if (running)
        finish_if_whole(matches, running);
}

void job_matches_take(JobMatches *matches, const Parlor__ServerMessage *message) {
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE)
        take_table(matches, message);
    else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RECORD_PART)
        take_record_part(matches, message);
}
