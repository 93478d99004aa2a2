#include "tests/bench/sparring/sparring.h"

static const char prose[] =
    "A room full of people sat down to play, and each had brought a program that was sure to win. "
    "The first one counted what the others threw, and the second one counted on being counted. "
    "The third had read about the first two, and threw whatever they would least expect, which "
    "the fourth expected. By the end of the evening the only one that had not lost was the one "
    "that threw dice, and it had not won either. Its author said that this was the whole point of "
    "the game; the others said that it was the whole point of staying at home. They agreed to meet "
    "again in a year, with longer memories and shorter tempers, and to let the dice keep the "
    "score. Nobody asked the scissors what they thought about it, and the paper, as usual, covered "
    "the story. When the year had passed, there were twice as many chairs in the room, and the "
    "programs had learned to hide what they knew until the last hundred rounds, to give up when "
    "they were behind, and to suspect any opponent that seemed too easy to beat.";

#define AVERAGE .reply = BEST_ON_AVERAGE
#define SAMPLE .reply = BEAT_A_SAMPLE
#define HELD_OUT .held_out = true

const Partner sparring_partners[] = {
    {"dice", style_script_sample, .script = "012"},
    {"rock", style_script, .script = "0"},
    {"cycle", style_script, .script = "012"},
    {"biased", style_script_sample, .script = "01222"},
    {"prose", style_script, .script = prose},
    {"de-bruijn-4", style_de_bruijn, .order = 3, .window = 81},
    {"never-repeats", style_switcher, .rate = 1},
    {"seldom-repeats", style_switcher, .rate = 0.85},
    {"level", style_level, .noise = 0.3},
    {"two-step", style_skip, .order = 2},
    {"drift-other", style_drift, .other_factor = 1, .rate = 0.05, .noise = 0.45},
    {"drift-sum", style_drift, .own_factor = 1, .other_factor = 1, .rate = 0.04, .noise = 0.5},
    {"sore-sum", style_sore_loser, .own_factor = 1, .other_factor = 1, .order = 5, .noise = 0.3},
    {"beat-last", style_echo, .order = 1, .shift = 1},
    {"moody", style_moody, .stream = OWN, .rate = 0.02, .noise = 0.3},
    {"person", style_person, .rate = 0.06, .noise = 0.35},
    {"restless-person", style_person, .rate = 0.15, .noise = 0.3},
    {"phrasing-person", style_phrases, .order = 3, .fade = 0.1, .rate = 0.15, .noise = 0.2},
    {"figuring-person", style_figures, .rate = 0.12, .noise = 0.15},
    {"frequency", style_markov, .ties = 1, .order = 0},
    {"least-seen", style_least_seen, .ties = 1, .order = 0},
    {"steps", style_steps, AVERAGE, .bail_out = 40},
    {"markov-2", style_markov, .ties = -1, .order = 2},
    {"markov-own-1", style_markov, .stream = OWN, .order = 1, AVERAGE, .noise = 0.2},
    {"markov-both-1", style_markov, .stream = BOTH, .order = 1, .fade = 0.05},
    {"markov-both-2", style_markov, .stream = BOTH, .order = 2, AVERAGE, .noise = 0.1},
    {"markov-sample", style_markov, .order = 1, .fade = 0.2, SAMPLE},
    {"markov-window", style_markov, .ties = 1, .order = 1, .window = 40, AVERAGE},
    {"back-off-5", style_back_off, .order = 5, .shift = 2, AVERAGE},
    {"back-off-both", style_back_off, .ties = -1, .stream = BOTH, .order = 3, .shift = 1},
    {"vote", style_vote, .order = 5, .rate = 1.5},
    {"vote-all", style_vote, .stream = BOTH, .order = 3, .rate = 1, .fade = 0.03, AVERAGE},
    {"surest", style_surest, .ties = -1, .stream = BOTH, .order = 4, .rate = 1, AVERAGE},
    {"significant", style_surest, .stream = BOTH, .order = 2, .rate = 0.5, .fade = 0.02},
    {"repeat", style_repeat, .order = 12},
    {"repeat-both", style_repeat, .stream = BOTH, .order = 30, .window = 300, .noise = 0.1},
    {"activation", style_activation, .order = 2, .rate = 0.5},
    {"perceptron", style_perceptron, .stream = BOTH, .order = 3, .fade = 0.01},
    {"portfolio", style_portfolio, .ties = 1, .order = 1, .window = 50},
    {"portfolio-deep", style_portfolio, .stream = BOTH, .order = 3, .window = 200},
    {"second-guesser", style_second_guesser, .ties = -1, .order = 6},
    {"deep-guesser", style_deep_guesser, .order = 3, AVERAGE},
    {"fickle", style_fickle, .order = 1, .fade = 0.1},
    {"hedge", style_hedge, .stream = BOTH, .order = 3, .fade = 0.02, .rate = 0.4, SAMPLE},

    {"long-cycle", style_script, .script = "00121022110201221", HELD_OUT},
    {"noisy-cycle", style_script, .script = "0021120", .noise = 0.4, HELD_OUT},
    {"slight-bias", style_script_sample, .script = "0000111222", HELD_OUT},
    {"de-bruijn-5", style_de_bruijn, .order = 4, .window = 243, HELD_OUT},
    {"level-window", style_level, .window = 12, .noise = 0.2, HELD_OUT},
    {"three-step", style_skip, .order = 3, HELD_OUT},
    {"drift-bias", style_drift, .rate = 0.01, .noise = 0.6, HELD_OUT},
    {"sore-gap", style_sore_loser, .own_factor = 2, .other_factor = 1, .order = 8, .noise = 0.4,
     HELD_OUT},
    {"echo-3", style_echo, .order = 3, .noise = 0.2, HELD_OUT},
    {"moody-both", style_moody, .stream = BOTH, .rate = 0.005, .noise = 0.2, HELD_OUT},
    {"steady-person", style_person, .rate = 0.02, .noise = 0.5, HELD_OUT},
    {"recent-frequency", style_markov, .ties = -1, .window = 20, .noise = 0.1, HELD_OUT},
    {"least-seen-1", style_least_seen, .ties = -1, .order = 1, .bail_out = 100, HELD_OUT},
    {"steps-own", style_steps, .stream = OWN, .fade = 0.04, HELD_OUT},
    {"markov-3", style_markov, .order = 3, .fade = 0.1, AVERAGE, HELD_OUT},
    {"markov-both-sample", style_markov, .stream = BOTH, .order = 2, SAMPLE, HELD_OUT},
    {"back-off-8", style_back_off, .ties = 1, .order = 8, .window = 400, .bail_out = 60, HELD_OUT},
    {"vote-own", style_vote, .stream = OWN, .order = 4, .rate = 2, .fade = 0.1, HELD_OUT},
    {"surest-other", style_surest, .order = 6, .rate = 0.75, .noise = 0.1, HELD_OUT},
    {"repeat-own", style_repeat, .stream = OWN, .order = 4, HELD_OUT},
    {"activation-both", style_activation, .stream = BOTH, .order = 1, .rate = 1, AVERAGE, HELD_OUT},
    {"perceptron-5", style_perceptron, .order = 5, .fade = 0.05, AVERAGE, HELD_OUT},
    {"portfolio-quick", style_portfolio, .order = 2, .window = 12, HELD_OUT},
    {"wary-guesser", style_second_guesser, .order = 2, .rate = 0.02, .bail_out = 20, HELD_OUT},
    {"deeper-guesser", style_deep_guesser, .ties = 1, .order = 5, .window = 300, .rate = 0.01,
     HELD_OUT},
    {"fickle-slow", style_fickle, .stream = BOTH, .order = 3, .fade = 0.02, HELD_OUT},
    {"hedge-sharp", style_hedge, .order = 4, .fade = 0.07, .rate = 0.7, AVERAGE, HELD_OUT},
    {0},
};
