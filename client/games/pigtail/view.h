// What both drawings read from a pigtail view. The caller frees text.
#pragma once

#include "client/core/match_model.h"
#include "pigtail.pb-c.h"

// "ada draws H7 and takes 3 cards."; `card` is how to write the card.
char *pigtail_view_move(const MatchModel *match, const Parlor__PigtailMove *move, const char *card);
// 0 to 3 from a card's first letter, or -1.
int pigtail_view_suit(const char *card);
// In percent.
int pigtail_view_risk(const Parlor__PigtailView *view);
// False after a step in which somebody only went out.
bool pigtail_view_has_moved(const Parlor__PigtailView *before, const Parlor__PigtailView *view);
