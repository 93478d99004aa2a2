#include "common/results/pairings/knockout.h"

#include <math.h>

enum {
    EXTRA_GAMES = 2
};

int knockout_rounds(const Crosstable *table) {
    return (int)g_bit_storage((gulong)MAX(table->entrant_count - 1, 1));
}

int knockout_slots(const Crosstable *table, int round) {
    return 1 << MAX(knockout_rounds(table) - round, 0);
}

static void add_game(KnockoutTie *tie, const Pairing *pairing) {
    int last_seat = pairing->seat_count - 1;
    if (tie->games++ == 0) {
        tie->entrants[0] = pairing->seats[0].entrant;
        tie->entrants[1] = pairing->seats[last_seat].entrant;
    }
    tie->latest = pairing;
    double lead = pairing_share_won(pairing, 0) - pairing_share_won(pairing, last_seat);
    if (pairing->seats[0].entrant != tie->entrants[0])
        lead = -lead;
    // A walkover outweighs the games before it.
    tie->lead = pairing->is_decided && !*pairing->match ? lead : tie->lead + lead;
}

static void decide(const Crosstable *table, KnockoutTie *tie) {
    const Pairing *latest = tie->latest;
    tie->winner = -1;
    if (!latest || !latest->is_decided)
        return;
    int games_left = *latest->match ? MAX(table->length - tie->games, 0) : 0;
    if (latest->seat_count == 1 || fabs(tie->lead) > games_left) {
        tie->winner = tie->entrants[tie->lead < 0];
    } else if (!*latest->match || tie->games >= table->length + EXTRA_GAMES) {
        Seed lot =
            seed_derive(&table->seed, "lot", (uint64_t)latest->round << 32 | (guint)latest->slot);
        tie->winner = tie->entrants[lot.bytes[0] % 2];
        tie->is_by_lot = true;
    }
}

KnockoutTie *knockout_ties(const Crosstable *table, int round) {
    int slots = knockout_slots(table, round);
    KnockoutTie *ties = g_new0(KnockoutTie, (size_t)slots);
    for (guint index = 0; index < table->pairings->len; index++) {
        const Pairing *pairing = crosstable_pairing(table, index);
        if (pairing->round == round && pairing->slot < slots)
            add_game(&ties[pairing->slot], pairing);
    }
    for (int slot = 0; slot < slots; slot++)
        decide(table, &ties[slot]);
    return ties;
}

int knockout_next_round(const Crosstable *table) {
    int round = crosstable_round(table);
    if (round == 0)
        return 1;
    g_autofree KnockoutTie *ties = knockout_ties(table, round);
    for (int slot = 0; slot < knockout_slots(table, round); slot++)
        if (ties[slot].winner < 0)
            return round;
    return round < knockout_rounds(table) ? round + 1 : 0;
}

// Byes are spread evenly over the bracket.
static void pair_first_round(Crosstable *table, const bool *is_present) {
    g_autofree int *order = crosstable_draw_order(table, 1);
    int slots = knockout_slots(table, 1), byes = 2 * slots - table->entrant_count;
    const int *next = order;
    for (int slot = 0; slot < slots; slot++) {
        bool is_bye = (slot + 1) * byes / slots > slot * byes / slots;
        if (is_bye)
            crosstable_add_bye(table, 1, slot, *next, 1);
        else
            crosstable_add_pair(table, 1, slot, next, 1, is_present);
        next += is_bye ? 1 : 2;
    }
}

void knockout_pair(Crosstable *table, const bool *is_present, int most_seats G_GNUC_UNUSED) {
    int latest = crosstable_round(table), round = knockout_next_round(table);
    if (latest == 0) {
        pair_first_round(table, is_present);
        return;
    }
    g_autofree KnockoutTie *ties = knockout_ties(table, latest);
    g_autofree int *leads = crosstable_first_seat_leads(table);
    for (int slot = 0; slot < knockout_slots(table, round); slot++) {
        if (round > latest) {
            const KnockoutTie *feeding = &ties[2 * (size_t)slot];
            int pair[2] = {feeding[0].winner, feeding[1].winner};
            int first = leads[pair[1]] < leads[pair[0]];
            crosstable_add_pair(table, round, slot, (int[]){pair[first], pair[1 - first]}, 1,
                                is_present);
        } else if (ties[slot].winner < 0) {
            const SeatResult *seats = ties[slot].latest->seats;
            crosstable_add_pair(table, round, slot, (int[]){seats[1].entrant, seats[0].entrant}, 1,
                                is_present);
        }
    }
}

void knockout_add_up(const Crosstable *table, PointsRow *rows) {
    for (int round = 1; round <= crosstable_round(table); round++) {
        g_autofree KnockoutTie *ties = knockout_ties(table, round);
        for (const KnockoutTie *tie = ties; tie < ties + knockout_slots(table, round); tie++) {
            if (tie->winner < 0)
                continue;
            rows[tie->winner].points++;
            for (int side = 0; side < 2; side++)
                rows[tie->entrants[side]].is_out = tie->entrants[side] != tie->winner;
        }
    }
}
