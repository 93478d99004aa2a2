#include "bot/strategies/sheep/rival_planner.h"

enum {
    PLANNED_TICKS = 40,
    MAX_GUESSES = 24,
    FINALISTS = 2,
    SEARCH_WORK = 6000, // in animals moved, for one first move and one guess
    PLANNING_WORK = 180000,
};

// The first moves that are still in the running.
typedef struct {
    MoveSet moves;
    int work;
    Plan plans[SHEEP_MOVES];
    float totals[SHEEP_MOVES];
} Shortlist;

static void watch_rivals(RivalPlanner *planner, Forecast *forecast, const Future *present) {
    const Situation *situation = forecast->situation;
    bool follows =
        planner->tick + 1 == situation->tick && planner->sheep_count == situation->sheep_count;
    for (int i = 1; i < situation->sheep_count; i++) {
        for (int move = 0; move < SHEEP_MOVES && follows; move++)
            if (planner->cells[i] + situation->terrain->field.offset[move] ==
                situation->animals.sheep[i])
                tie_breaks_observe(&planner->tie_breaks, planner->expected[i], move);
        planner->cells[i] = situation->animals.sheep[i];
        planner->expected[i] = forecast_rival_moves(forecast, present, i);
    }
    planner->tick = situation->tick;
    planner->sheep_count = situation->sheep_count;
}

static int count_moves(const Shortlist *shortlist) {
    return __builtin_popcount(shortlist->moves);
}

static void drop_worst_move(Shortlist *shortlist) {
    MoveSet rest = shortlist->moves;
    int worst = take_move(&rest);
    while (rest) {
        int move = take_move(&rest);
        if (shortlist->totals[move] <= shortlist->totals[worst])
            worst = move;
    }
    shortlist->moves &= ~MOVE_BIT(worst);
}

// Tries each move under the forecast's present guess. Searches that were cut short cannot be
// compared, so then it changes nothing and returns false.
static bool try_moves(Shortlist *shortlist, Forecast *forecast, const Future *present) {
    Shortlist after = *shortlist;
    BeamShape shape = beam_shape(forecast, PLANNED_TICKS, SEARCH_WORK);
    for (MoveSet rest = shortlist->moves; rest;) {
        int move = take_move(&rest);
        shape.first_moves = MOVE_BIT(move);
        after.plans[move] = tour_search(forecast, present, shape, &shortlist->plans[move]);
        if (terrain_is_overworked(forecast->situation->terrain))
            return false;
        after.totals[move] += after.plans[move].worth;
        after.work += after.plans[move].work;
    }
    *shortlist = after;
    return true;
}

Plan rival_planner_plan(RivalPlanner *planner, Forecast *forecast, const Future *present,
                        const Plan *old, Random *dice) {
    watch_rivals(planner, forecast, present);
    Shortlist shortlist = {.moves = forecast->safety.moves};
    for (int move = 0; move < SHEEP_MOVES; move++)
        shortlist.plans[move] = *old;
    int guesses = 0;
    do {
        forecast->salt = random_next(dice);
        forecast->tie_break = tie_breaks_draw(&planner->tie_breaks, dice);
        if (!try_moves(&shortlist, forecast, present))
            break;
        guesses++;
        // The work goes more and more to the moves that are hard to choose between.
        bool is_time_to_cut = guesses > MAX_GUESSES / 4 || shortlist.work > PLANNING_WORK / 4;
        if (is_time_to_cut && count_moves(&shortlist) > FINALISTS)
            drop_worst_move(&shortlist);
    } while (count_moves(&shortlist) > 1 && guesses < MAX_GUESSES &&
             shortlist.work < PLANNING_WORK);
    if (guesses == 0)
        return tour_search(forecast, present, beam_shape(forecast, PLANNED_TICKS, SEARCH_WORK),
                           old);
    while (count_moves(&shortlist) > 1)
        drop_worst_move(&shortlist);
    return shortlist.plans[take_move(&shortlist.moves)];
}
