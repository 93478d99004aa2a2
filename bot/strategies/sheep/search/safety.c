#include "bot/strategies/sheep/search/safety.h"

#include "bot/strategies/sheep/search/escape.h"

// Judges by each wolf as if it were alone. Returns whether the moves kept last to the end.
static bool judge_singly(Scene *scene, WolfHabit habit, Safety *safety) {
    int sheep = scene->animals.sheep[0];
    *safety = (Safety){scene->terrain->open[sheep], 0, scene_capture_table(scene, habit)};
    int ticks[SHEEP_MOVES] = {0};
    for (MoveSet moves = safety->moves; moves;) {
        int move = take_move(&moves);
        ticks[move] = scene->ticks_left;
        for (int i = 0; i < scene->wolf_count; i++) {
            Threat threat = scene_threat(scene, &scene->animals, i, scene->second_half);
            int caught_on = capture_table_caught_on(safety->captures, threat, sheep, move);
            ticks[move] = MIN(ticks[move], caught_on - 1);
        }
    }
    safety->ticks = keep_highest(&safety->moves, ticks);
    return safety->ticks == scene->ticks_left;
}

Safety safety_judge(Scene *scene) {
    Safety safety = {scene->terrain->open[scene->animals.sheep[0]], scene->ticks_left, NULL};
    if (scene->wolf_count == 0)
        return safety;
    judge_singly(scene, WOLF_CHASES, &safety);
    Safety wary;
    if (scene->sheep_count > 1 && judge_singly(scene, WOLF_ROAMS, &wary))
        safety = wary;
    if (scene->wolf_count > 1)
        safety.moves = escape_moves(scene, safety.captures, safety.moves, safety.ticks);
    return safety;
}
