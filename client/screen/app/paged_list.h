// One of the server's lists with a cursor. It fetches pages as the cursor nears its end.
#pragma once

#include "client/core/lists.h"
#include "client/screen/app/app.h"
#include "client/screen/canvas/widgets.h"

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
} PagedList;

// Fetches it anew. The rows stay until the new ones are all there.
void paged_list_refresh(PagedList *listing);
void paged_list_clear(PagedList *listing);
void paged_list_take(PagedList *listing, const ServerMessage *message);

PickerResult paged_list_key(PagedList *listing, Key key);
// The row at the cursor, or NULL.
const void *paged_list_chosen(const PagedList *listing);
void paged_list_draw(PagedList *listing, Area area, bool shows_cursor);
