// Ratings on the Elo scale, fitted to all results at once with the Bradley-Terry model.
#pragma once

#include <stddef.h>

typedef struct EloFit EloFit;

EloFit *elo_fit_new(size_t players);
void elo_fit_free(EloFit *fit);

// `share` is the first player's: 1, 0.5 or 0.
void elo_fit_add(EloFit *fit, int first, int second, double share);

// A rating for each player, 1500 on average, or NAN for one who has met nobody; the caller frees
// the array. Everyone is also given one tie with the same imagined player, which keeps the rating
// of one who won or lost every game finite.
double *elo_fit_solve(EloFit *fit);
