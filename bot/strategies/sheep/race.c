#include "bot/strategies/sheep/race.h"

enum {
    RACE_TICKS = 60,
    GUESSES = 6,
    FIRST_CUT = 2, // from this many guesses on, the worst first move is dropped after each
    FINALISTS = 2,
    SEARCH_WORK = 9000, // in animals moved, for one first move and one guess
};

static void watch_rivals(Race *race, Forecast *forecast, const Future *present) {
    const Scene *scene = forecast->scene;
    bool follows = race->tick + 1 == scene->tick && race->sheep_count == scene->sheep_count;
    for (int i = 1; i < scene->sheep_count; i++) {
        for (int move = 0; move < SHEEP_MOVES && follows; move++)
            if (race->cells[i] + scene->terrain->field.offset[move] == scene->animals.sheep[i])
                habits_observe(&race->habits, race->expected[i], move);
        race->cells[i] = scene->animals.sheep[i];
        race->expected[i] = forecast_rival_moves(forecast, present, i);
    }
    race->tick = scene->tick;
    race->sheep_count = scene->sheep_count;
}

static int worst_move(MoveSet moves, const float totals[SHEEP_MOVES]) {
    int worst = take_move(&moves);
    while (moves) {
        int move = take_move(&moves);
        if (totals[move] <= totals[worst])
            worst = move;
    }
    return worst;
}

Plan race_plan(Race *race, Forecast *forecast, const Future *present, const Plan *old,
               Random *dice) {
    watch_rivals(race, forecast, present);
    MoveSet moves = forecast->safety.moves;
    Plan plans[SHEEP_MOVES];
    float totals[SHEEP_MOVES] = {0};
    BeamShape shape = beam_shape(forecast, RACE_TICKS, SEARCH_WORK);
    for (int guess = 0; guess < GUESSES; guess++) {
        forecast->salt = random_next(dice);
        forecast->habit = habits_draw(&race->habits, dice);
        for (MoveSet rest = moves; rest;) {
            int move = take_move(&rest);
            shape.first_moves = MOVE_BIT(move);
            plans[move] = beam_search(forecast, present, shape, guess > 0 ? &plans[move] : old);
            totals[move] += plans[move].worth;
        }
        if (__builtin_popcount(moves) == 1)
            break;
        if (guess + 1 >= FIRST_CUT && __builtin_popcount(moves) > FINALISTS)
            moves &= ~MOVE_BIT(worst_move(moves, totals));
    }
    while (__builtin_popcount(moves) > 1)
        moves &= ~MOVE_BIT(worst_move(moves, totals));
    return plans[take_move(&moves)];
}
