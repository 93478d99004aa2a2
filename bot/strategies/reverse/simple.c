// The bots that look one move ahead.
#include "bot/strategies/reverse/strategies.h"
#include "common/games/reverse/rules.h"

static Move place_largest(const ReverseList *list) {
    int largest = list->size;
    while (largest > 1 && list->numbers[largest - 1] == largest)
        largest--;
    int place = reverse_list_find(list, largest);
    return place == 0 ? largest : place + 1;
}

static const char *choose_greedily(void *memory G_GNUC_UNUSED, const Question *question,
                                   Random *dice G_GNUC_UNUSED) {
    ReverseList list = reverse_own_list(question);
    return reverse_game.move_text(place_largest(&list));
}

const Strategy reverse_greedy = {
    .name = "greedy",
    .help = "brings the largest misplaced number to the front, then to its place",
    .choose = choose_greedily,
};

static const char *choose_casually(void *memory G_GNUC_UNUSED, const Question *question,
                                   Random *dice G_GNUC_UNUSED) {
    ReverseList list = reverse_own_list(question);
    int front = list.numbers[0];
    for (int neighbour = front + 1; neighbour >= MAX(front - 1, 1); neighbour -= 2) {
        int place = reverse_list_find(&list, neighbour);
        if (place > 1 && reverse_list_gap_at(&list, place))
            return reverse_game.move_text(place);
    }
    return reverse_game.move_text(place_largest(&list));
}

const Strategy reverse_casual = {
    .name = "casual",
    .help = "joins the first number to a neighbour when it can, and never looks further",
    .choose = choose_casually,
};
