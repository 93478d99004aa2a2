// A result is told in the game's own terms.
#include "common/rules/registry.h"
#include "common/rules/result_text.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

static Play *start(const char *game, int seats, const char *settings) {
    return playing_start(registry_find(game, NULL), seats, settings, "1");
}

static void put_out(Play *play, int seat, Fault fault) {
    play_out(play, seat, fault);
    if (!play_waiting(play))
        play_advance(play);
}

// "VERDICT WINNERS|SUMMARY|SUMMARY"
static char *tell(const Play *play, SeatSet piloted) {
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Outcome **outcomes = play_outcomes(play, scratch);
    for (int seat = 0; seat < play_seats(play); seat++)
        outcomes[seat]->name = seat ? "Bo" : "Ada";
    const Parlor__ResultText *text = result_text_of(play, outcomes, piloted, scratch);
    GString *all = g_string_new("");
    g_string_printf(all, "%s %u", text->verdict, text->winners);
    for (size_t seat = 0; seat < text->n_summaries; seat++)
        g_string_append_printf(all, "|%s", text->summaries[seat]);
    return g_string_free(all, false);
}

static void rps_keeps_unplayed_rounds_apart(void **unused G_GNUC_UNUSED) {
    g_autoptr(Play) play = start("rps", 2, "rounds=5");
    playing_turn(play, "rock paper");
    put_out(play, 1, FAULT_RESIGNED);
    assert_text_freed(tell(play, 0), "Ada wins. 1|0 points to 1 in 1 round, and 4 for the rest|"
                                     "1 point to 0 in 1 round; resigned");
}

static void pigtail_counts_the_cards_in_hand(void **unused G_GNUC_UNUSED) {
    g_autoptr(Play) play = start("pigtail", 2, "");
    while (!play_is_over(play))
        playing_turn(play, "draw");
    g_autoptr(Scratch) scratch = scratch_new();
    const Parlor__PigtailView *view = (const Parlor__PigtailView *)play_view(play, 0, scratch);
    size_t ada = view->n_my_cards, bo = view->n_their_cards;
    g_autofree char *expected =
        g_strdup_printf("%s|%zu cards to %zu|%zu cards to %zu",
                        ada < bo ? "Ada wins. 1" : "Bo wins. 2", ada, bo, bo, ada);
    assert_text_freed(tell(play, 0), expected);
}

static void reverse_compares_with_the_fewest(void **unused G_GNUC_UNUSED) {
    g_autoptr(Play) play = start("reverse", 2, "list=2,1,3");
    playing_turn(play, "2 1");
    playing_turn(play, "2");
    assert_text_freed(tell(play, SEAT_BIT(0)),
                      "Ada wins. 1|1 move, the fewest possible; the autopilot played|"
                      "2 moves; the fewest is 1");
}

static void nobody_wins_by_running_out_of_moves(void **unused G_GNUC_UNUSED) {
    g_autoptr(Play) play = start("reverse", 2, "list=2,1,3");
    while (!play_is_over(play))
        playing_turn(play, "1 1");
    assert_text_freed(tell(play, 0),
                      "Nobody finished, so nobody wins. 0|unsorted after 30 moves, the limit|"
                      "unsorted after 30 moves, the limit");
}

static void a_lone_sheep_survives_or_is_caught_but_never_wins(void **unused G_GNUC_UNUSED) {
    g_autoptr(Play) lucky = start("sheep", 1, "map=S**\n|ticks=1");
    playing_turn(lucky, "right");
    assert_text_freed(tell(lucky, 0), "The game is over. 0|1 tuft and 10 for surviving");

    g_autoptr(Play) eaten = start("sheep", 1, "map=S.W*\n|ticks=50");
    while (!play_is_over(eaten))
        playing_turn(eaten, "stay");
    g_autofree char *expected =
        g_strdup_printf("The game is over. 0|0 tufts; caught on tick %u", play_step(eaten));
    assert_text_freed(tell(eaten, 0), expected);

    g_autoptr(Play) late = start("sheep", 1, "map=S**\n");
    put_out(late, 0, FAULT_TIMEOUT);
    assert_text_freed(tell(late, 0), "The game is over. 0|0 tufts; ran out of time");
}

static void sheep_with_equal_points_are_told_what_parts_them(void **unused G_GNUC_UNUSED) {
    g_autoptr(Play) play = start("sheep", 2, "map=S*\nS*\n|ticks=2");
    playing_turn(play, "stay right");
    playing_turn(play, "right stay");
    assert_text_freed(tell(play, 0), "Bo wins. 2|1 tuft and 10 for surviving; last ate on tick 2|"
                                     "1 tuft and 10 for surviving; last ate on tick 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rps_keeps_unplayed_rounds_apart),
        cmocka_unit_test(pigtail_counts_the_cards_in_hand),
        cmocka_unit_test(reverse_compares_with_the_fewest),
        cmocka_unit_test(nobody_wins_by_running_out_of_moves),
        cmocka_unit_test(sheep_with_equal_points_are_told_what_parts_them),
        cmocka_unit_test(a_lone_sheep_survives_or_is_caught_but_never_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
