#include "bot/arena/league/close/closing.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "bot/arena/league/close/closing_plan.h"
#include "bot/arena/league/close/own_worker.h"
#include "bot/arena/league/core/refusal.h"
#include "bot/sandbox/workspace.h"
#include "common/base/child.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum {
    KEPT_OUTPUT_BYTES = 4096
};

struct Closing {
    const LeagueBase *base;
    Ladder *ladder;
    Leaderboard *board;
    struct event *stepping;
    char *plan_folder;
    json_t *students; // of the plan, so far
    Child *child, *worker;
    struct event *reading;
    GString *output; // the end of what the child has written to stderr
    char *progress, *failure;
};

static void set_progress(Closing *closing, const char *text) {
    g_free(closing->progress);
    closing->progress = text_plain(text, G_MAXSIZE);
    league_announce(closing->base, TO_TEACHER, TOPIC_STUDENTS);
}

static void stop(Closing *closing) {
    event_del(closing->stepping);
    g_clear_pointer(&closing->reading, event_free);
    g_clear_pointer(&closing->child, child_free);
    g_clear_pointer(&closing->worker, child_free);
    g_clear_pointer(&closing->students, json_decref);
    g_clear_pointer(&closing->plan_folder, workspace_release);
    g_string_truncate(closing->output, 0);
}

static void fail(Closing *closing, GError *error) {
    g_prefix_error(&error, "The close has failed. ");
    refusal_log_failure(error);
    closing->failure = text_plain(error->message, G_MAXSIZE);
    g_error_free(error);
    stop(closing);
    set_progress(closing, "The close has stopped.");
}

static bool change_state(Closing *closing, LeagueState state, GError **error) {
    const LeagueBase *base = closing->base;
    LeagueFacts changed = *base->facts;
    if (changed.state == LEAGUE_OPEN)
        changed.deciding_seed = token_draw();
    changed.state = state;
    changed.frozen_at = state == LEAGUE_CLOSED ? 0 : changed.frozen_at;
    league_announce(base, TO_EVERYBODY, TOPIC_LEAGUE | TOPIC_ME);
    return league_facts_save(base->store, base->facts, &changed, error) &&
           leaderboard_update_now(closing->board, error);
}

static const char *last_line(GString *output) {
    while (output->len && output->str[output->len - 1] == '\n')
        g_string_truncate(output, output->len - 1);
    const char *newline = strrchr(output->str, '\n');
    return newline ? newline + 1 : output->str;
}

static bool read_output(Closing *closing) {
    char bytes[KEPT_OUTPUT_BYTES];
    ssize_t size = read(child_errors(closing->child), bytes, sizeof bytes);
    if (size == 0)
        event_del(closing->reading);
    if (size <= 0)
        return false;
    g_string_append_len(closing->output, bytes, size);
    if (closing->output->len > KEPT_OUTPUT_BYTES)
        g_string_erase(closing->output, 0, (gssize)(closing->output->len - KEPT_OUTPUT_BYTES));
    return true;
}

static void on_output(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                      void *context) {
    Closing *closing = context;
    if (!read_output(closing))
        return;
    g_autoptr(GString) output = g_string_new(closing->output->str);
    const char *after_bar = strstr(last_line(output), "] ");
    if (after_bar)
        set_progress(closing, after_bar + strspn(after_bar, "] "));
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    Closing *closing = context;
    while (read_output(closing))
        continue;
    GError *error = NULL;
    g_autofree char *status = child_describe_status(wait_status);
    if (wait_status != 0)
        error_failure(&error, "Its process %s. %s", status, last_line(closing->output));
    if (error || !change_state(closing, LEAGUE_CLOSED, &error)) {
        fail(closing, error);
        return;
    }
    stop(closing);
    set_progress(closing, "The league is closed.");
    printf("closed: the results are in %s/" LEAGUE_RESULTS_FOLDER "\n", closing->base->folder);
    fflush(stdout);
}

static bool start_child(Closing *closing, GError **error) {
    const LeagueBase *base = closing->base;
    g_autofree char *program = child_find_program("parlor-arena", error);
    g_autofree char *out = g_canonicalize_filename(base->folder, NULL);
    g_autofree char *results = g_build_filename(out, LEAGUE_RESULTS_FOLDER, NULL);
    const char *arguments[] = {program, CLOSING_COMMAND, closing->plan_folder, results, NULL};
    ChildOptions options = {
        .arguments = arguments, .pipe_errors = true, .exited = on_exited, .context = closing};
    if (!program || !closing_plan_write(base, closing->plan_folder, closing->students, error) ||
        (base->queue && !(closing->worker = own_worker_start(base, program, error))) ||
        !(closing->child = child_start(base->loop, &options, error)))
        return false;
    closing->reading = event_new(base->loop, child_errors(closing->child), EV_READ | EV_PERSIST,
                                 on_output, closing);
    event_add(closing->reading, NULL);
    set_progress(closing, "Starting");
    return true;
}

static bool is_everybody_checked(const Closing *closing) {
    const GPtrArray *field = ladder_field(closing->ladder);
    for (guint index = 0; index < field->len; index++) {
        const Contender *contender = field->pdata[index];
        if (contender->verdict == NO_VERDICT && contender->failures == 0 && !contender->is_settled)
            return false;
    }
    return true;
}

// One student's files are written in each pass of the loop.
static bool take_step(Closing *closing, GError **error) {
    if (!closing->students) {
        if (!is_everybody_checked(closing))
            return true;
        closing->students = json_array();
        if (!(closing->plan_folder = workspace_claim(error)))
            return false;
    }
    const GPtrArray *members = members_all(closing->base->members);
    size_t next = json_array_size(closing->students);
    if (next == members->len)
        return start_child(closing, error);
    clock_arm(closing->stepping, 0);
    return closing_plan_add_member(closing->base, closing->ladder, members->pdata[next],
                                   closing->plan_folder, closing->students, error);
}

static void on_step(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    GError *error = NULL;
    if (!take_step(context, &error))
        fail(context, error);
}

void closing_look(Closing *closing) {
    if (closing->base->facts->state == LEAGUE_CLOSING && !closing->students && !closing->failure)
        clock_arm(closing->stepping, 0);
}

static void start_afresh(Closing *closing) {
    stop(closing);
    g_clear_pointer(&closing->failure, g_free);
    ladder_retry_failed(closing->ladder);
    set_progress(closing, "Checking the last hand-ins");
    closing_look(closing);
}

Closing *closing_new(const LeagueBase *base, Ladder *ladder, Leaderboard *board) {
    Closing *closing = g_new(Closing, 1);
    *closing = (Closing){.base = base,
                         .ladder = ladder,
                         .board = board,
                         .stepping = evtimer_new(base->loop, on_step, closing),
                         .output = g_string_new(""),
                         .progress = g_strdup("The league is closed.")};
    if (base->facts->state == LEAGUE_CLOSING)
        start_afresh(closing);
    return closing;
}

void closing_free(Closing *closing) {
    stop(closing);
    event_free(closing->stepping);
    g_string_free(closing->output, true);
    g_free(closing->progress);
    g_free(closing->failure);
    g_free(closing);
}

bool closing_begin(Closing *closing, GError **error) {
    bool is_changed = change_state(closing, LEAGUE_CLOSING, error);
    if (closing->base->facts->state == LEAGUE_CLOSING)
        start_afresh(closing);
    return is_changed;
}

const char *closing_progress(const Closing *closing) {
    return closing->progress;
}

const char *closing_failure(const Closing *closing) {
    return closing->failure;
}
