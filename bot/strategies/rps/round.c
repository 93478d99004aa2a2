#include "bot/strategies/rps/round.h"

#include "rps.pb-c.h"

bool rps_last_round(const Question *question, RpsRound *round) {
    const Parlor__RpsRound *last = ((const Parlor__RpsView *)question->view)->last;
    if (!last)
        return false;
    *round = (RpsRound){rps_throw_from_text(last->mine), rps_throw_from_text(last->theirs)};
    return round->mine != MOVE_REFUSED && round->theirs != MOVE_REFUSED;
}

Move rps_beat_commonest(const int counts[RPS_THROWS], Random *dice) {
    int most = MAX(counts[RPS_ROCK], MAX(counts[RPS_PAPER], counts[RPS_SCISSORS]));
    Move guess;
    do
        guess = random_below(dice, RPS_THROWS);
    while (counts[guess] != most);
    return rps_what_beats(guess);
}
