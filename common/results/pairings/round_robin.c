#include "common/results/pairings/round_robin.h"

int round_robin_rounds(const Crosstable *table) {
    int count = table->entrant_count, most = 0, games = 0, tables = MAX(count / 2, 1);
    g_autofree uint8_t *meetings = crosstable_meetings(table);
    for (int one = 0; one < count; one++) {
        int left = 0;
        for (int other = 0; other < count; other++)
            left += one == other ? 0 : table->length - meetings[one * count + other];
        most = MAX(most, left);
        games += left;
    }
    return crosstable_round(table) + MAX(most, (games / 2 + tables - 1) / tables);
}

typedef struct {
    int count;
    const uint8_t *meetings;
    int fewest; // meetings of any two: only those who have had no more are due
} Circle;

static bool is_due(const Circle *circle, int one, int other) {
    return one != other && other < circle->count &&
           circle->meetings[one * circle->count + other] == circle->fewest;
}

// The circle method, whose turns pair every two once. The last place stays while the others go
// round; with an odd number it is empty.
static int rival_at(const Circle *circle, int turn, int entrant) {
    int moving = circle->count - 1 + circle->count % 2;
    if (entrant == moving)
        return turn;
    return entrant == turn ? moving : (2 * turn - entrant + moving) % moving;
}

// Somebody who comes late changes the circle, so its turns are not simply taken in order.
static int fullest_turn(const Circle *circle) {
    int best = 0, most = 0;
    for (int turn = 0; turn < circle->count - 1 + circle->count % 2; turn++) {
        int due = 0;
        for (int entrant = 0; entrant < circle->count; entrant++)
            due += is_due(circle, entrant, rival_at(circle, turn, entrant));
        if (due > most) {
            best = turn;
            most = due;
        }
    }
    return best;
}

// For each entrant its rival, or -1. The caller frees it.
static int *choose_rivals(const Circle *circle) {
    int *rivals = g_new0(int, (size_t)circle->count), turn = fullest_turn(circle);
    for (int entrant = 0; entrant < circle->count; entrant++) {
        int rival = rival_at(circle, turn, entrant);
        rivals[entrant] = is_due(circle, entrant, rival) ? rival : -1;
    }
    for (int one = circle->count - 1; one > 0; one--)
        for (int other = 0; other < one && rivals[one] < 0; other++)
            if (rivals[other] < 0 && is_due(circle, one, other)) {
                rivals[one] = other;
                rivals[other] = one;
            }
    return rivals;
}

void round_robin_pair(Crosstable *table, const bool *is_present, int most_seats G_GNUC_UNUSED) {
    int count = table->entrant_count, round = crosstable_round(table) + 1, slot = 0;
    g_autofree uint8_t *meetings = crosstable_meetings(table);
    Circle circle = {count, meetings, .fewest = table->length};
    for (int one = 0; one < count; one++)
        for (int other = 0; other < one; other++)
            circle.fewest = MIN(circle.fewest, meetings[one * count + other]);
    g_autofree int *rivals = choose_rivals(&circle);
    for (int one = 0; one < count; one++) {
        int pair[2] = {one, rivals[one]};
        // Everybody starts half of their games, and two who meet again change seats.
        int first = (pair[0] + pair[1] + circle.fewest) % 2;
        if (rivals[one] > one)
            crosstable_add_pair(table, round, slot++, (int[]){pair[first], pair[1 - first]}, 1,
                                is_present);
    }
    for (int one = 0; one < count; one++)
        if (rivals[one] < 0 && is_present[one])
            crosstable_add_bye(table, round, slot++, one, 0);
}
