#include "bot/strategies/rps/strategies.h"

#include "bot/strategies/rps/round.h"
#include "rps.pb-c.h"

static bool view_is_sound(const Question *question) {
    RpsRound round;
    return !((const Parlor__RpsView *)question->view)->last || rps_last_round(question, &round);
}

static const Strategy *const strategies[] = {
    &rps_sequential, &rps_most_common, &rps_historian, &rps_casual, &rps_champion, NULL,
};

const StrategySet rps_strategies = {strategies, view_is_sound};
