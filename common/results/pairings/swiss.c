#include "common/results/pairings/swiss.h"

enum {
    MAX_SEARCH_STEPS = 200000, // before one more meeting of the same two is allowed
};

// The players are best first. With an odd number, one more place stands for the bye.
typedef struct {
    int *players;
    int player_count, place_count;
    const uint8_t *meetings;
    size_t entrant_count;
    int *partners; // by place: another place, or -1
    int most_meetings, steps_left;
} PairSearch;

static bool may_meet(const PairSearch *search, int one, int other) {
    size_t first = (size_t)search->players[one];
    size_t second = other == search->player_count ? first : (size_t)search->players[other];
    return search->meetings[first * search->entrant_count + second] <= search->most_meetings;
}

// Gives each free place the nearest one below it, and goes back where that leaves somebody alone.
static bool pair_from(PairSearch *search, int place) {
    int *partners = search->partners;
    while (place < search->place_count && partners[place] >= 0)
        place++;
    if (place == search->place_count)
        return true;
    for (int other = place + 1; other < search->place_count && search->steps_left-- > 0; other++) {
        if (partners[other] >= 0 || !may_meet(search, place, other))
            continue;
        partners[place] = other;
        partners[other] = place;
        if (pair_from(search, place + 1))
            return true;
        partners[place] = partners[other] = -1;
    }
    return false;
}

static int compare_by_points(const void *first, const void *second, void *context) {
    const PointsRow *rows = context;
    double lead = rows[*(const int *)first].points - rows[*(const int *)second].points;
    return (lead < 0) - (lead > 0);
}

// Fills `players` with those present, in an order drawn for the round, and returns their number.
static int draw_players(const Crosstable *table, const bool *is_present, int **players) {
    int *order = *players = crosstable_draw_order(table, crosstable_round(table) + 1);
    int count = 0;
    for (int place = 0; place < table->entrant_count; place++)
        if (is_present[order[place]])
            order[count++] = order[place];
    return count;
}

static void find_partners(const Crosstable *table, PairSearch *search) {
    g_autofree PointsRow *rows = g_new0(PointsRow, search->entrant_count);
    crosstable_add_up_points(table, rows);
    g_qsort_with_data(search->players, search->player_count, sizeof(int), compare_by_points, rows);
    for (int place = 0; place < search->place_count; place++)
        search->partners[place] = -1;
    for (;; search->most_meetings++) {
        search->steps_left = MAX_SEARCH_STEPS;
        if (pair_from(search, 0))
            return;
    }
}

static void pair_in_twos(Crosstable *table, const bool *is_present, double win, double bye) {
    int round = crosstable_round(table) + 1, slot = 0;
    g_autofree int *players = NULL;
    int count = draw_players(table, is_present, &players);
    g_autofree uint8_t *meetings = crosstable_meetings(table);
    g_autofree int *leads = crosstable_first_seat_leads(table);
    g_autofree int *partners = g_new0(int, (size_t)count + 1);
    find_partners(table, &(PairSearch){.players = players,
                                       .player_count = count,
                                       .place_count = count + count % 2,
                                       .meetings = meetings,
                                       .entrant_count = (size_t)table->entrant_count,
                                       .partners = partners});
    for (int place = 0; place < count; place++) {
        if (partners[place] < place || partners[place] == count)
            continue;
        int pair[2] = {players[place], players[partners[place]]};
        int first = leads[pair[0]] == leads[pair[1]] ? round % 2 : leads[pair[1]] < leads[pair[0]];
        crosstable_add_pair(table, round, slot++, (int[]){pair[first], pair[1 - first]}, win,
                            is_present);
    }
    if (count % 2)
        crosstable_add_bye(table, round, slot, players[partners[count]], bye);
}

int swiss_default_rounds(int entrants) {
    int halvings = (int)g_bit_storage((gulong)MAX(entrants - 1, 1));
    return MIN(halvings + (entrants > 6), entrants - 1 + entrants % 2);
}

void swiss_pair(Crosstable *table, const bool *is_present, int most_seats G_GNUC_UNUSED) {
    pair_in_twos(table, is_present, 1, 1);
}

// Tables are drawn, as seating by the standings would make the leaders' points the hardest to win.
void swiss_pair_series(Crosstable *table, const bool *is_present, int most_seats) {
    g_autofree int *players = NULL;
    int count = draw_players(table, is_present, &players);
    if (most_seats == 2 || count == 1) {
        pair_in_twos(table, is_present, count - 1, (count - 1) / 2.0);
        return;
    }
    int round = crosstable_round(table) + 1, tables = (count + most_seats - 1) / most_seats;
    for (int slot = 0; slot < tables; slot++) {
        int from = slot * count / tables, until = (slot + 1) * count / tables;
        Pairing *pairing = crosstable_add(table, round, slot, until - from, count - 1);
        for (int place = from; place < until; place++)
            pairing->seats[place - from].entrant = players[place];
    }
}
