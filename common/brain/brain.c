#include "common/brain/brain.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/brain/backlog.h"
#include "common/brain/limits.h"
#include "common/brain/probe.h"

typedef enum {
    BRAIN_IDLE,
    BRAIN_AWAITING_SLOT,
    BRAIN_THINKING,
    BRAIN_CLOSED_OUTPUT, // it will answer no more, and its exit status will say why
    BRAIN_PROBED,        // its time is up
    BRAIN_FINISHING,
    BRAIN_ENDED,
} BrainPhase;

struct Brain {
    BrainHandlers handlers;
    void *context;
    BrainPhase phase;
    BrainProcess *process;
    const BrainProcessState *state;
    Pipes *pipes;
    BrainLog *log;
    struct event *changed, *deadline, *watch;

    const BrainGuard *guard;
    ThinkingSlots *slots;
    SlotClaim claim;

    Backlog *backlog;
    const Asked *current; // the one last sent
    GString *answer;
    BotErrors *errors;
    bool answers_unasked;
    bool has_kept_up; // it had read questions, and answered all, when its match ended
    Timekeeper keeper;
    Probe probe;

    // A fault that waits for a question, as the program may never be asked again.
    Fault fault;
    char *why;
    bool is_machines_fault;
};

static void end(Brain *brain) {
    brain->phase = BRAIN_ENDED;
    brain_process_kill(brain->process);
    event_del(brain->deadline);
    event_del(brain->watch);
    thinking_slots_release(brain->slots, &brain->claim);
}

// Takes the sentence. The first cause found is the true one.
static void condemn(Brain *brain, Fault fault, char *why) {
    if (!brain->fault) {
        brain->fault = fault;
        brain->is_machines_fault = brain->state->machine_failure != NULL;
        brain->why = text_plain(why, MAX_DETAIL_CHARACTERS);
    }
    g_free(why);
    brain_process_kill(brain->process);
    event_active(brain->changed, 0, 0);
}

static void start_process(Brain *brain) {
    g_autoptr(GError) error = NULL;
    if (!brain_process_start(brain->process, &error))
        condemn(brain, FAULT_CRASHED,
                g_strdup_printf("The program could not be started: %s", error->message));
}

static void check_limits(Brain *brain, bool was_just_read) {
    char *why = NULL;
    Fault fault = timekeeper_check_limits(&brain->keeper, was_just_read, &why);
    if (fault)
        condemn(brain, fault, why);
}

static void keep_watching(Brain *brain) {
    int watch_ms = timekeeper_watch_ms(&brain->keeper);
    if (watch_ms > 0 && !brain->state->exited && !evtimer_pending(brain->watch, NULL))
        clock_arm(brain->watch, watch_ms);
}

static void condemn_for_silence(Brain *brain, Silence silence) {
    condemn(brain, FAULT_TIMEOUT,
            explain_silence(silence, brain->current->turn, timekeeper_allowed_ms(&brain->keeper)));
}

// False if that has ended the program.
static bool read_clock(Brain *brain) {
    if (timekeeper_read(&brain->keeper))
        return true;
    condemn(brain, FAULT_CRASHED, g_strdup(brain->state->machine_failure));
    return false;
}

// Before an answer is taken. False if it came too late.
static bool charge(Brain *brain) {
    if (!timekeeper_end_turn(&brain->keeper, brain->current->turn))
        condemn(brain, FAULT_CRASHED, g_strdup(brain->state->machine_failure));
    else if (timekeeper_has_run_out(&brain->keeper))
        condemn_for_silence(brain, SILENCE_THINKING);
    return !brain->fault;
}

// One turn.

static void warn_of_unasked_answers(Brain *brain) {
    if (!brain->answers_unasked)
        bot_errors_warn(&brain->errors, EXPLAIN_UNASKED_ANSWERS);
    brain->answers_unasked = true;
}

static void send_question(Brain *brain) {
    // One that reads nothing, such as `yes rock`, means no move for any turn.
    if (!brain->answers_unasked && pipes_has_line(brain->pipes) && pipes_has_read_any(brain->pipes))
        warn_of_unasked_answers(brain);
    const Asked *asked = brain->current = backlog_take(brain->backlog);
    brain->phase = BRAIN_THINKING;

    start_process(brain);
    pipes_set_turn(brain->pipes, asked->turn);
    pipes_send(brain->pipes, asked->line->str, asked->line->len);
    timekeeper_begin_turn(&brain->keeper, asked->time_ms);
    if (brain->keeper.is_timed)
        clock_arm(brain->deadline, timekeeper_next_reading_ms(&brain->keeper));
    keep_watching(brain);
    if (brain->pipes->unread->len > 0 || brain->pipes->output_ended || brain->state->exited)
        event_active(brain->changed, 0, 0);
}

static void begin_turn(Brain *brain) {
    if (brain->slots && !thinking_slots_take(brain->slots, &brain->claim, brain->keeper.was_quick))
        brain->phase = BRAIN_AWAITING_SLOT;
    else
        send_question(brain);
}

