#include "common/games/reverse/list.h"
#include "reverse.pb-c.h"
#include "tests/unit/game_laws.h"
#include "tests/unit/unit.h"

// A list changes by its owner's move alone, and no other list or hint is told before the end.
void reverse_law(const ProtobufCMessage *before, const ProtobufCMessage *after, int viewer,
                 bool over) {
    const Parlor__ReverseView *earlier = (const Parlor__ReverseView *)before;
    const Parlor__ReverseView *view = (const Parlor__ReverseView *)after;
    bool moved =
        viewer != SPECTATOR && view->racers[viewer]->moves > earlier->racers[viewer]->moves;
    int reversed = moved ? view->last : 0;
    ReverseList list;
    assert_true(reverse_list_from_numbers(&list, view->list, view->n_list, NULL));
    for (int place = 0; place < list.size; place++)
        assert_int_equal(view->list[place],
                         earlier->list[place < reversed ? reversed - 1 - place : place]);
    for (size_t seat = 0; seat < view->n_racers; seat++)
        assert_int_equal(view->racers[seat]->n_list, over ? view->n_list : 0);
    assert_true(over || view->fewest == 0);
}
