// `champion`: of the moves that are safe, the one that begins the best grazing tour.
#include "bot/strategies/sheep/strategies.h"

#include <string.h>

#include "bot/strategies/sheep/rival_planner.h"

enum {
    WORK_PER_TICK = 40000, // in animals moved; a plan that lasts saves it up for the next
    MAX_PLAN_AGE = 4,
    IDLE_WORK = 8000, // with no grass left
    CHECKED_TICKS = 12,
};

typedef struct {
    Situation situation;
    Forecast forecast;
    RivalPlanner planner;
    Plan plan;
    int plan_age;
    int expected_cell;
    uint32_t expected_tick;
} Champion;

static void *start(const Question *first, int parameter G_GNUC_UNUSED) {
    Champion *champion = g_new0(Champion, 1);
    champion->forecast.salt = scramble(first->seed);
    return champion;
}

static void free_champion(void *memory) {
    Champion *champion = memory;
    forecast_clear(&champion->forecast);
    situation_clear(&champion->situation);
    g_free(champion);
}

// Whether the plan is fresh, and still safe with the wolves where they really went.
static bool plan_holds(Champion *champion, const Future *present) {
    const Plan *plan = &champion->plan;
    if (plan->length == 0 || champion->plan_age >= MAX_PLAN_AGE ||
        !(champion->forecast.safety.moves & MOVE_BIT(plan->moves[0])))
        return false;
    g_autofree Future *future = g_memdup2(present, champion->forecast.future_bytes);
    for (int ahead = 0; ahead < MIN(plan->length, CHECKED_TICKS); ahead++) {
        int move = plan->moves[ahead];
        if (!(forecast_move_others(&champion->forecast, future, ahead) & MOVE_BIT(move)))
            return false;
        future->animals.sheep[0] += (uint16_t)champion->situation.terrain->field.offset[move];
    }
    return true;
}

static void make_plan(Champion *champion, const Future *present) {
    int work = WORK_PER_TICK * CLAMP(champion->plan_age, 1, MAX_PLAN_AGE);
    BeamShape shape = beam_shape(&champion->forecast, MAX_PLAN_TICKS,
                                 champion->situation.grass_count > 0 ? work : IDLE_WORK);
    champion->plan = tour_search(&champion->forecast, present, shape, &champion->plan);
    champion->plan_age = 0;
}

static const char *choose(void *memory, const Question *question, Random *dice) {
    if (situation_is_paused(question))
        return sheep_move_name(SHEEP_STAY);
    Champion *champion = memory;
    Situation *situation = &champion->situation;
    Plan *plan = &champion->plan;
    bool is_new = situation_read(situation, question);
    if (is_new)
        forecast_clear(&champion->forecast);
    // As a hint, or when late for a paced tick, its last answer was not the move made.
    if (is_new || situation->tick != champion->expected_tick ||
        situation->animals.sheep[0] != champion->expected_cell) {
        plan->length = 0;
        champion->plan_age = MAX_PLAN_AGE;
    }

    g_autofree Future *present =
        forecast_begin(&champion->forecast, situation, safety_assess(situation));
    if (situation->sheep_count > 1 && situation->grass_count > 0)
        *plan = rival_planner_plan(&champion->planner, &champion->forecast, present, plan, dice);
    else if (!plan_holds(champion, present))
        make_plan(champion, present);

    int move = plan->moves[0];
    memmove(plan->moves, plan->moves + 1, (size_t)--plan->length);
    champion->plan_age++;
    champion->expected_tick = situation->tick + 1;
    champion->expected_cell = situation->animals.sheep[0] + situation->terrain->field.offset[move];
    return sheep_move_name(move);
}

const Strategy sheep_champion = {
    .name = "champion",
    .help = "plans a grazing tour among the moves that it can prove safe",
    .start = start,
    .free = free_champion,
    .choose = choose,
};
