#include "common/results/pairings/crosstable.h"

#include <math.h>

int crosstable_round(const Crosstable *table) {
    return table->pairings->len ? crosstable_pairing(table, table->pairings->len - 1)->round : 0;
}

Pairing *crosstable_add(Crosstable *table, int round, int slot, int seat_count, double worth) {
    Pairing *pairing = g_malloc0(sizeof *pairing + (size_t)seat_count * sizeof(SeatResult));
    *pairing = (Pairing){.round = round, .slot = slot, .worth = worth, .seat_count = seat_count};
    g_ptr_array_add(table->pairings, pairing);
    return pairing;
}

void crosstable_add_bye(Crosstable *table, int round, int slot, int entrant, double worth) {
    Pairing *bye = crosstable_add(table, round, slot, 1, worth);
    bye->is_decided = true;
    bye->seats[0] = (SeatResult){.entrant = entrant, .rank = 1};
}

void crosstable_add_pair(Crosstable *table, int round, int slot, const int entrants[2],
                         double worth, const bool *is_present) {
    Pairing *pairing = crosstable_add(table, round, slot, 2, worth);
    pairing->is_decided = !is_present[entrants[0]] || !is_present[entrants[1]];
    for (int seat = 0; seat < 2; seat++) {
        bool is_absent = !is_present[entrants[seat]];
        pairing->seats[seat] = (SeatResult){
            .entrant = entrants[seat], .has_fault = is_absent, .rank = is_absent ? 2 : 1};
    }
}

uint8_t *crosstable_meetings(const Crosstable *table) {
    size_t count = (size_t)table->entrant_count;
    uint8_t *meetings = g_new0(uint8_t, count * count);
    for (guint index = 0; index < table->pairings->len; index++) {
        const Pairing *pairing = crosstable_pairing(table, index);
        if (pairing->seat_count > 2)
            continue;
        size_t one = (size_t)pairing->seats[0].entrant;
        size_t other = (size_t)pairing->seats[pairing->seat_count - 1].entrant;
        uint8_t *met = &meetings[one * count + other];
        *met = (uint8_t)MIN(*met + 1, UINT8_MAX);
        meetings[other * count + one] = *met;
    }
    return meetings;
}

int *crosstable_first_seat_leads(const Crosstable *table) {
    int *leads = g_new0(int, (size_t)table->entrant_count);
    for (guint index = 0; index < table->pairings->len; index++) {
        const Pairing *pairing = crosstable_pairing(table, index);
        if (pairing->seat_count != 2)
            continue;
        leads[pairing->seats[0].entrant]++;
        leads[pairing->seats[1].entrant]--;
    }
    return leads;
}

int *crosstable_draw_order(const Crosstable *table, int round) {
    Seed seed = seed_derive(&table->seed, "order", (uint64_t)round);
    Random dice = random_stream(&seed, "order");
    int *order = g_new0(int, (size_t)table->entrant_count);
    for (int entrant = 0; entrant < table->entrant_count; entrant++) {
        int place = random_below(&dice, entrant + 1);
        order[entrant] = order[place];
        order[place] = entrant;
    }
    return order;
}

double pairing_share_won(const Pairing *pairing, int seat) {
    const SeatResult *own = &pairing->seats[seat];
    if (!pairing->is_decided || own->rank == RANK_UNPLACED || (!*pairing->match && own->has_fault))
        return 0;
    if (pairing->seat_count == 1)
        return 1;
    double beaten = 0;
    for (const SeatResult *rival = pairing->seats; rival < pairing->seats + pairing->seat_count;
         rival++)
        if (rival != own)
            beaten += own->rank == rival->rank ? 0.5 : own->rank < rival->rank;
    return beaten / (pairing->seat_count - 1);
}

// So that the order of a sum never parts two equal entrants.
static double rounded(double points) {
    return round(points * 1e6) / 1e6;
}

void crosstable_add_up_points(const Crosstable *table, PointsRow *rows) {
    for (guint index = 0; index < table->pairings->len; index++) {
        const Pairing *pairing = crosstable_pairing(table, index);
        for (int seat = 0; seat < pairing->seat_count; seat++)
            rows[pairing->seats[seat].entrant].points +=
                pairing->worth * pairing_share_won(pairing, seat);
    }
    for (int entrant = 0; entrant < table->entrant_count; entrant++)
        rows[entrant].points = rounded(rows[entrant].points);
}

void crosstable_add_up_with_tie_break(const Crosstable *table, PointsRow *rows) {
    crosstable_add_up_points(table, rows);
    for (guint index = 0; index < table->pairings->len; index++) {
        const Pairing *pairing = crosstable_pairing(table, index);
        for (int seat = 0; pairing->seat_count == 2 && seat < 2; seat++)
            rows[pairing->seats[seat].entrant].tie_break +=
                pairing_share_won(pairing, seat) * rows[pairing->seats[1 - seat].entrant].points;
    }
}

static int compare_rows(const void *first, const void *second, void *unused G_GNUC_UNUSED) {
    const PointsRow *one = first, *other = second;
    double lead = one->points != other->points   ? one->points - other->points
                  : one->is_out != other->is_out ? other->is_out - one->is_out
                                                 : one->tie_break - other->tie_break;
    return (lead < 0) - (lead > 0);
}

PointsRow *crosstable_standings(const Crosstable *table,
                                void (*add_up)(const Crosstable *, PointsRow *)) {
    PointsRow *rows = g_new0(PointsRow, (size_t)table->entrant_count);
    for (int entrant = 0; entrant < table->entrant_count; entrant++)
        rows[entrant].entrant = entrant;
    for (guint index = 0; index < table->pairings->len; index++) {
        const Pairing *pairing = crosstable_pairing(table, index);
        for (int seat = 0; seat < pairing->seat_count; seat++)
            rows[pairing->seats[seat].entrant].games += pairing->is_decided && *pairing->match;
    }
    add_up(table, rows);
    g_qsort_with_data(rows, table->entrant_count, sizeof *rows, compare_rows, NULL);
    for (int place = 0; place < table->entrant_count; place++) {
        bool is_equal = place > 0 && compare_rows(&rows[place], &rows[place - 1], NULL) == 0;
        rows[place].rank = is_equal ? rows[place - 1].rank : place + 1;
    }
    return rows;
}
