#include "client/games/rps/view.h"

#include "common/games/rps/rules.h"

int rps_view_payoff(const Parlor__RpsRound *round) {
    Move mine = rps_throw_from_text(round->mine), theirs = rps_throw_from_text(round->theirs);
    return mine < 0 || theirs < 0 ? 0 : rps_payoff(mine, theirs);
}

char *rps_view_round(const MatchModel *match, int seat, const Parlor__RpsRound *round) {
    const char *me = match->names[seat], *them = match->names[1 - seat];
    int payoff = rps_view_payoff(round);
    return g_strdup_printf("%s: %s. %s: %s -> %s%s", me, round->mine, them, round->theirs,
                           payoff == 0 ? "tie" : (payoff > 0 ? me : them), payoff ? " wins" : "");
}
