// The formats of tournaments: how each pairs its rounds and adds up its points.
#pragma once

#include "common/results/pairings/crosstable.h"

enum {
    MAX_TOURNAMENT_ENTRANTS = 2000,
    MAX_TOURNAMENT_ROUNDS = 100,
    MAX_TOURNAMENT_GAMES = 16, // in the list of those that are played in turn
};

typedef struct {
    const char *name, *title, *help;
    const char *length_help; // what its `length` counts
    int most_entrants, most_length;
    bool is_bracket; // nobody can enter once it has begun
    int (*default_length)(int entrants, int games);
    int (*rounds)(const Crosstable *table);
    // Once all its pairings are decided: the round to be paired next, or 0 at the end.
    int (*next_round)(const Crosstable *table);
    // Adds that round's pairings. Somebody must be present. `most_seats` is that of its game.
    void (*pair)(Crosstable *table, const bool *is_present, int most_seats);
    void (*add_up)(const Crosstable *table, PointsRow *rows);
} TournamentFormat;

// Ends with one whose name is NULL. The first is the default.
extern const TournamentFormat tournament_formats[];

// As people type it: "Round robin" will do. NULL or "" is the default.
const TournamentFormat *tournament_format_find(const char *name, GError **error);
// Whether the format can have these, where 0 is the default.
bool tournament_format_check(const TournamentFormat *format, unsigned players, unsigned length,
                             GError **error);
