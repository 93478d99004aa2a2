#include "common/results/elo.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

enum {
    AVERAGE_RATING = 1500,
    POINTS_FOR_TENFOLD_ODDS = 400,
    MAX_NEWTON_STEPS = 500,
};

static const double SETTLED = 1e-9;

// All the games of two players.
typedef struct {
    guint first, second;
    double games, wins; // the first's
    double curvature;   // of their likelihood, at the strengths so far
} Pairing;

struct EloFit {
    size_t players;
    GArray *pairings;
    GHashTable *places; // from two players to 1 more than their index in `pairings`
};

EloFit *elo_fit_new(size_t players) {
    EloFit *fit = g_new(EloFit, 1);
    *fit =
        (EloFit){players, g_array_new(false, false, sizeof(Pairing)), g_hash_table_new(NULL, NULL)};
    return fit;
}

void elo_fit_free(EloFit *fit) {
    g_array_unref(fit->pairings);
    g_hash_table_unref(fit->places);
    g_free(fit);
}

static Pairing *pairing_at(const EloFit *fit, guint index) {
    return &g_array_index(fit->pairings, Pairing, index);
}

void elo_fit_add(EloFit *fit, int first, int second, double share) {
    Pairing added = {.first = (guint)MIN(first, second), .second = (guint)MAX(first, second)};
    void *key = GSIZE_TO_POINTER(added.first * fit->players + added.second);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(fit->places, key));
    if (!place) {
        place = g_array_append_val(fit->pairings, added)->len;
        g_hash_table_insert(fit->places, key, GUINT_TO_POINTER(place));
    }
    pairing_at(fit, place - 1)->games++;
    pairing_at(fit, place - 1)->wins += first < second ? share : 1 - share;
}

static double win_chance(double lead) {
    return 1 / (1 + exp(-lead));
}

static double dot(const double *one, const double *other, size_t count) {
    double sum = 0;
    for (size_t index = 0; index < count; index++)
        sum += one[index] * other[index];
    return sum;
}

// The slope and curvature of the log-likelihood. Each player's own curvature is that of its tie
// with a player of strength 0.
static void differentiate(EloFit *fit, const double *strengths, double *slopes,
                          double *own_curvatures) {
    for (size_t player = 0; player < fit->players; player++) {
        double chance = win_chance(strengths[player]);
        slopes[player] = 0.5 - chance;
        own_curvatures[player] = chance * (1 - chance);
    }
    for (guint index = 0; index < fit->pairings->len; index++) {
        Pairing *pairing = pairing_at(fit, index);
        double chance = win_chance(strengths[pairing->first] - strengths[pairing->second]);
        slopes[pairing->first] += pairing->wins - pairing->games * chance;
        slopes[pairing->second] -= pairing->wins - pairing->games * chance;
        pairing->curvature = pairing->games * chance * (1 - chance);
    }
}

static void multiply_by_curvature(const EloFit *fit, const double *own_curvatures,
                                  const double *vector, double *product) {
    for (size_t player = 0; player < fit->players; player++)
        product[player] = own_curvatures[player] * vector[player];
    for (guint index = 0; index < fit->pairings->len; index++) {
        const Pairing *pairing = pairing_at(fit, index);
        double pull = pairing->curvature * (vector[pairing->first] - vector[pairing->second]);
        product[pairing->first] += pull;
        product[pairing->second] -= pull;
    }
}

// Solved by conjugate gradients, which need no table of all players by all. The caller frees it.
static double *newton_step(EloFit *fit, const double *strengths) {
    size_t count = fit->players;
    g_autofree double *rest = g_new0(double, count), *own_curvatures = g_new0(double, count);
    differentiate(fit, strengths, rest, own_curvatures);
    g_autofree double *direction = g_memdup2(rest, count * sizeof *rest);
    g_autofree double *product = g_new0(double, count);
    double *step = g_new0(double, count);
    double left = dot(rest, rest, count), enough = left * 1e-4;
    for (size_t round = 0; round < 2 * count && left > enough; round++) {
        multiply_by_curvature(fit, own_curvatures, direction, product);
        double length = left / dot(direction, product, count), before = left;
        for (size_t player = 0; player < count; player++) {
            step[player] += length * direction[player];
            rest[player] -= length * product[player];
        }
        left = dot(rest, rest, count);
        for (size_t player = 0; player < count; player++)
            direction[player] = rest[player] + left / before * direction[player];
    }
    return step;
}

// False once the strengths have settled. A step cut to the logarithm of its reach always raises a
// logistic likelihood.
static bool improve(EloFit *fit, double *strengths) {
    g_autofree double *step = newton_step(fit, strengths);
    double reach = 0;
    for (size_t player = 0; player < fit->players; player++)
        reach = fmax(reach, 2 * fabs(step[player]));
    if (reach < SETTLED)
        return false;
    for (size_t player = 0; player < fit->players; player++)
        strengths[player] += step[player] * log1p(reach) / reach;
    return true;
}

double *elo_fit_solve(EloFit *fit) {
    g_autofree double *strengths = g_new0(double, fit->players);
    for (int steps = 0; steps < MAX_NEWTON_STEPS && improve(fit, strengths); steps++)
        continue;
    g_autofree bool *has_met = g_new0(bool, fit->players);
    for (guint index = 0; index < fit->pairings->len; index++)
        has_met[pairing_at(fit, index)->first] = has_met[pairing_at(fit, index)->second] = true;
    double sum = 0, rated = 0;
    for (size_t player = 0; player < fit->players; player++) {
        sum += strengths[player];
        rated += has_met[player];
    }
    double *ratings = g_new(double, fit->players);
    for (size_t player = 0; player < fit->players; player++)
        ratings[player] = has_met[player] ? AVERAGE_RATING + POINTS_FOR_TENFOLD_ODDS / G_LN10 *
                                                                 (strengths[player] - sum / rated)
                                          : NAN;
    return ratings;
}
