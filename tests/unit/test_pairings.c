#include "common/results/pairings/tournament_format.h"
#include "tests/unit/unit.h"

enum {
    MOST_ENTRANTS = 41
};

// The lower number wins, unless all games are ties.
static Crosstable play_out(const char *format_name, int entrants, int most_seats, bool all_tie) {
    const TournamentFormat *format = tournament_format_find(format_name, NULL);
    Crosstable table = {.pairings = g_ptr_array_new_with_free_func(g_free),
                        .entrant_count = entrants,
                        .length = format->default_length(entrants, 1),
                        .seed = {{(uint8_t)entrants}}};
    bool is_present[MOST_ENTRANTS];
    for (int entrant = 0; entrant < entrants; entrant++)
        is_present[entrant] = true;
    while (format->next_round(&table)) {
        guint index = table.pairings->len;
        format->pair(&table, is_present, most_seats);
        bool is_seated[MOST_ENTRANTS] = {0};
        for (; index < table.pairings->len; index++) {
            Pairing *pairing = crosstable_pairing(&table, index);
            SeatResult *end = pairing->seats + pairing->seat_count;
            assert_true(pairing->seat_count <= most_seats);
            for (SeatResult *own = pairing->seats; own < end; own++) {
                assert_false(is_seated[own->entrant]);
                is_seated[own->entrant] = true;
                own->rank = 1;
                for (const SeatResult *rival = pairing->seats; rival < end; rival++)
                    own->rank += !all_tie && rival->entrant < own->entrant;
            }
            pairing->match[0] = pairing->is_decided ? '\0' : 'M';
            pairing->is_decided = true;
        }
    }
    return table;
}

static PointsRow *standings_of(const char *format_name, const Crosstable *table) {
    return crosstable_standings(table, tournament_format_find(format_name, NULL)->add_up);
}

TEST(a_round_robin_meets_all_in_the_fewest_rounds_and_shares_the_first_seats) {
    for (int count = 2; count <= MOST_ENTRANTS; count++) {
        Crosstable table = play_out("round-robin", count, 2, false);
        g_autofree PointsRow *rows = standings_of("round-robin", &table);
        g_autofree int *leads = crosstable_first_seat_leads(&table);
        assert_int_equal(crosstable_round(&table), count - 1 + count % 2);
        for (int place = 0; place < count; place++) {
            assert_int_equal(rows[place].games, count - 1);
            assert_true(rows[place].entrant == place && rows[place].points == count - 1 - place);
            assert_true(ABS(leads[place]) <= 1);
        }
        g_ptr_array_unref(table.pairings);
    }
}

TEST(a_swiss_has_no_second_meeting_or_bye_and_finds_the_best) {
    for (int count = 2; count <= MOST_ENTRANTS; count++) {
        Crosstable table = play_out("swiss", count, 2, false);
        g_autofree uint8_t *meetings = crosstable_meetings(&table);
        g_autofree PointsRow *rows = standings_of("swiss", &table);
        for (int cell = 0; cell < count * count; cell++)
            assert_true(meetings[cell] <= 1);
        assert_true(rows[0].entrant == 0 && rows[1].rank == 2);
        g_ptr_array_unref(table.pairings);
    }
}

TEST(a_knockout_leaves_one_even_if_every_game_is_a_tie) {
    for (int count = 2; count <= MOST_ENTRANTS; count++) {
        Crosstable table = play_out("knockout", count, 2, count % 2);
        g_autofree PointsRow *rows = standings_of("knockout", &table);
        for (int place = 0; place < count; place++)
            assert_int_equal(rows[place].is_out, place > 0);
        assert_true(rows[1].rank == 2 && (count % 2 || rows[0].entrant == 0));
        g_ptr_array_unref(table.pairings);
    }
}

TEST(a_round_of_a_series_is_worth_the_same_at_tables_of_any_size) {
    for (int count = 2; count <= MOST_ENTRANTS; count++)
        for (int most_seats = 2; most_seats <= MAX_SEATS; most_seats += MAX_SEATS - 2) {
            Crosstable table = play_out("series", count, most_seats, false);
            g_autofree PointsRow *rows = standings_of("series", &table);
            double sum = 0;
            for (int place = 0; place < count; place++)
                sum += rows[place].points;
            assert_true(ABS(2 * sum - table.length * count * (count - 1)) < 1e-2);
            assert_int_equal(table.pairings->len,
                             table.length * ((count + most_seats - 1) / most_seats));
            g_ptr_array_unref(table.pairings);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_robin_meets_all_in_the_fewest_rounds_and_shares_the_first_seats),
        cmocka_unit_test(a_swiss_has_no_second_meeting_or_bye_and_finds_the_best),
        cmocka_unit_test(a_knockout_leaves_one_even_if_every_game_is_a_tie),
        cmocka_unit_test(a_round_of_a_series_is_worth_the_same_at_tables_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
