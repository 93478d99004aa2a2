#include "common/brain/brain.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/brain/explain.h"
#include "common/brain/limits.h"
#include "common/brain/process.h"
#include "common/brain/short_lines.h"

enum {
    USUAL_LINE_BYTES = 500
};

typedef enum {
    BRAIN_IDLE,
    BRAIN_AWAITING_SLOT,
    BRAIN_THINKING,
    BRAIN_CLOSED_OUTPUT, // it will answer no more, and its exit status will say why
    // Its time is up. We send a space: if that is read, it was only waiting for the next line.
    BRAIN_PROBED,
    BRAIN_FLUSHING, // then we close its input, which brings out an answer that was not flushed
    BRAIN_FINISHING,
    BRAIN_ENDED,
} BrainPhase;

typedef struct {
    uint32_t turn;
    int time_ms;
    bool asks_for_errors;
    GString *line;
    GString *legal; // as a list for people
} Asked;

struct Brain {
    BrainHandlers handlers;
    void *context;
    BrainPhase phase;
    BrainProcess *process;
    const BrainPipes *pipes;
    BrainLog *log;
    struct event *changed, *admitted, *deadline, *watch;

    const BrainGuard *guard;
    ThinkingSlots *slots;
    bool claims_slot; // it has one, or waits in line

    GQueue backlog; // of Asked
    size_t backlog_bytes;
    Asked *current; // the one last sent
    GString *answer;
    BotErrors *errors;
    bool answers_unasked;
    bool has_kept_up;        // it had read questions, and answered all, when its match ended
    ShortLines *short_lines; // NULL for whole lines

    bool is_timed;
    FairClock clock;
    int64_t full_bank_us, granted_ms;
    BrainTimes times;

    // A fault that waits for a question, as the program may never be asked again.
    Fault fault;
    char *why;
    bool is_machines_fault;
};

static void asked_free(void *pointer) {
    Asked *asked = pointer;
    g_string_free(asked->line, TRUE);
    g_string_free(asked->legal, TRUE);
    g_free(asked);
}

static void release_slot(Brain *brain) {
    if (!brain->claims_slot)
        return;
    brain->claims_slot = false;
    event_del(brain->admitted);
    thinking_slots_release(brain->slots, brain->admitted);
}

static void end(Brain *brain) {
    brain->phase = BRAIN_ENDED;
    brain_process_kill(brain->process);
    event_del(brain->deadline);
    event_del(brain->watch);
    release_slot(brain);
}

