// Who has met whom in a tournament, round by round, and how it went.
#pragma once

#include "common/results/results.h"

enum {
    RANK_UNPLACED = MAX_SEATS + 1 // of a seat that went out without a move: it wins no points
};

// One table of one round. With no match and decided, it is a bye or a walkover.
typedef struct {
    int round;      // from 1
    int slot;       // from 0, within its round
    int map, deal;  // of a heat, as in GameResult
    double ceiling; // likewise
    double worth;   // the points for first place, or for a bye
    bool is_decided;
    char match[CODE_LENGTH + 1];
    int seat_count;
    SeatResult seats[];
} Pairing;

// Plain data.
typedef struct {
    GPtrArray *pairings; // in the order of their rounds; it frees them
    int entrant_count;
    int length; // in the format's own unit: see CreateTournament.rounds
    Seed seed;  // of every draw and lot
} Crosstable;

// An entrant's line in the standings.
typedef struct {
    int entrant;
    int rank; // from 1; equal entrants share the better one
    int games;
    double points, tie_break;
    double share; // of heats, as in Placing
    bool is_out;
} PointsRow;

static inline Pairing *crosstable_pairing(const Crosstable *table, guint index) {
    return table->pairings->pdata[index];
}

// The latest round that has been paired, or 0.
int crosstable_round(const Crosstable *table);
// Its seats are for the caller to fill.
Pairing *crosstable_add(Crosstable *table, int round, int slot, int seat_count, double worth);
void crosstable_add_bye(Crosstable *table, int round, int slot, int entrant, double worth);
// It is a walkover unless both are present.
void crosstable_add_pair(Crosstable *table, int round, int slot, const int entrants[2],
                         double worth, const bool *is_present);

// Tables that the caller frees. How often two have been paired, with a row for each entrant; the
// diagonal counts byes.
uint8_t *crosstable_meetings(const Crosstable *table);
// For each entrant, its first seats less its second seats in games for two.
int *crosstable_first_seat_leads(const Crosstable *table);
// All the entrants, in an order drawn for that round.
int *crosstable_draw_order(const Crosstable *table, int round);

// The share of the rivals at its table that a seat has beaten, where a tie is half.
double pairing_share_won(const Pairing *pairing, int seat);

// These fill in rows that are in the order of the entrants.
void crosstable_add_up_points(const Crosstable *table, PointsRow *rows);
// Also Sonneborn-Berger as the tie-break: the points of those beaten, and half of those tied with.
void crosstable_add_up_with_tie_break(const Crosstable *table, PointsRow *rows);
// Ranked and best first, by the given way of adding up. The caller frees the rows.
PointsRow *crosstable_standings(const Crosstable *table,
                                void (*add_up)(const Crosstable *, PointsRow *));
