#include "bot/runtime/bot_seat.h"

#include <string.h>

#include "bot/runtime/launch.h"
#include "bot/strategies/registry.h"
#include "common/base/text.h"
#include "common/rules/registry.h"

struct BotSeat {
    const BotSeatContext *setting;
    const Bot *bot;
    int seat;
    Feed *feed;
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
    BrainLog *problem_log;
};

static void give_up(BotSeat *player, Fault fault, const char *why) {
    if (!player->why)
        player->why = text_plain(why, MAX_DETAIL_CHARACTERS);
    if (!player->stopped)
        feed_forfeit(player->feed, fault, player->why);
}

static void think(BotSeat *player, const Question *question, bool due) {
    int64_t started_us = player->is_timed ? g_get_monotonic_time() : 0;
    const char *move = strategy_run_choose(&player->run, question);
    if (player->is_timed)
        player->bank_us -= MAX(g_get_monotonic_time() - started_us - player->move_us, 0);
    if (!move)
        give_up(player, FAULT_CRASHED, "The server sent a view that the game cannot have made.");
    else if (player->bank_us < 0)
        give_up(player, FAULT_TIMEOUT, "The bot thought for longer than its clock allows.");
    else if (due)
        feed_answer(player->feed, question->turn, move);
}

static void on_question(void *context, const Question *question, bool due) {
    BotSeat *player = context;
    if (player->brain)
        brain_ask(player->brain, question);
    else if (player->run.choice.strategy)
        think(player, question, due);
}

static void on_answer(void *context, uint32_t turn, const char *move) {
    feed_answer(((BotSeat *)context)->feed, turn, move);
}

static void on_failed(void *context, Fault fault, const char *why) {
    BotSeat *player = context;
    give_up(player, fault, why);
    brain_finish(player->brain);
}

static void on_finished(void *context) {
    BotSeat *player = context;
    player->running = false;
    player->setting->program_gone(player->setting->context);
}

static int clock_setting(const BotSeat *player, const Parlor__Table *table, const char *key) {
    for (size_t i = 0; player->setting->options->keep_time && i < table->n_settings; i++)
        if (strcmp(table->settings[i]->key, key) == 0)
            return (int)g_ascii_strtoll(table->settings[i]->value, NULL, 10);
    return 0;
}

static void start_program(BotSeat *player, int move_ms, int bank_ms) {
    static const BrainHandlers handlers = {on_answer, on_failed, on_finished};
    BrainOptions options = {
        .gate = player->setting->options->gate,
        .move_ms = move_ms,
        .bank_ms = bank_ms,
        .echo_log = player->setting->options->echo_logs,
    };
    player->cell = launch_options(player->bot, &options);
    player->brain = brain_start(player->setting->loop, &options, &handlers, player);
    player->running = true;
}

static void refuse_to_start(BotSeat *player, const char *problem) {
    player->problem_log = brain_log_new();
    brain_log_add(player->problem_log, 1, problem, strlen(problem));
    give_up(player, FAULT_CRASHED, problem);
}

// Only once the match is on are its settings final.
static void start(BotSeat *player, const Parlor__Table *table) {
    const Bot *bot = player->bot;
    const Game *game = registry_find(table->game, NULL);
    bool is_paced = clock_setting(player, table, "tick_ms") > 0; // then being late is no fault
    int move_ms = is_paced ? 0 : clock_setting(player, table, "move_ms");
    int bank_ms = is_paced ? 0 : clock_setting(player, table, "bank_ms");
    g_autoptr(GError) error = NULL;
    if (bot_problem(bot) || !bot_plays(bot, game, &error)) {
        refuse_to_start(player, error ? error->message : bot_problem(bot));
    } else if (bot_kind(bot) != BOT_BUILT_IN || player->setting->options->built_ins_apart) {
        start_program(player, move_ms, bank_ms);
    } else {
        strategy_choose(&player->run.choice, bot_argument(bot), game, NULL);
        player->is_timed = move_ms > 0 || bank_ms > 0;
        player->move_us = move_ms * (int64_t)1000;
        player->bank_us = bank_ms * (int64_t)1000;
    }
}

BotSeat *bot_seat_new(const BotSeatContext *setting, const Bot *bot, const Parlor__Table *table,
                      int seat) {
    BotSeat *player = g_new(BotSeat, 1);
    *player = (BotSeat){.setting = setting, .bot = bot, .seat = seat};
    player->feed = feed_new(setting->loop, setting->link, table, seat, on_question, player);
    if (!player->feed)
        g_clear_pointer(&player, g_free);
    return player;
}

void bot_seat_free(BotSeat *player) {
    if (!player)
        return;
    feed_free(player->feed);
    strategy_run_clear(&player->run);
    brain_free(player->brain);
    sandbox_cell_free(player->cell);
    brain_log_free(player->problem_log);
    g_free(player->why);
    g_free(player);
}

Feed *bot_seat_feed(const BotSeat *player) {
    return player->feed;
}

void bot_seat_take_table(BotSeat *player, const Parlor__Table *table) {
    Fault fault = fault_from_name(table->seats[player->seat]->fault);
    bool started = player->brain || player->run.choice.strategy || player->problem_log;
    if (fault)
        bot_seat_stop(player, fault);
    else if (!started && table->phase == PARLOR__PHASE__PLAYING)
        start(player, table);
}

void bot_seat_stop(BotSeat *player, Fault fault) {
    if (player->stopped)
        return;
    player->stopped = true;
    if (!fault)
        g_clear_pointer(&player->why, g_free); // it came too late to count
    if (!player->running || player->why)
        return;
    if (fault == FAULT_ILLEGAL)
        player->why = brain_explain_illegal(player->brain);
    if (fault != FAULT_TIMEOUT || !brain_time_out(player->brain))
        brain_finish(player->brain);
}

bool bot_seat_is_running(const BotSeat *player) {
    return player->running;
}

SeatReport bot_seat_report(const BotSeat *player) {
    SeatReport report = {.bot = player->bot, .why = player->why, .log = player->problem_log};
    if (player->brain) {
        report.log = brain_log(player->brain);
        report.times = brain_times(player->brain);
    }
    return report;
}
