#include "bot/strategies/sheep/safety/safety.h"

#include "bot/strategies/sheep/safety/escape.h"

// Judges by each wolf as if it were alone. Returns whether the moves kept last to the end.
static bool assess_singly(Situation *situation, WolfMode mode, Safety *safety) {
    int sheep = situation->animals.sheep[0];
    *safety =
        (Safety){situation->terrain->open[sheep], 0, situation_capture_times(situation, mode)};
    int ticks[SHEEP_MOVES] = {0};
    for (MoveSet moves = safety->moves; moves;) {
        int move = take_move(&moves);
        ticks[move] = situation->ticks_left;
        for (int i = 0; i < situation->wolf_count; i++) {
            Threat threat =
                situation_threat(situation, &situation->animals, i, situation->second_half);
            int caught_on = capture_times_after(safety->captures, threat, sheep, move);
            ticks[move] = MIN(ticks[move], caught_on - 1);
        }
    }
    safety->ticks = keep_highest(&safety->moves, ticks);
    return safety->ticks == situation->ticks_left;
}

Safety safety_assess(Situation *situation) {
    Safety safety = {situation->terrain->open[situation->animals.sheep[0]], situation->ticks_left,
                     NULL};
    if (situation->wolf_count == 0)
        return safety;
    assess_singly(situation, WOLF_CHASES, &safety);
    Safety wary;
    if (situation->sheep_count > 1 && assess_singly(situation, WOLF_ROAMS, &wary))
        safety = wary;
    if (situation->wolf_count > 1)
        safety.moves = escape_moves(situation, safety);
    return safety;
}