static void take_answer(Brain *brain) {
    event_del(brain->deadline);
    thinking_slots_release(brain->slots, &brain->claim);
    char *crash = brain->current->asks_for_errors
                      ? bot_errors_take_from_answer(&brain->errors, brain->answer)
                      : NULL;
    if (crash) {
        condemn(brain, FAULT_CRASHED, crash);
        return;
    }
    brain->phase = BRAIN_IDLE;
    if (g_str_has_prefix(brain->answer->str, BYTE_ORDER_MARK))
        g_string_erase(brain->answer, 0, strlen(BYTE_ORDER_MARK));
    if (!backlog_is_empty(brain->backlog)) {
        pipes_read(brain->pipes); // its last prints belong to the turn that ends
        begin_turn(brain);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(brain->answer->str, (gssize)brain->answer->len);
    g_string_assign(brain->answer, g_strstrip(valid));
    if (*valid && brain->answer->len < MAX_MOVE_BYTES && text_is_plain(valid)) {
        brain->handlers.answer(brain->context, brain->current->turn, valid);
    } else {
        brain->phase = BRAIN_THINKING;
        condemn(brain, FAULT_ILLEGAL, brain_explain_illegal(brain));
    }
}

static void condemn_for_exit(Brain *brain) {
    g_autofree char *last_error = brain_log_last_error(brain->log);
    brain_process_examine_end(brain->process, last_error);
    const char *rule = brain->guard && last_error ? brain->guard->explain(last_error) : NULL;
    condemn(brain, FAULT_CRASHED,
            explain_exit(brain->state->wait_status, brain->current->turn, last_error, rule));
}

static void look_for_answer(Brain *brain) {
    const Pipes *pipes = brain->pipes;
    if (brain->state->exited)
        pipes_read(brain->pipes);
    if (pipes_has_line(brain->pipes) && !charge(brain))
        return;
    if (pipes_take_line(brain->pipes, brain->answer)) {
        take_answer(brain);
    } else if (pipes->unread->len == MAX_ANSWER_LINE_BYTES) {
        condemn(brain, FAULT_ILLEGAL,
                g_strdup_printf("The program flooded stdout on turn %u: %d bytes with no end of "
                                "line. Print only the move there, and anything else to stderr.",
                                brain->current->turn, MAX_ANSWER_LINE_BYTES));
    } else if (brain->state->exited) {
        condemn_for_exit(brain);
    } else if (pipes->output_ended && brain->phase == BRAIN_THINKING) {
        brain->phase = BRAIN_CLOSED_OUTPUT;
        clock_arm(brain->deadline, BRAIN_EXIT_MS);
    }
}

// Finding out why no answer came.

static void condemn_for_closed_output(Brain *brain) {
    condemn(brain, FAULT_CRASHED,
            g_strdup_printf("The program closed its stdout before it answered turn %u.",
                            brain->current->turn));
}

// One that only waits for a processor may be about to exit, and its status says more.
static void judge_closed_output(Brain *brain) {
    if (brain->keeper.is_timed && read_clock(brain) && timekeeper_is_at_work(&brain->keeper))
        clock_arm(brain->deadline, BRAIN_WATCH_MS);
    else
        condemn_for_closed_output(brain);
}

static void probe(Brain *brain) {
    brain->phase = BRAIN_PROBED;
    check_limits(brain, false);
    if (brain_process_has_hidden_output_end(brain->process))
        condemn_for_closed_output(brain);
    brain->probe = probe_start(brain->process);
    clock_arm(brain->deadline, BRAIN_PROBE_MS);
}

static void finish(Brain *brain) {
    // One move too many may come from a loop that notices the end of its input late.
    if (brain->has_kept_up && brain->pipes->unread->len > 0 &&
        backlog_count_legal_lines(brain->current, brain->pipes->unread->str) > 1)
        warn_of_unasked_answers(brain);
    end(brain);
    brain->handlers.finished(brain->context);
}

// Events. A handler may free the brain, so calling one is the last thing that each does.

static void on_changed(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Brain *brain = context;
    if (brain->phase == BRAIN_ENDED)
        return;
    if (brain->phase == BRAIN_FINISHING) {
        if (brain->state->exited)
            finish(brain);
    } else if (brain->fault) {
        if (brain->phase != BRAIN_IDLE || !backlog_is_empty(brain->backlog)) {
            end(brain);
            brain->handlers.failed(brain->context, brain->fault, brain->why);
        }
    } else if (brain->phase == BRAIN_IDLE && !backlog_is_empty(brain->backlog)) {
        begin_turn(brain);
    } else if (brain->phase == BRAIN_THINKING || brain->phase == BRAIN_CLOSED_OUTPUT) {
        look_for_answer(brain);
    } else if (brain->phase == BRAIN_PROBED && probe_take_change(&brain->probe)) {
        condemn_for_silence(brain, brain->probe.finding);
    }
}

static void go_on_timing(Brain *brain) {
    clock_arm(brain->deadline, timekeeper_next_reading_ms(&brain->keeper));
    event_active(brain->changed, 0, 0); // the reading may have found its output ended or flooded
}

static void on_deadline(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Brain *brain = context;
    if (brain->phase != BRAIN_THINKING)
        pipes_read(brain->pipes);
    else if (!read_clock(brain))
        return;
    if (brain->phase == BRAIN_FINISHING)
        finish(brain);
    else if (pipes_has_line(brain->pipes) || brain->state->exited) // we were the slow ones
        event_active(brain->changed, 0, 0);
    else if (brain->phase == BRAIN_THINKING && !timekeeper_has_run_out(&brain->keeper))
        go_on_timing(brain);
    else if (brain->phase == BRAIN_THINKING)
        probe(brain);
    else if (brain->phase == BRAIN_CLOSED_OUTPUT)
        judge_closed_output(brain);
    else if (probe_take_timeout(&brain->probe))
        condemn_for_silence(brain, brain->probe.finding);
    else
        clock_arm(brain->deadline, BRAIN_PROBE_MS);
}

static void on_admitted(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *brain) {
    send_question(brain);
}

static void on_watch(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Brain *brain = context;
    bool is_between_turns = brain->phase == BRAIN_IDLE || brain->phase == BRAIN_AWAITING_SLOT;
    bool is_ours_to_read =
        brain->keeper.is_timed && (is_between_turns || brain->phase == BRAIN_THINKING);
    if (is_ours_to_read && read_clock(brain) && is_between_turns &&
        timekeeper_has_run_out(&brain->keeper))
        condemn(brain, FAULT_TIMEOUT,
                g_strdup("The program used up its time between turns. The CPU time of all its "
                         "processes and threads counts, also while it is not asked."));
    check_limits(brain, is_ours_to_read);
    keep_watching(brain);
    event_active(brain->changed, 0, 0); // the reading may have taken in its answer
}

Brain *brain_start(struct event_base *loop, const BrainOptions *options,
                   const BrainHandlers *handlers, void *context) {
    Brain *brain = g_new(Brain, 1);
    *brain = (Brain){
        .handlers = *handlers,
        .context = context,
        .log = brain_log_new(),
        .changed = evtimer_new(loop, on_changed, brain),
        .claim.admitted = evtimer_new(loop, on_admitted, brain),
        .deadline = evtimer_new(loop, on_deadline, brain),
        .watch = evtimer_new(loop, on_watch, brain),
        .guard = options->guard,
        .slots = options->slots,
        .answer = g_string_new(""),
        .backlog = backlog_new(options->short_views),
    };
    brain->process = brain_process_new(loop, options, brain->log, brain->changed);
    brain->pipes = brain_process_pipes(brain->process);
    brain->state = brain_process_state(brain->process);
    brain->keeper = timekeeper_start(brain->process, options);
    if (!brain->slots) {
        start_process(brain);
        keep_watching(brain);
    }
    return brain;
}

void brain_free(Brain *brain) {
    if (!brain)
        return;
    end(brain);
    brain_process_free(brain->process);
    brain_log_free(brain->log);
    event_free(brain->changed);
    event_free(brain->claim.admitted);
    event_free(brain->deadline);
    event_free(brain->watch);
    backlog_free(brain->backlog);
    g_string_free(brain->answer, TRUE);
    g_free(brain->why);
    bot_errors_free(brain->errors);
    g_free(brain);
}

void brain_ask(Brain *brain, const Question *question) {
    if (brain->phase >= BRAIN_FINISHING)
        return;
    backlog_add(brain->backlog, question);
    if (backlog_bytes(brain->backlog) + brain->pipes->unsent->len > MAX_BRAIN_BACKLOG_BYTES)
        condemn(brain, FAULT_TIMEOUT,
                g_strdup_printf("The program fell %d MiB behind in reading its questions.",
                                MAX_BRAIN_BACKLOG_BYTES >> 20));
    event_active(brain->changed, 0, 0);
}

bool brain_time_out(Brain *brain) {
    if (brain->phase == BRAIN_THINKING)
        probe(brain);
    return brain->phase > BRAIN_THINKING && brain->phase < BRAIN_FINISHING;
}

void brain_finish(Brain *brain) {
    brain->has_kept_up =
        brain->current && brain->phase == BRAIN_IDLE && pipes_has_read_any(brain->pipes);
    if (!brain->current || brain->phase != BRAIN_IDLE)
        end(brain); // it is busy with a turn that no longer matters, or has had none
    brain->phase = BRAIN_FINISHING;
    brain_process_close_input(brain->process);
    clock_arm(brain->deadline, BRAIN_EXIT_MS);
    event_active(brain->changed, 0, 0);
}

char *brain_explain_illegal(const Brain *brain) {
    const Asked *asked = brain->current;
    if (!asked)
        return NULL;
    return explain_illegal(brain->answer->str, asked->turn, asked->legal->str,
                           brain->answers_unasked);
}

const char *brain_machine_failure(const Brain *brain) {
    return brain->is_machines_fault ? brain->state->machine_failure : NULL;
}

const BrainLog *brain_log(const Brain *brain) {
    return brain->log;
}

const BotErrors *brain_errors(const Brain *brain) {
    return brain->errors;
}

BrainTimes brain_times(const Brain *brain) {
    return brain->keeper.times;
}
