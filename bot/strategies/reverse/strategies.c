#include "bot/strategies/reverse/strategies.h"

#include "reverse.pb-c.h"

static bool read_list(const Question *question, ReverseList *list) {
    const Parlor__ReverseView *view = (const Parlor__ReverseView *)question->view;
    return reverse_list_from_numbers(list, view->list, view->n_list, NULL);
}

ReverseList reverse_own_list(const Question *question) {
    ReverseList list = {0};
    read_list(question, &list);
    return list;
}

static bool view_is_sound(const Question *question) {
    ReverseList list;
    return read_list(question, &list);
}

static const Strategy *const strategies[] = {&reverse_greedy, &reverse_casual, &reverse_champion,
                                             NULL};

const StrategySet reverse_strategies = {strategies, view_is_sound};
