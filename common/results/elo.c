#include "common/results/elo.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

enum {
    AVERAGE_RATING = 1500,
    POINTS_FOR_TENFOLD_ODDS = 400,
    MAX_SWEEPS = 1000,
};

static const double SETTLED = 1e-7;

typedef struct {
    int rival;
    float share;
} Meeting;

struct EloFit {
    size_t players;
    GArray **meetings; // by player
};

EloFit *elo_fit_new(size_t players) {
    EloFit *fit = g_new(EloFit, 1);
    *fit = (EloFit){players, g_new(GArray *, players)};
    for (size_t player = 0; player < players; player++)
        fit->meetings[player] = g_array_new(false, false, sizeof(Meeting));
    return fit;
}

void elo_fit_free(EloFit *fit) {
    for (size_t player = 0; player < fit->players; player++)
        g_array_unref(fit->meetings[player]);
    g_free(fit->meetings);
    g_free(fit);
}

void elo_fit_add(EloFit *fit, int first, int second, double share) {
    g_array_append_vals(fit->meetings[first], &(Meeting){second, (float)share}, 1);
    g_array_append_vals(fit->meetings[second], &(Meeting){first, (float)(1 - share)}, 1);
}

// Newman's form of the fixed-point equation, which settles in far fewer sweeps than Zermelo's.
static double next_strength(const GArray *meetings, const double *strengths, double own) {
    double gained = 0.5 / (own + 1), lost = gained; // the tie with a player of strength 1
    for (guint index = 0; index < meetings->len; index++) {
        Meeting meeting = g_array_index(meetings, Meeting, index);
        double rival = strengths[meeting.rival];
        gained += meeting.share * rival / (own + rival);
        lost += (1 - meeting.share) / (own + rival);
    }
    return gained / lost;
}

static double geometric_mean(const double *values, size_t count) {
    double sum = 0;
    for (size_t index = 0; index < count; index++)
        sum += log(values[index]);
    return exp(sum / (double)count);
}

// Returns the largest change. The scale is fixed afresh, as only ratios of strengths matter.
static double sweep(const EloFit *fit, double *strengths) {
    g_autofree double *before = g_memdup2(strengths, fit->players * sizeof *strengths);
    for (size_t player = 0; player < fit->players; player++)
        strengths[player] = next_strength(fit->meetings[player], strengths, strengths[player]);
    double scale = geometric_mean(strengths, fit->players), change = 0;
    for (size_t player = 0; player < fit->players; player++) {
        strengths[player] /= scale;
        change = fmax(change, fabs(strengths[player] / before[player] - 1));
    }
    return change;
}

double *elo_fit_solve(const EloFit *fit) {
    double *values = g_new(double, fit->players);
    for (size_t player = 0; player < fit->players; player++)
        values[player] = 1;
    for (int sweeps = 0; sweeps < MAX_SWEEPS; sweeps++)
        if (sweep(fit, values) < SETTLED)
            break;
    for (size_t player = 0; player < fit->players; player++)
        values[player] = AVERAGE_RATING + POINTS_FOR_TENFOLD_ODDS * log10(values[player]);
    return values;
}
