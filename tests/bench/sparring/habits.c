// Partners with a habit, who make no attempt to predict.
#include <string.h>

#include "tests/bench/sparring/sparring.h"

// A script is any text; a character stands for its code modulo three, so "0" is rock.
Move style_script(Bout *bout) {
    const char *script = bout->partner->script;
    return script[(size_t)bout->played % strlen(script)] % RPS_THROWS;
}

Move style_script_sample(Bout *bout) {
    const char *script = bout->partner->script;
    return script[random_below(&bout->dice, (int)strlen(script))] % RPS_THROWS;
}

// Uses every run of `order` + 1 throws about once in each stretch of `window` rounds.
Move style_de_bruijn(Bout *bout) {
    double tally[RPS_THROWS];
    int window = bout->played % bout->partner->window + 1;
    bout_tally(bout, OWN, bout->partner->order, OWN, window, 0, tally);
    for (Move move = 0; move < RPS_THROWS; move++)
        tally[move] = -tally[move];
    return (bout_reply(bout, tally, BEAT_LIKELIEST) + 2) % RPS_THROWS;
}

Move style_switcher(Bout *bout) {
    int step = bout_chance(bout, bout->partner->rate) ? 1 + random_below(&bout->dice, 2) : 0;
    return (bout_past(bout, OWN, 1) + step) % RPS_THROWS;
}

// Keeps its own counts level.
Move style_level(Bout *bout) {
    double tally[RPS_THROWS];
    bout_tally(bout, OWN, 0, OWN, bout->partner->window, 0, tally);
    for (Move move = 0; move < RPS_THROWS; move++)
        tally[move] = -tally[move];
    return (bout_reply(bout, tally, BEAT_LIKELIEST) + 2) % RPS_THROWS;
}

// Random, but every `order`th throw follows from the one before and the round's number.
Move style_skip(Bout *bout) {
    if ((bout->played + 1) % bout->partner->order != 0)
        return bout_any(bout);
    return (bout_past(bout, OWN, 1) + bout->played) % RPS_THROWS;
}

static Move geared(const Bout *bout) {
    const Partner *partner = bout->partner;
    return (partner->own_factor * bout_past(bout, OWN, 1) +
            partner->other_factor * bout_past(bout, OTHER, 1) + bout->gear) %
           RPS_THROWS;
}

Move style_drift(Bout *bout) {
    if (bout_chance(bout, bout->partner->rate))
        bout->gear++;
    return geared(bout);
}

// Changes gear after `order` more losses than wins.
Move style_sore_loser(Bout *bout) {
    double *high_water = &bout->weights[0];
    *high_water = MAX(*high_water, bout->lead);
    if (bout->lead <= *high_water - bout->partner->order) {
        *high_water = bout->lead;
        bout->gear++;
    }
    return geared(bout);
}

Move style_echo(Bout *bout) {
    const Partner *partner = bout->partner;
    return (bout_past(bout, partner->stream, partner->order) + partner->shift) % RPS_THROWS;
}

// Follows a random table from the last round to a throw, and now and then draws a new one.
Move style_moody(Bout *bout) {
    if (bout->played == 0 || bout_chance(bout, bout->partner->rate))
        for (int symbol = 0; symbol < RPS_THROWS * RPS_THROWS; symbol++)
            bout->guesses[symbol] = bout_any(bout);
    return bout->guesses[bout_past(bout, bout->partner->stream, 1)];
}

// A person growing bored: spells of repeating, cycling, and reacting to wins and losses.
Move style_person(Bout *bout) {
    static const char *const steps_after_loss_tie_win[] = {"000", "111", "222", "222", "111",
                                                           "210", "120", "110", "???", "???"};
    if (bout->played == 0 || bout_chance(bout, bout->partner->rate))
        bout->gear = random_below(&bout->dice, G_N_ELEMENTS(steps_after_loss_tie_win));
    Move own = bout_past(bout, OWN, 1);
    char step =
        steps_after_loss_tie_win[bout->gear][1 + rps_payoff(own, bout_past(bout, OTHER, 1))];
    return (own + (step == '?' ? 1 + random_below(&bout->dice, 2) : step - '0')) % RPS_THROWS;
}

// A person trying to be random, whose fingers fall into phrases that they have played before.
Move style_phrases(Bout *bout) {
    if (bout->played > 0 && bout_chance(bout, 0.5)) {
        double tally[RPS_THROWS];
        bout_tally(bout, OWN, bout->partner->order, OWN, 0, bout->partner->fade, tally);
        return (bout_reply(bout, tally, BEAT_A_SAMPLE) + 2) % RPS_THROWS;
    }
    return style_person(bout);
}

// A person with a few favourite figures, such as "twice each, going up", who plays one for a spell
// and between spells tries to be random, with a bias to some steps after others.
Move style_figures(Bout *bout) {
    enum {
        FIGURES = 5,
        LONGEST_FIGURE = 4
    };
    if (bout->played == 0) {
        for (int index = 0; index < FIGURES * LONGEST_FIGURE; index++)
            bout->guesses[index] = bout_any(bout);
        for (int index = 0; index < RPS_THROWS * RPS_THROWS; index++)
            bout->weights[index] = 0.4 + random_unit(&bout->dice);
    }
    if (bout_chance(bout, bout->partner->rate))
        bout->gear = random_below(&bout->dice, 2 * FIGURES);
    Move own = bout_past(bout, OWN, 1);
    if (bout->gear < FIGURES) {
        int place = bout->played % MAX(bout->gear, 1);
        return (own + bout->guesses[bout->gear * LONGEST_FIGURE + place]) % RPS_THROWS;
    }
    int last_step = (own - bout_past(bout, OWN, 2) + RPS_THROWS) % RPS_THROWS;
    return (own + bout_reply(bout, &bout->weights[last_step * RPS_THROWS], BEAT_A_SAMPLE)) %
           RPS_THROWS;
}
