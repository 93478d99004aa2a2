// A game with no drawing of its own can be seen and played on the screen.
#include <curses.h>

#include "client/games/drawings.h"
#include "client/screen/table/scene.h"
#include "common/games/rps/rules.h"
#include "common/rules/play.h"
#include "tests/unit/unit.h"

static MatchModel *start_match(void) {
    Parlor__Seat ours = PARLOR__SEAT__INIT, theirs = PARLOR__SEAT__INIT;
    Parlor__Table table = PARLOR__TABLE__INIT;
    ours.mine = true;
    table.game = "rps";
    table.seats = (Parlor__Seat *[]){&ours, &theirs};
    table.n_seats = 2;
    MatchModel *match = match_model_new(&table, NULL);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Play) play = play_new(match->settings, 2, &(Seed){0});
    assert_true(match_model_take_state(match, play_state(play, 0, scratch)));
    return match;
}

static bool shows(Scene *scene, const char *text) {
    scene_draw(scene, canvas_begin(), NULL);
    char row[256];
    for (int y = 0; y < LINES; y++)
        if (mvinnstr(y, 0, row, sizeof row - 1) != ERR && strstr(row, text))
            return true;
    return false;
}

static void keep_move(void *kept, int seat G_GNUC_UNUSED, const char *move) {
    g_strlcpy(kept, move, sizeof(MoveText));
}

static void its_fields_are_shown_and_a_legal_move_is_played(void **state G_GNUC_UNUSED) {
    FILE *nowhere = fopen("/dev/null", "r+");
    SCREEN *screen = newterm("vt100", nowhere, nowhere);
    resize_term(24, 80);
    canvas_start();
    g_autoptr(MatchModel) match = start_match();
    Game fifth = rps_game;
    fifth.name = "fifth";
    MoveText played = "";
    Scene *scene = scene_new(match);
    scene->drawing = screen_drawing(&fifth);
    scene->may_move = true;
    scene->play = keep_move;
    scene->context = played;

    assert_true(shows(scene, "rounds: 1000"));
    assert_true(shows(scene, "rock  paper  scissors"));
    scene_key(scene, PRESS_RIGHT);
    scene_key(scene, PRESS_RIGHT);
    assert_string_equal(played, "");
    scene_key(scene, PRESS_ENTER);
    assert_string_equal(played, "paper");

    scene_free(scene);
    canvas_stop();
    endwin();
    delscreen(screen);
    fclose(nowhere);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_fields_are_shown_and_a_legal_move_is_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
