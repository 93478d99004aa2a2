#include "sheep.pb-c.h"
#include "tests/unit/game_laws.h"
#include "tests/unit/unit.h"

static bool sheep_touched(const Parlor__SheepAnimal *from, const Parlor__SheepAnimal *to,
                          const Parlor__SheepCell *tuft) {
    bool played_tick = from->alive && (to->alive || to->caught);
    return played_tick &&
           ((from->x == tuft->x && from->y == tuft->y) || (to->x == tuft->x && to->y == tuft->y));
}

// A tuft goes exactly when a sheep scores it, none comes unless grass regrows, and a wolf's next
// step is not told beforehand.
void sheep_law(const ProtobufCMessage *before, const ProtobufCMessage *after,
               int viewer G_GNUC_UNUSED, bool over) {
    const Parlor__SheepView *earlier = (const Parlor__SheepView *)before;
    const Parlor__SheepView *view = (const Parlor__SheepView *)after;
    int meals[MAX_SEATS] = {0};
    size_t kept = 0;
    for (size_t index = 0; index < earlier->n_grass; index++) {
        const Parlor__SheepCell *tuft = earlier->grass[index];
        bool eaten = false;
        for (size_t seat = 0; seat < view->n_sheep; seat++)
            if (sheep_touched(earlier->sheep[seat], view->sheep[seat], tuft)) {
                meals[seat]++;
                eaten = true;
            }
        if (eaten)
            continue;
        assert_true(kept < view->n_grass);
        assert_true(view->grass[kept]->x == tuft->x && view->grass[kept]->y == tuft->y);
        kept++;
    }
    assert_true(view->regrow || view->n_grass == kept);
    for (size_t seat = 0; seat < view->n_sheep; seat++)
        assert_int_equal(view->sheep[seat]->score - earlier->sheep[seat]->score,
                         meals[seat] + (over && view->sheep[seat]->alive ? 10 : 0));
    for (size_t index = 0; view->played % 2 == 0 && index < view->n_wolves; index++) {
        const Parlor__SheepWolf *wolf = view->wolves[index];
        assert_true(wolf->x == wolf->to_x && wolf->y == wolf->to_y);
    }
}