// Takes the sentence. The first cause found is the true one.
static void condemn(Brain *brain, Fault fault, char *why) {
    if (!brain->fault) {
        brain->fault = fault;
        brain->is_machines_fault = brain->pipes->machine_failure != NULL;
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

static void check_limits(Brain *brain) {
    pid_t root = brain_process_root(brain->process);
    if (!brain->guard || !root)
        return;
    char *why = NULL;
    Fault fault = brain->guard->watch(brain->guard->context, root, brain->granted_ms, &why);
    if (fault)
        condemn(brain, fault, why);
}

static void keep_watching(Brain *brain) {
    if ((brain->guard || brain->is_timed) && !brain->pipes->exited &&
        !evtimer_pending(brain->watch, NULL))
        clock_arm(brain->watch, brain->guard ? brain->guard->watch_ms : BRAIN_WATCH_MS);
}

// The clock, if it is ours.

static void condemn_for_silence(Brain *brain, Silence silence) {
    // What is left of a bank differs from run to run, and results must not.
    const FairClock *clock = &brain->clock;
    int64_t allowed_us =
        clock->bank_us == brain->full_bank_us ? clock->move_us + clock->bank_us : 0;
    condemn(brain, FAULT_TIMEOUT,
            explain_silence(silence, brain->current->turn, allowed_us / 1000));
}

// False if that has ended the program.
static bool read_clock(Brain *brain) {
    if (brain_process_read_clock(brain->process, &brain->clock, true))
        return true;
    condemn(brain, FAULT_CRASHED, g_strdup(brain->pipes->machine_failure));
    return false;
}

static void plan_reading(Brain *brain) {
    clock_arm(brain->deadline, fair_clock_next_reading_ms(&brain->clock, g_get_monotonic_time()));
}

// Before an answer is taken. False if it came too late.
static bool charge(Brain *brain) {
    FairClock *clock = &brain->clock;
    int64_t now_us = g_get_monotonic_time();
    if (brain->is_timed && fair_clock_wants_reading(clock, now_us) && !read_clock(brain))
        return false;
    if (fair_clock_has_run_out(clock)) {
        condemn_for_silence(brain, SILENCE_THINKING);
        return false;
    }
    double spent_ms = (double)fair_clock_end_turn(clock, MAX(now_us, clock->read_at_us)) / 1000;
    if (brain->times.answers++ == 0) {
        brain->times.first_ms = spent_ms;
    } else if (spent_ms > brain->times.slowest_ms) {
        brain->times.slowest_ms = spent_ms;
        brain->times.slowest_turn = brain->current->turn;
    }
    return true;
}

// One turn.

static void warn_of_unasked_answers(Brain *brain) {
    if (!brain->answers_unasked)
        bot_errors_warn(&brain->errors, EXPLAIN_UNASKED_ANSWERS);
    brain->answers_unasked = true;
}

static bool has_line(const Brain *brain) {
    return memchr(brain->pipes->unread->str, '\n', brain->pipes->unread->len) != NULL;
}

static void send_question(Brain *brain) {
    // One that reads nothing, such as `yes rock`, means no move for any turn.
    if (!brain->answers_unasked && has_line(brain) && brain_process_has_read_any(brain->process))
        warn_of_unasked_answers(brain);
    g_clear_pointer(&brain->current, asked_free);
    Asked *asked = brain->current = g_queue_pop_head(&brain->backlog);
    brain->backlog_bytes -= asked->line->len;
    brain->granted_ms +=
        brain->is_timed ? brain->clock.move_us / 1000 : MAX(asked->time_ms, UNTIMED_MOVE_MS);
    brain->phase = BRAIN_THINKING;

    start_process(brain);
    brain_process_set_turn(brain->process, asked->turn);
    brain_process_send(brain->process, asked->line->str, asked->line->len);
    fair_clock_begin_turn(&brain->clock, g_get_monotonic_time());
    if (brain->is_timed)
        plan_reading(brain);
    keep_watching(brain);
    if (brain->pipes->unread->len > 0 || brain->pipes->output_ended || brain->pipes->exited)
        event_active(brain->changed, 0, 0);
}

static void begin_turn(Brain *brain) {
    brain->claims_slot = brain->slots != NULL;
    if (brain->slots && !thinking_slots_take(brain->slots, brain->admitted))
        brain->phase = BRAIN_AWAITING_SLOT;
    else
        send_question(brain);
}

static void take_answer(Brain *brain) {
    event_del(brain->deadline);
    release_slot(brain);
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
    if (brain->backlog.length > 0) {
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
            explain_exit(brain->pipes->wait_status, brain->current->turn, last_error, rule));
}

static void look_for_answer(Brain *brain) {
    const BrainPipes *pipes = brain->pipes;
    if (pipes->exited)
        brain_process_read(brain->process);
    if (brain_process_has_line(brain->process) && !charge(brain))
        return;
    if (brain_process_take_line(brain->process, brain->answer)) {
        take_answer(brain);
    } else if (pipes->unread->len == MAX_ANSWER_LINE_BYTES) {
        condemn(brain, FAULT_ILLEGAL,
                g_strdup_printf("The program flooded stdout on turn %u: %d bytes with no end of "
                                "line. Print only the move there, and anything else to stderr.",
                                brain->current->turn, MAX_ANSWER_LINE_BYTES));
    } else if (pipes->exited) {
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
    const FairClock *clock = &brain->clock;
    if (brain->is_timed && read_clock(brain) && !fair_clock_has_run_out(clock) &&
        (clock->last.is_runnable || clock->last.is_in_kernel_wait))
        clock_arm(brain->deadline, BRAIN_WATCH_MS);
    else
        condemn_for_closed_output(brain);
}

static void probe(Brain *brain) {
    brain->phase = BRAIN_PROBED;
    check_limits(brain);
    if (brain_process_has_hidden_output_end(brain->process))
        condemn_for_closed_output(brain);
    brain_process_send(brain->process, " ", 1);
    clock_arm(brain->deadline, BRAIN_PROBE_MS);
}

static void judge_probe(Brain *brain) {
    if (!brain_process_has_read_all(brain->process)) {
        condemn_for_silence(brain, SILENCE_THINKING);
    } else if (brain->pipes->unread->len > 0) {
        condemn_for_silence(brain, SILENCE_NO_NEWLINE);
    } else {
        brain->phase = BRAIN_FLUSHING;
        brain_process_close_log(brain->process); // choking on our space is no fault of its own
        brain_process_close_input(brain->process);
        clock_arm(brain->deadline, BRAIN_PROBE_MS);
    }
}

static int count_unread_moves(const Brain *brain) {
    g_auto(GStrv) legal = g_strsplit(brain->current->legal->str, ", ", -1);
    g_auto(GStrv) lines = g_strsplit(brain->pipes->unread->str, "\n", -1);
    int moves = 0;
    for (char **line = lines; *line; line++)
        moves += g_strv_contains((const char *const *)legal, g_strstrip(*line));
    return moves;
}

static void finish(Brain *brain) {
    // One move too many may come from a loop that notices the end of its input late.
    if (brain->has_kept_up && brain->pipes->unread->len > 0 && count_unread_moves(brain) > 1)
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
        if (brain->pipes->exited)
            finish(brain);
    } else if (brain->fault) {
        if (brain->phase != BRAIN_IDLE || brain->backlog.length > 0) {
            end(brain);
            brain->handlers.failed(brain->context, brain->fault, brain->why);
        }
    } else if (brain->phase == BRAIN_IDLE && brain->backlog.length > 0) {
        begin_turn(brain);
    } else if (brain->phase == BRAIN_THINKING || brain->phase == BRAIN_CLOSED_OUTPUT) {
        look_for_answer(brain);
    } else if (brain->phase == BRAIN_PROBED &&
               (brain_process_has_line(brain->process) || brain->pipes->exited)) {
        condemn_for_silence(brain, SILENCE_THINKING);
    } else if (brain->phase == BRAIN_FLUSHING &&
               (brain_process_has_line(brain->process) || brain->pipes->exited)) {
        condemn_for_silence(brain, brain_process_has_line(brain->process) ? SILENCE_UNFLUSHED
                                                                          : SILENCE_NO_ANSWER);
    }
}

static void go_on_timing(Brain *brain) {
    plan_reading(brain);
    event_active(brain->changed, 0, 0); // the reading may have found its output ended or flooded
}

static void on_deadline(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Brain *brain = context;
    if (brain->phase != BRAIN_THINKING)
        brain_process_read(brain->process);
    else if (!read_clock(brain))
        return;
    if (brain->phase == BRAIN_FINISHING)
        finish(brain);
    else if (brain_process_has_line(brain->process) ||
             brain->pipes->exited) // we were the slow ones
        event_active(brain->changed, 0, 0);
    else if (brain->phase == BRAIN_THINKING && !fair_clock_has_run_out(&brain->clock))
        go_on_timing(brain);
    else if (brain->phase == BRAIN_THINKING)
        probe(brain);
    else if (brain->phase == BRAIN_PROBED)
        judge_probe(brain);
    else if (brain->phase == BRAIN_FLUSHING)
        condemn_for_silence(brain, SILENCE_NO_ANSWER);
    else
        judge_closed_output(brain);
}

static void on_admitted(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *brain) {
    send_question(brain);
}

static void on_watch(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Brain *brain = context;
    bool is_between_turns = brain->phase == BRAIN_IDLE || brain->phase == BRAIN_AWAITING_SLOT;
    bool is_ours_to_read = brain->is_timed && (is_between_turns || brain->phase == BRAIN_THINKING);
    if (is_ours_to_read && read_clock(brain) && is_between_turns &&
        fair_clock_has_run_out(&brain->clock))
        condemn(brain, FAULT_TIMEOUT,
                g_strdup("The program used up its time between turns. The CPU time of all its "
                         "processes and threads counts, also while it is not asked."));
    check_limits(brain);
    keep_watching(brain);
    event_active(brain->changed, 0, 0); // the reading may have taken in its answer
}

Brain *brain_start(struct event_base *loop, const BrainOptions *options,
                   const BrainHandlers *handlers, void *context) {
    bool is_timed = options->move_ms > 0 || options->bank_ms > 0;
    Brain *brain = g_new(Brain, 1);
    *brain = (Brain){
        .handlers = *handlers,
        .context = context,
        .log = brain_log_new(),
        .changed = evtimer_new(loop, on_changed, brain),
        .admitted = evtimer_new(loop, on_admitted, brain),
        .deadline = evtimer_new(loop, on_deadline, brain),
        .watch = evtimer_new(loop, on_watch, brain),
        .guard = options->guard,
        .slots = options->slots,
        .answer = g_string_new(""),
        .short_lines = options->short_views ? short_lines_new() : NULL,
        .is_timed = is_timed,
        .clock = fair_clock_start(options->move_ms, options->bank_ms, g_get_monotonic_time()),
        .full_bank_us = options->bank_ms * (int64_t)1000,
        .granted_ms = is_timed ? options->bank_ms : UNTIMED_START_MS,
    };
    brain->process = brain_process_new(loop, options, brain->log, brain->changed);
    brain->pipes = brain_process_pipes(brain->process);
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
    event_free(brain->admitted);
    event_free(brain->deadline);
    event_free(brain->watch);
    g_queue_clear_full(&brain->backlog, asked_free);
    g_clear_pointer(&brain->current, asked_free);
    g_string_free(brain->answer, TRUE);
    short_lines_free(brain->short_lines);
    g_free(brain->why);
    bot_errors_free(brain->errors);
    g_free(brain);
}

void brain_ask(Brain *brain, const Question *question) {
    if (brain->phase >= BRAIN_FINISHING)
        return;
    Asked *asked = g_new(Asked, 1);
    *asked = (Asked){question->turn, question->time_ms, question->asks_for_errors,
                     g_string_sized_new(USUAL_LINE_BYTES), g_string_new("")};
    if (brain->short_lines)
        short_lines_append(brain->short_lines, question, asked->line);
    else
        question_append_line(question, asked->line);
    for (size_t i = 0; i < question->legal_count; i++)
        g_string_append(g_string_append(asked->legal, i > 0 ? ", " : ""), question->legal[i]);
    g_queue_push_tail(&brain->backlog, asked);
    brain->backlog_bytes += asked->line->len;
    if (brain->backlog_bytes + brain->pipes->unsent->len > MAX_BRAIN_BACKLOG_BYTES)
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
        brain->current && brain->phase == BRAIN_IDLE && brain_process_has_read_any(brain->process);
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
    return brain->is_machines_fault ? brain->pipes->machine_failure : NULL;
}

const BrainLog *brain_log(const Brain *brain) {
    return brain->log;
}

const BotErrors *brain_errors(const Brain *brain) {
    return brain->errors;
}

BrainTimes brain_times(const Brain *brain) {
    return brain->times;
}
