#include "bot/runtime/bot_seat.h"

#include <string.h>
#include <time.h>

#include "bot/runtime/launch.h"
#include "bot/strategies/registry.h"
#include "common/base/text.h"
#include "common/net/view_memory.h"
#include "common/rules/registry.h"

enum {
    CPU_READING_AGE_US = 500
};

struct BotSeat {
    const BotSeatContext *shared;
    const Bot *bot;
    SeatSession *session;
    Question question;
    ViewMemory *last_view;
    bool stopped;
    char *why;

    // A built-in bot.
    StrategyRun run;
    bool is_timed;
    int64_t move_us, bank_us;

    // A program, or the log of one that cannot run.
    Brain *brain;
    SandboxCell *cell;
    bool running;
    int move_ms, bank_ms;
    BrainLog *problem_log;
};

static void give_up(BotSeat *seat, Fault fault, const char *why) {
    if (!seat->why)
        seat->why = text_plain(why, MAX_DETAIL_CHARACTERS);
    if (!seat->stopped)
        seat_session_forfeit(seat->session, fault, seat->why);
}

// Our CPU time. A recent reading is carried forward, as one costs more than most moves.
static int64_t recent_cpu_us(int64_t now_us) {
    static int64_t read_at_us, cpu_us;
    if (now_us - read_at_us > CPU_READING_AGE_US) {
        struct timespec used;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        cpu_us = used.tv_sec * (int64_t)G_USEC_PER_SEC + used.tv_nsec / 1000;
        read_at_us = now_us;
    }
    return cpu_us + (now_us - read_at_us);
}

static void think(BotSeat *seat, const Question *question) {
    int64_t before_us = seat->is_timed ? recent_cpu_us(g_get_monotonic_time()) : 0;
    const char *move = strategy_run_choose(&seat->run, question);
    if (seat->is_timed)
        seat->bank_us -= MAX(recent_cpu_us(g_get_monotonic_time()) - before_us - seat->move_us, 0);
    if (!move)
        give_up(seat, FAULT_CRASHED, "The server sent a view that the game cannot have made.");
    else if (seat->bank_us < 0)
        give_up(seat, FAULT_TIMEOUT, "The bot thought for longer than its clock allows.");
    else
        seat_session_move(seat->session, question->turn, move);
}

static void on_turn(void *context, const Parlor__State *state) {
    BotSeat *seat = context;
    Question *question = &seat->question;
    if (!question_take_state(question, state))
        return;
    if (seat->brain)
        brain_ask(seat->brain, question);
    else if (seat->run.choice.strategy)
        think(seat, question);
}

// While programs wait for a slot, this one's next question would only join them. So moves go to the
// server together, which wakes it once for them all.
static void on_answer(void *context, uint32_t turn, const char *move) {
    const BotSeat *seat = context;
    const ThinkingSlots *slots = seat->shared->options->slots;
    link_set_patient(seat->shared->link, slots && thinking_slots_have_line(slots));
    seat_session_move(seat->session, turn, move);
    link_set_patient(seat->shared->link, false);
}

static void on_failed(void *context, Fault fault, const char *why) {
    BotSeat *seat = context;
    give_up(seat, fault, why);
    brain_finish(seat->brain);
}

static void on_finished(void *context) {
    BotSeat *seat = context;
    seat->running = false;
    seat->shared->program_gone(seat->shared->context);
}

static int clock_setting(const BotSeat *seat, const Parlor__Table *table, const char *key) {
    for (size_t i = 0; seat->shared->options->keep_time && i < table->n_settings; i++)
        if (strcmp(table->settings[i]->key, key) == 0)
            return (int)g_ascii_strtoll(table->settings[i]->value, NULL, 10);
    return 0;
}

static void start_program(BotSeat *seat, int move_ms, int bank_ms) {
    static const BrainHandlers handlers = {on_answer, on_failed, on_finished};
    BrainOptions options = {
        .slots = seat->shared->options->slots,
        .move_ms = move_ms,
        .bank_ms = bank_ms,
        .echo_log = seat->shared->options->echo_logs,
    };
    seat->move_ms = move_ms;
    seat->bank_ms = bank_ms;
    seat->cell = launch_options(seat->bot, &options);
    seat->brain = brain_start(seat->shared->loop, &options, &handlers, seat);
    seat->question.asks_for_errors = bot_kind(seat->bot) == BOT_COURSE_BRAIN;
    seat->running = true;
}

// A bot is never asked a turn twice, so a new one takes over.
static void on_rewind(void *context) {
    BotSeat *seat = context;
    StrategyChoice choice = seat->run.choice;
    strategy_run_clear(&seat->run);
    seat->run = (StrategyRun){.choice = choice};
    if (!seat->running || seat->stopped)
        return;
    brain_free(seat->brain);
    sandbox_cell_free(seat->cell);
    start_program(seat, seat->move_ms, seat->bank_ms);
}

