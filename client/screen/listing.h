// One of the server's lists with a cursor. It fetches pages as the cursor nears its end.
#pragma once

#include "client/core/lists.h"
#include "client/screen/app.h"
#include "client/screen/widgets.h"

// Set the first three; the rest starts as zeros.
typedef struct {
    App *app;
    const ListKind *kind;
    ListQuery query;
    GPtrArray *rows; // NULL until the first answer
    GPtrArray *arriving;
    uint32_t request;
    char *refusal;
    Picker picker;
} Listing;

// Fetches it anew. The rows stay until the new ones are all there.
void listing_refresh(Listing *listing);
void listing_clear(Listing *listing);
void listing_take(Listing *listing, const ServerMessage *message);

PickerResult listing_key(Listing *listing, Key key);
// The row at the cursor, or NULL.
const void *listing_chosen(const Listing *listing);
void listing_draw(Listing *listing, Area area, bool shows_cursor);
