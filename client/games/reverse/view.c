#include "client/games/reverse/view.h"

#include "common/games/reverse/solver.h"

const Parlor__ReverseRacer *reverse_view_racer(const Parlor__ReverseView *view, int seat) {
    static const Parlor__ReverseRacer nobody = PARLOR__REVERSE_RACER__INIT;
    return view && seat >= 0 && (size_t)seat < view->n_racers ? view->racers[seat] : &nobody;
}

int reverse_view_fewest(const Parlor__ReverseView *view) {
    ReverseList list;
    ReversePlan plan;
    if (view->fewest)
        return view->fewest;
    bool solved = reverse_list_from_numbers(&list, view->start, view->n_start, NULL) &&
                  reverse_solve(&list, REVERSE_PATIENT_BUDGET, &plan);
    return solved ? plan.length : 0;
}
