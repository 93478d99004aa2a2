#include "bot/arena/diagnosis/trial_result.h"

#include "common/base/message.h"
#include "sheep.pb-c.h"

TrialResult trial_result_of(const Job *job, const JobResult *result, int seat) {
    const Parlor__Outcome *outcome = result->outcomes[seat];
    SeatDetails details = result->details ? result->details[seat] : (SeatDetails){0};
    return (TrialResult){
        .score = outcome->score,
        .opponent_score = job->seat_count > 1 ? result->outcomes[1 - seat]->score : 0,
        .fault = fault_from_name(outcome->fault),
        .why = g_strdup(details.why ? details.why : outcome->detail),
        .log = g_strdup(details.prints ? details.prints : ""),
        .times = details.times,
        .errors = bot_errors_copy(outcome->errors),
        .record = message_copy(result->record),
    };
}

void trial_result_clear(TrialResult *result) {
    g_free(result->why);
    g_free(result->log);
    bot_errors_free(result->errors);
    g_clear_pointer(&result->record, record_free);
}

Verdict trial_result_judge(const TrialResult *result, const Bot *bot) {
    const BotErrors *errors = result->errors;
    // A program's only warning is that its moves are played on the wrong turns.
    if (result->fault || (errors && *errors->warning && bot_kind(bot) != BOT_COURSE_BRAIN))
        return VERDICT_NOT_READY;
    if (errors && errors->lost_moves > 0)
        return VERDICT_LOSES_MOVES;
    return errors && *errors->warning ? VERDICT_WARNED : VERDICT_READY;
}

static void G_GNUC_PRINTF(2, 3) tell(GStrvBuilder *story, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strv_builder_add(story, sentence);
}

static void tell_times(GStrvBuilder *story, const BrainTimes *times, const Settings *settings) {
    if (times->answers == 0)
        return;
    tell(story, "Start-up and the first move took %.0f ms.", times->first_ms);
    if (times->answers == 1)
        return;
    int move_ms = settings_number(settings, "move_ms");
    g_autofree char *slowest = g_strdup_printf("The slowest move took %.1f ms, on turn %u",
                                               times->slowest_ms, times->slowest_turn);
    if (move_ms > 0 && times->slowest_ms > move_ms)
        tell(story, "%s: too slow. Time beyond %d ms a move comes out of %d ms for the whole game.",
             slowest, move_ms, settings_number(settings, "bank_ms"));
    else if (move_ms > 0)
        tell(story, "%s; %d ms are allowed.", slowest, move_ms);
    else
        tell(story, "%s.", slowest);
}

// connect_explain.py tells it in the same words.
static void tell_ending(GStrvBuilder *story, const TrialResult *result, const Game *game,
                        int seat) {
    g_autofree char *scored = g_strdup_printf("and scored %g%s.", result->score,
                                              game->fewer_is_better ? " (fewer is better)" : "");
    if (game->view_type != &parlor__sheep_view__descriptor) {
        tell(story, "It played to the end, %s", scored);
        return;
    }
    g_autoptr(Replay) replay = replay_new(result->record, NULL);
    while (replay_step(replay, NULL))
        continue;
    g_autoptr(Scratch) scratch = scratch_new();
    const Parlor__SheepView *field = (const void *)play_view(replay_play(replay), seat, scratch);
    tell(story, "It %s tick %d of %d, %s",
         field->sheep[seat]->caught ? "was caught on" : "played to the end, survived",
         field->played, field->ticks, scored);
}

static void tell_errors(GStrvBuilder *story, const BotErrors *errors) {
    g_autofree char *lost = bot_errors_describe_lost(errors);
    g_autofree char *harmless = bot_errors_describe_harmless(errors);
    if (lost)
        g_strv_builder_add(story, lost);
    if (harmless)
        g_strv_builder_add(story, harmless);
    if (errors && *errors->warning)
        tell(story, "Warning: %s", errors->warning);
}

GStrv trial_result_tell(const TrialResult *result, const Settings *settings, int seat) {
    g_autoptr(GStrvBuilder) story = g_strv_builder_new();
    if (result->fault)
        tell(story, "Your bot is out (%s). %s", fault_name(result->fault), result->why);
    else
        tell_ending(story, result, settings_game(settings), seat);
    tell_errors(story, result->errors);
    tell_times(story, &result->times, settings);
    return g_strv_builder_end(story);
}
