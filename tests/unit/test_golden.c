// Compares a seeded playthrough of each game with tests/golden/GAME.txt, so that a change to the
// rules, which would break stored records, cannot pass unseen. `make goldens` rewrites the files.
#include <string.h>

#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

enum {
    TURNS_BETWEEN_VIEWS = 10
};

typedef struct {
    const char *game;
    int seats;
    const char *settings;
    double first_move_chance;
} Script;

// These only keep the files short and eventful; any other game is played with its defaults.
static const Script scripts[] = {
    {"rps", 2, "rounds=12", 0},
    {"pigtail", 2, "", 0.7},
    {"sheep", 3, "ticks=16|map=S*..X....\n**..X..W.\n.X.......\n.S*..X.*S\n", 0},
    {"reverse", 3, "size=4", 0},
};

static bool rewriting;

static Script script_for(const Game *game) {
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        if (strcmp(scripts[i].game, game->name) == 0)
            return scripts[i];
    return (Script){game->name, game->min_seats, "", 0};
}

static void add_line(GString *text, const char *label, char *owned) {
    g_string_append_printf(text, "%s%s\n", label, owned);
    g_free(owned);
}

static void add_views(GString *text, const Play *play) {
    add_line(text, "     a spectator sees ", playing_view_json(play, SPECTATOR));
    if (!play_game(play)->same_view_for_all)
        add_line(text, "     the last seat sees ", playing_view_json(play, play_seats(play) - 1));
}

static void play_at_random(Play *play, const Script *script, Random *dice) {
    SeatSet waiting = play_waiting(play);
    FOR_EACH_SEAT (seat, waiting) {
        Move legal[MAX_LEGAL_MOVES];
        int count = play_game(play)->legal(play_rules_state(play), seat, legal);
        bool first = random_unit(dice) < script->first_move_chance;
        play_move(play, seat, legal[first ? 0 : random_below(dice, count)]);
    }
    play_advance(play);
}

static GString *playthrough(const Game *game) {
    Script script = script_for(game);
    g_autoptr(Play) play = playing_start(game, script.seats, script.settings, "golden");
    Random dice = random_from_number(1);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s, %d seats, seed \"golden\", random moves\n", game->name,
                    script.seats);
    add_line(text, "settings: ", g_strescape(*script.settings ? script.settings : "default", NULL));
    while (!play_is_over(play)) {
        if (play_step(play) % TURNS_BETWEEN_VIEWS == 0)
            add_views(text, play);
        play_at_random(play, &script, &dice);
        g_string_append_printf(text, "%3u", play_step(play));
        add_line(text, "  ", playing_narration(play));
    }
    add_views(text, play);
    add_line(text, "scores and ranks: ", playing_outcomes(play));

    // Records hold these bytes, so the moves' codes must not change either.
    const GByteArray *events = play_events(play);
    add_line(text, "SHA-256 of the events: ",
             g_compute_checksum_for_data(G_CHECKSUM_SHA256, events->data, events->len));
    return text;
}

static void plays_as_written(void **state) {
    const Game *game = *state;
    g_autoptr(GString) text = playthrough(game);
    g_autofree char *path = g_strdup_printf("tests/golden/%s.txt", game->name);
    if (rewriting)
        assert_true(g_file_set_contents(path, text->str, -1, NULL));
    g_autofree char *golden = NULL;
    if (!g_file_get_contents(path, &golden, NULL, NULL) || strcmp(golden, text->str) != 0)
        fail_msg("%s is missing or out of date: run `make goldens` and read the diff", path);
}

int main(int count, char **arguments) {
    rewriting = count > 1 && strcmp(arguments[1], "--rewrite") == 0;
    return playing_test_each_game("golden playthrough", plays_as_written);
}
