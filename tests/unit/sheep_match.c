#include "tests/unit/sheep_match.h"

#include <string.h>

#include "common/rules/settings.h"
#include "tests/unit/unit.h"

static void look(SheepMatch *match) {
    scratch_reset(match->scratch);
    match->view =
        (const Parlor__SheepView *)sheep_game.view(match->state, SPECTATOR, match->scratch);
}

SheepMatch *sheep_match_new(const char *map, int seats, int ticks, int seed) {
    g_autoptr(Settings) settings = settings_new(&sheep_game);
    g_autofree char *ticks_text = g_strdup_printf("%d", ticks);
    Seed full_seed = seed_derive(&(Seed){{0}}, "test", (uint64_t)seed);
    assert_true(settings_set(settings, "map", map, NULL));
    assert_true(settings_set(settings, "ticks", ticks_text, NULL));
    assert_true(settings_resolve(settings, seats, &full_seed, NULL));
    SheepMatch *match = g_new0(SheepMatch, 1);
    match->state = sheep_game.start(settings, seats, &full_seed);
    match->scratch = scratch_new();
    look(match);
    return match;
}

void sheep_match_free(SheepMatch *match) {
    sheep_game.free(match->state);
    scratch_free(match->scratch);
    g_free(match);
}

void sheep_match_apply(SheepMatch *match, const Move *moves) {
    assert_int_not_equal(sheep_game.due(match->state), 0);
    sheep_game.apply(match->state, moves);
    look(match);
}

void sheep_match_play(SheepMatch *match, const char *ticks) {
    static const char letters[] = "udlrs";
    g_auto(GStrv) words = g_strsplit(ticks, " ", 0);
    for (char **word = words; *word; word++) {
        assert_int_equal(strlen(*word), match->view->n_sheep);
        Move moves[MAX_SEATS];
        for (int seat = 0; (*word)[seat]; seat++)
            moves[seat] = (Move)(strchr(letters, (*word)[seat]) - letters);
        sheep_match_apply(match, moves);
    }
}

void sheep_match_retire(SheepMatch *match, int seat) {
    sheep_game.retire(match->state, seat);
    look(match);
}

Question sheep_match_question(const SheepMatch *match, int seat) {
    return (Question){.game = &sheep_game,
                      .turn = (uint32_t)match->view->played + 1,
                      .seat = seat,
                      .seed = (uint32_t)seat,
                      .view = &match->view->base};
}

void sheep_match_run(SheepMatch *match, const Strategy *const *bots) {
    int seats = (int)match->view->n_sheep;
    void *memories[MAX_SEATS] = {0};
    Random dice = random_from_number(1);
    for (int seat = 0; seat < seats; seat++) {
        Question first = sheep_match_question(match, seat);
        if (bots[seat]->start)
            memories[seat] = bots[seat]->start(&first, bots[seat]->default_parameter);
    }
    for (SeatSet due; (due = sheep_game.due(match->state));) {
        Move moves[MAX_SEATS];
        for (int seat = 0; seat < seats; seat++) {
            if (!(due & SEAT_BIT(seat)))
                continue;
            Question question = sheep_match_question(match, seat);
            const char *why = NULL;
            const char *answer = bots[seat]->choose(memories[seat], &question, &dice);
            moves[seat] = sheep_game.read_move(match->state, seat, answer, &why);
            assert_null(why);
        }
        sheep_match_apply(match, moves);
    }
    for (int seat = 0; seat < seats; seat++)
        if (bots[seat]->free)
            bots[seat]->free(memories[seat]);
}