static void refuse_to_start(BotSeat *seat, const char *problem) {
    seat->problem_log = brain_log_new();
    brain_log_add(seat->problem_log, 1, problem, strlen(problem));
    give_up(seat, FAULT_CRASHED, problem);
}

// Only once the match is on are its settings final.
static void start(BotSeat *seat, const Parlor__Table *table) {
    const Bot *bot = seat->bot;
    question_take_settings(&seat->question, table);
    const Game *game = seat->question.game;
    // On paced ticks, being late is no fault.
    bool is_paced = game->pacing && clock_setting(seat, table, game->pacing->tick_key) > 0;
    int move_ms = is_paced ? 0 : clock_setting(seat, table, "move_ms");
    int bank_ms = is_paced ? 0 : clock_setting(seat, table, "bank_ms");
    g_autoptr(GError) error = NULL;
    if (bot_problem(bot) || !bot_plays(bot, game, &error)) {
        refuse_to_start(seat, error ? error->message : bot_problem(bot));
    } else if (bot_kind(bot) != BOT_BUILT_IN || seat->shared->options->built_ins_apart) {
        start_program(seat, move_ms, bank_ms);
    } else {
        strategy_choose(&seat->run.choice, bot_argument(bot), game, NULL);
        seat->is_timed = move_ms > 0 || bank_ms > 0;
        seat->move_us = move_ms * (int64_t)1000;
        seat->bank_us = bank_ms * (int64_t)1000;
    }
}

BotSeat *bot_seat_new(const BotSeatContext *shared, const Bot *bot, const Parlor__Table *table,
                      int number) {
    Question question;
    if (!question_take_table(&question, table, number))
        return NULL;
    BotSeat *seat = g_new(BotSeat, 1);
    *seat = (BotSeat){.shared = shared,
                      .bot = bot,
                      .session = seat_session_new(shared->link, table, number),
                      .question = question,
                      .last_view = view_memory_new(question.game->view_type)};
    seat_session_follow(seat->session, on_turn, on_rewind, seat, NULL);
    return seat;
}

void bot_seat_free(BotSeat *seat) {
    if (!seat)
        return;
    seat_session_free(seat->session);
    view_memory_free(seat->last_view);
    strategy_run_clear(&seat->run);
    brain_free(seat->brain);
    sandbox_cell_free(seat->cell);
    brain_log_free(seat->problem_log);
    g_free(seat->why);
    g_free(seat);
}

SeatSession *bot_seat_session(const BotSeat *seat) {
    return seat->session;
}

void bot_seat_take_state(BotSeat *seat, const Parlor__State *state) {
    ShortView sent = {.view = registry_unwrap_view(seat->question.game, state->view)};
    if (state->shortening_case && state->kept) {
        sent.kept_count = state->kept->n_lists;
        sent.kept = state->kept->lists;
    }
    const ProtobufCMessage *view = sent.view ? view_memory_restore(seat->last_view, sent) : NULL;
    Parlor__View wrapped = view ? registry_wrap_view(view) : (Parlor__View)PARLOR__VIEW__INIT;
    Parlor__State whole = *state;
    whole.view = &wrapped;
    whole.shortening_case = PARLOR__STATE__SHORTENING__NOT_SET;
    seat_session_take_state(seat->session, &whole);
}

void bot_seat_take_table(BotSeat *seat, const Parlor__Table *table) {
    Fault fault = fault_from_name(table->seats[seat->question.seat]->fault);
    bool started = seat->brain || seat->run.choice.strategy || seat->problem_log;
    if (fault)
        bot_seat_stop(seat, fault);
    else if (!started && table->phase == PARLOR__PHASE__PLAYING)
        start(seat, table);
}

void bot_seat_stop(BotSeat *seat, Fault fault) {
    if (seat->stopped)
        return;
    seat->stopped = true;
    if (!fault)
        g_clear_pointer(&seat->why, g_free); // it came too late to count
    if (!seat->running || seat->why)
        return;
    if (fault == FAULT_ILLEGAL)
        seat->why = brain_explain_illegal(seat->brain);
    if (fault != FAULT_TIMEOUT || !brain_time_out(seat->brain))
        brain_finish(seat->brain);
}

bool bot_seat_is_running(const BotSeat *seat) {
    return seat->running;
}

SeatReport bot_seat_report(const BotSeat *seat) {
    SeatReport report = {.bot = seat->bot, .why = seat->why, .log = seat->problem_log};
    if (seat->brain) {
        report.log = brain_log(seat->brain);
        report.times = brain_times(seat->brain);
        report.machine_failure = seat->why ? brain_machine_failure(seat->brain) : NULL;
        report.errors = brain_errors(seat->brain);
    }
    return report;
}
