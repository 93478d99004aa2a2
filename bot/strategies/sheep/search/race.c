#include "bot/strategies/sheep/search/race.h"

enum {
    RACE_TICKS = 40,
    MAX_GUESSES = 24,
    FINALISTS = 2,
    SEARCH_WORK = 6000, // in animals moved, for one first move and one guess
    RACE_WORK = 180000,
};

// The first moves that are still in the running.
typedef struct {
    MoveSet moves;
    int work;
    Plan plans[SHEEP_MOVES];
    float totals[SHEEP_MOVES];
} Contest;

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

static int count_moves(const Contest *contest) {
    return __builtin_popcount(contest->moves);
}

static void drop_worst_move(Contest *contest) {
    MoveSet rest = contest->moves;
    int worst = take_move(&rest);
    while (rest) {
        int move = take_move(&rest);
        if (contest->totals[move] <= contest->totals[worst])
            worst = move;
    }
    contest->moves &= ~MOVE_BIT(worst);
}

// Tries each move under the forecast's present guess. Searches that were cut short cannot be
// compared, so then it changes nothing and returns false.
static bool hold_round(Contest *contest, Forecast *forecast, const Future *present) {
    Contest after = *contest;
    BeamShape shape = beam_shape(forecast, RACE_TICKS, SEARCH_WORK);
    for (MoveSet rest = contest->moves; rest;) {
        int move = take_move(&rest);
        shape.first_moves = MOVE_BIT(move);
        after.plans[move] = beam_search(forecast, present, shape, &contest->plans[move]);
        if (terrain_is_overworked(forecast->scene->terrain))
            return false;
        after.totals[move] += after.plans[move].worth;
        after.work += after.plans[move].work;
    }
    *contest = after;
    return true;
}

Plan race_plan(Race *race, Forecast *forecast, const Future *present, const Plan *old,
               Random *dice) {
    watch_rivals(race, forecast, present);
    Contest contest = {.moves = forecast->safety.moves};
    for (int move = 0; move < SHEEP_MOVES; move++)
        contest.plans[move] = *old;
    int guesses = 0;
    do {
        forecast->salt = random_next(dice);
        forecast->habit = habits_draw(&race->habits, dice);
        if (!hold_round(&contest, forecast, present))
            break;
        guesses++;
        // The work goes more and more to the moves that are hard to choose between.
        bool is_time_to_cut = guesses > MAX_GUESSES / 4 || contest.work > RACE_WORK / 4;
        if (is_time_to_cut && count_moves(&contest) > FINALISTS)
            drop_worst_move(&contest);
    } while (count_moves(&contest) > 1 && guesses < MAX_GUESSES && contest.work < RACE_WORK);
    if (guesses == 0)
        return beam_search(forecast, present, beam_shape(forecast, RACE_TICKS, SEARCH_WORK), old);
    while (count_moves(&contest) > 1)
        drop_worst_move(&contest);
    return contest.plans[take_move(&contest.moves)];
}
