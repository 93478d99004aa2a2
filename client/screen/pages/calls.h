// The dialogs that call the user to a table: a challenge, or what was left unfinished.
#pragma once

#include "client/screen/app/app.h"

// Each opens over the page if that is on top, and there is something to offer.
void calls_offer_challenge(Page *page);
void calls_offer_unfinished(Page *page);
void calls_offer_tournament(Page *page, const Parlor__Tournament *tournament);
