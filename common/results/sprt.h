// A sequential probability ratio test of which of two bots is better. It mixes over the size of the
// difference, so it may be read after every deal and still names a winner among equals at most 5%
// of the time.
#pragma once

typedef enum {
    SPRT_UNDECIDED,
    SPRT_FIRST_IS_BETTER,
    SPRT_SECOND_IS_BETTER,
    SPRT_EVEN, // the first's share of wins is within SPRT_EVEN_PERCENT of a half
} SprtVerdict;

enum {
    SPRT_EVEN_PERCENT = 3,
    SPRT_CLAIMS = 4,
    SPRT_STAKES = 6,
};

// Plain data; all zeros is a new test.
typedef struct {
    double log_ratios[SPRT_CLAIMS][SPRT_STAKES];
} Sprt;

// Takes the first bot's share of the wins in one deal, from 0 to 1.
SprtVerdict sprt_add(Sprt *sprt, double share);
