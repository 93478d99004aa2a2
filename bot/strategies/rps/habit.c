#include "bot/strategies/rps/habit.h"

#include <math.h>

// The chance that dice show any habit at all. It is shared out among all that are tried.
static const double FALSE_ALARM_RATE = 0.04;

typedef enum {
    ALWAYS,
    AFTER_OUTCOME,
    AFTER_OWN_THROW,
    AFTER_THEIR_THROW,
    AFTER_OWN_STEP,
    AFTER_TWO_OWN_THROWS,
} Cue;

// What an answer is counted from: 0 is that throw, 1 what beats it, and 2 what it beats.
typedef enum {
    FROM_ROCK,
    FROM_OWN_LAST,
    FROM_THEIR_LAST,
} Origin;

enum {
    MAX_SITUATIONS = RPS_THROWS * RPS_THROWS
};

// The simplest come first, and win a tie.
static const struct {
    Cue cue;
    Origin origin;
    int rounds_before, situations;
} families[] = {
    {ALWAYS, FROM_ROCK, 0, 1},
    {ALWAYS, FROM_OWN_LAST, 1, 1},
    {ALWAYS, FROM_THEIR_LAST, 1, 1},
    {AFTER_OUTCOME, FROM_OWN_LAST, 1, RPS_THROWS},
    {AFTER_OWN_THROW, FROM_ROCK, 1, RPS_THROWS},
    {AFTER_THEIR_THROW, FROM_ROCK, 1, RPS_THROWS},
    {AFTER_OWN_STEP, FROM_OWN_LAST, 2, RPS_THROWS},
    {AFTER_TWO_OWN_THROWS, FROM_ROCK, 2, MAX_SITUATIONS},
};

static const char *const answers[][RPS_THROWS] = {
    [FROM_ROCK] = {"threw rock", "threw paper", "threw scissors"},
    [FROM_OWN_LAST] = {"repeated your throw", "threw what beats your own last throw",
                       "threw what loses to your own last throw"},
    [FROM_THEIR_LAST] = {"copied your opponent's last throw",
                         "threw what beats your opponent's last throw",
                         "threw what loses to your opponent's last throw"},
};

static int steps_between(Move from, Move to) {
    return (to - from + RPS_THROWS) % RPS_THROWS;
}

static int situation_of(int family, const RpsRound *now) {
    switch (families[family].cue) {
    case AFTER_OUTCOME:
        return 1 + rps_payoff(now[-1].mine, now[-1].theirs);
    case AFTER_OWN_THROW:
        return now[-1].mine;
    case AFTER_THEIR_THROW:
        return now[-1].theirs;
    case AFTER_OWN_STEP:
        return steps_between(now[-2].mine, now[-1].mine);
    case AFTER_TWO_OWN_THROWS:
        return now[-2].mine * RPS_THROWS + now[-1].mine;
    default:
        return 0;
    }
}

static Move origin_of(int family, const RpsRound *now) {
    Origin origin = families[family].origin;
    return origin == FROM_ROCK ? RPS_ROCK : origin == FROM_OWN_LAST ? now[-1].mine : now[-1].theirs;
}

// The logarithm of the chance that dice give one answer this often or more; times > of / 3.
static double log_chance(int times, int of) {
    double tail = 1, term = 1;
    for (int more = times; more < of && term > 1e-12; more++) {
        term *= (of - more) / (2.0 * (more + 1));
        tail += term;
    }
    return lgamma(of + 1) - lgamma(times + 1) - lgamma(of - times + 1) + (of - times) * log(2) -
           of * log(3) + log(tail);
}

bool habit_find(const RpsRound *rounds, int count, Habit *habit) {
    double least = 0;
    int tried = 0;
    for (int family = 0; family < (int)G_N_ELEMENTS(families); family++) {
        int counts[MAX_SITUATIONS][RPS_THROWS] = {0};
        for (int round = families[family].rounds_before; round < count; round++) {
            const RpsRound *now = &rounds[round];
            counts[situation_of(family, now)][steps_between(origin_of(family, now), now->mine)]++;
        }
        for (int situation = 0; situation < families[family].situations; situation++) {
            const int *times = counts[situation];
            int of = times[0] + times[1] + times[2];
            for (int answer = 0; answer < RPS_THROWS; answer++, tried++) {
                double chance = times[answer] * RPS_THROWS > of ? log_chance(times[answer], of) : 0;
                if (chance < least) {
                    least = chance;
                    *habit = (Habit){family, situation, answer, times[answer], of};
                }
            }
        }
    }
    return least < log(FALSE_ALARM_RATE / tried);
}

Move habit_throw(const Habit *habit, const RpsRound *rounds, int round) {
    if (round < families[habit->family].rounds_before ||
        situation_of(habit->family, &rounds[round]) != habit->situation)
        return MOVE_REFUSED;
    return (origin_of(habit->family, &rounds[round]) + habit->answer) % RPS_THROWS;
}

char *habit_describe(const Habit *habit) {
    static const char *const outcomes[] = {"a loss", "a tie", "a win"};
    static const char *const steps[] = {"repeating a throw",
                                        "changing to what beats your own throw",
                                        "changing to what loses to your own throw"};
    const char *answer = answers[families[habit->family].origin][habit->answer];
    int situation = habit->situation;
    switch (families[habit->family].cue) {
    case AFTER_OUTCOME:
        return g_strdup_printf("After %s you %s", outcomes[situation], answer);
    case AFTER_OWN_THROW:
        return g_strdup_printf("After your own %s you %s", rps_throw_text(situation), answer);
    case AFTER_THEIR_THROW:
        return g_strdup_printf("After your opponent's %s you %s", rps_throw_text(situation),
                               answer);
    case AFTER_OWN_STEP:
        return g_strdup_printf("After %s, you next %s", steps[situation], answer);
    case AFTER_TWO_OWN_THROWS:
        return g_strdup_printf("After throwing %s and then %s, you %s",
                               rps_throw_text(situation / RPS_THROWS),
                               rps_throw_text(situation % RPS_THROWS), answer);
    default:
        return g_strdup_printf("You %s", answer);
    }
}
