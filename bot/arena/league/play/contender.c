#include "bot/arena/league/play/contender.h"

#include <math.h>

#include "bot/arena/league/store/versions.h"
#include "common/base/clock.h"
#include "common/results/comparison.h"

enum {
    USE_HALF_LIFE_MS = 10 * 60 * 1000,
    FIRST_REST_MS = 2000,
    MOST_REST_DOUBLINGS = 11, // about an hour
    KEY_DIGITS = 13,          // of a digest; JavaScript can hold the number
};

Contender *contender_new(const LeagueBase *base, const Member *member, const Entrant *bot_to_beat) {
    int count = base->setup->deals * (int)base->setup->open->maps->len;
    g_autofree char *digits = member ? NULL : g_strndup(bot_to_beat->digest, KEY_DIGITS);
    Contender *contender = g_new(Contender, 1);
    *contender = (Contender){.key = member ? member->id : -1 - g_ascii_strtoll(digits, NULL, 16),
                             .member = member,
                             .bot_to_beat = bot_to_beat,
                             .game_count = count,
                             .results = g_new0(LadderResult, (size_t)count),
                             .plans = g_new0(PlannedGame, (size_t)count)};
    return contender;
}

void contender_unload_bots(Contender *contender) {
    for (LaneKind lane = 0; lane < LANE_COUNT; lane++)
        lane_unload(g_steal_pointer(&contender->loaded[lane]));
}

void contender_free(Contender *contender) {
    contender_unload_bots(contender);
    g_free(contender->results);
    g_free(contender->plans);
    g_free(contender->cannot_run);
    g_free(contender);
}

bool contender_load(Contender *contender, const LeagueBase *base, GError **error) {
    contender_unload_bots(contender);
    g_clear_pointer(&contender->cannot_run, g_free);
    contender->played = contender->failures = 0;
    contender->resting_until_ms = 0;
    contender->is_settled = false;
    contender->speed = contender_is_built_in(contender) ? SPEED_QUICK : SPEED_UNKNOWN;
    contender->urgency = 1;
    for (int game = 0; game < contender->game_count; game++) {
        contender->results[game] = (LadderResult){0};
        contender->plans[game].is_out_here = contender->plans[game].is_out_with_workers = false;
    }
    const Member *member = contender->member;
    contender->id =
        member ? versions_find(base->store, member, member->counts, &contender->verdict, error)
               : contender->key;
    bool is_read =
        contender->id && ladder_games_load(base->store, contender->id, base->setup->open,
                                           base->setup->deals, contender->results, error);
    for (int game = 0; game < contender->game_count; game++)
        contender->played += contender->results[game].rank > 0;
    contender->has_new_results = true;
    return is_read;
}

const char *contender_name(const Contender *contender) {
    return contender->member ? member_shown_name(contender->member) : contender->bot_to_beat->name;
}

bool contender_is_built_in(const Contender *contender) {
    return !contender->member && bot_kind(contender->bot_to_beat->bot) == BOT_BUILT_IN;
}

bool contender_has_figure(const Contender *contender, const LeagueSetup *setup) {
    int needed = MIN(MAX(FEWEST_TELLING_DEALS, (int)setup->open->maps->len), contender->game_count);
    if (setup->seats > 1)
        return contender->played >= needed;
    for (int game = 0; game < needed; game++)
        if (!contender->results[game].rank)
            return false;
    return true;
}

// One slow bot must not fill the machine with the games of all who meet it.
static bool is_busy(const Contender *rival) {
    return rival && !contender_is_built_in(rival) &&
           rival->games_out_as_rival >= (rival->speed == SPEED_QUICK ? 2 : 1);
}

// Games that were never played come before those whose rival has changed.
int contender_next_game(Contender *contender, const LeagueSetup *setup, bool for_workers) {
    int best = -1, best_order = INT_MAX;
    bool has_any = false;
    for (int step = 0; !contender->is_settled && step < contender->game_count; step++) {
        int game = for_workers ? contender->game_count - 1 - step : step;
        const PlannedGame *plan = &contender->plans[game];
        const LadderResult *result = &contender->results[game];
        if ((setup->seats > 1 && !plan->rival) ||
            (result->rank && result->rival == (plan->rival ? plan->rival->id : 0)))
            continue;
        has_any = true;
        if (plan->is_out_here || (for_workers ? plan->is_out_with_workers : is_busy(plan->rival)))
            continue;
        int order = 2 * (plan->rival ? (int)plan->rival->speed : 0) + (result->rank > 0);
        if (order == 0)
            return game;
        if (order < best_order) {
            best = game;
            best_order = order;
        }
    }
    contender->is_settled = !has_any;
    return best;
}

double contender_used_ms(const Contender *contender, int64_t now_ms) {
    return contender->used_ms * exp2((double)(contender->used_at_ms - now_ms) / USE_HALF_LIFE_MS);
}

void contender_charge(Contender *contender, Contender *rival, int64_t game_ms) {
    bool is_slow = game_ms > SLOW_GAME_MS;
    bool blames_rival = is_slow && rival && !contender_is_built_in(rival) &&
                        (contender_is_built_in(contender) ||
                         (contender->speed == SPEED_QUICK && rival->speed != SPEED_QUICK));
    Contender *payer = blames_rival ? rival : contender;
    int64_t now_ms = clock_now_ms();
    payer->used_ms = contender_used_ms(payer, now_ms) + (double)game_ms;
    payer->used_at_ms = now_ms;
    if (!contender_is_built_in(payer))
        payer->speed = is_slow ? SPEED_SLOW : SPEED_QUICK;
    if (rival && !is_slow)
        rival->speed = SPEED_QUICK;
}

void contender_rest(Contender *contender) {
    contender->resting_until_ms =
        clock_now_ms() + (FIRST_REST_MS << MIN(contender->failures, MOST_REST_DOUBLINGS));
    contender->failures++;
}
