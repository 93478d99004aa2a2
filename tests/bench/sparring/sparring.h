// Sparring partners for the rps champion, of the kinds that RoShamBo competitions attract.
// They share no code with it. "Own" is the partner and "other" is its opponent.
#pragma once

#include "common/games/rps/rules.h"

enum {
    SPARRING_MAX_ROUNDS = 1000,
    MAX_ORDER = 8,
    MAX_GUESSES = 256,
    MAX_JUDGES = 24,
};

typedef enum {
    OTHER,
    OWN,
    BOTH,
    STREAMS,
} Stream;

// How a tally of the opponent's throws becomes a move.
typedef enum {
    BEAT_LIKELIEST,
    BEST_ON_AVERAGE,
    BEAT_A_SAMPLE,
} Reply;

typedef struct Bout Bout;

// Each style reads only some of the knobs.
typedef struct {
    const char *name;
    Move (*style)(Bout *bout);
    const char *script;
    Stream stream;
    Reply reply;
    int order, window;
    int ties; // 1 gives a tie to the last move, -1 to the first, and 0 to the dice
    int own_factor, other_factor, shift;
    double rate;   // of a change
    double fade;   // the share of a count or score that is lost each time
    double noise;  // the share of moves made at random
    int bail_out;  // plays at random while this far behind
    bool held_out; // the champion's constants were not fitted to it
} Partner;

struct Bout {
    const Partner *partner;
    Random dice;
    int played, lead;
    uint8_t history[STREAMS][SPARRING_MAX_ROUNDS];
    // For each earlier round, how many rounds before it agree with those before the present one.
    uint8_t agreement[STREAMS][SPARRING_MAX_ROUNDS + 1];
    // The styles' own memory.
    int gear;
    double weights[MAX_GUESSES];
    Move guesses[MAX_GUESSES], verdicts[MAX_JUDGES];
    double verdict_scores[MAX_JUDGES];
    int16_t totals[SPARRING_MAX_ROUNDS + 1][MAX_GUESSES];
};

// Ends with an entry whose name is NULL.
extern const Partner sparring_partners[];

// The caller frees it with g_free.
Bout *bout_new(const Partner *partner, uint64_t seed);
Move bout_choose(Bout *bout);
void bout_observe(Bout *bout, Move own, Move other);

// For the styles.
Move bout_any(Bout *bout);
bool bout_chance(Bout *bout, double probability);
// The symbol `back` rounds ago, or 0 before the match began.
int bout_past(const Bout *bout, Stream stream, int back);
// Adds up the `target` throws that followed the stream's last `order` symbols within `window`
// rounds (0 for all), and returns their weight.
double bout_tally(const Bout *bout, Stream stream, int order, Stream target, int window,
                  double fade, double tally[RPS_THROWS]);
// The round that followed the latest longest repeat within `window` rounds (0 for all), or -1.
int bout_longest_repeat(const Bout *bout, Stream stream, int window, int longest);
Move bout_reply(Bout *bout, const double tally[RPS_THROWS], Reply reply);

typedef Move Style(Bout *bout);
Style style_script, style_script_sample, style_de_bruijn, style_switcher, style_level, style_skip,
    style_drift, style_sore_loser, style_echo, style_moody, style_person, style_phrases,
    style_figures;
Style style_markov, style_least_seen, style_steps, style_back_off, style_vote, style_surest,
    style_repeat, style_activation, style_perceptron;
Style style_portfolio, style_second_guesser, style_deep_guesser, style_fickle, style_hedge;
