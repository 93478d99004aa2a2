#include "client/screen/app/paged_list.h"

#include "client/core/limits.h"

static int row_count(const PagedList *listing) {
    return listing->rows ? (int)listing->rows->len : 0;
}

static void request_page(PagedList *listing) {
    listing->request = app_is_connected(listing->app)
                           ? listing->kind->request(listing->app->link, listing->query)
                           : 0;
}

void paged_list_refresh(PagedList *listing) {
    g_clear_pointer(&listing->arriving, g_ptr_array_unref);
    listing->arriving = g_ptr_array_new_with_free_func(message_free);
    listing->query.from = 0;
    request_page(listing);
}

void paged_list_clear(PagedList *listing) {
    g_clear_pointer(&listing->rows, g_ptr_array_unref);
    g_clear_pointer(&listing->arriving, g_ptr_array_unref);
    g_clear_pointer(&listing->refusal, g_free);
    listing->request = 0;
    listing->picker = (Picker){0};
}

static void free_cells(char **cells) {
    for (int column = 0; column < LIST_COLUMNS; column++)
        g_free(cells[column]);
}

// Its first cell tells a row from the others. The caller frees it.
static char *key_of(const PagedList *listing, int index) {
    char *cells[LIST_COLUMNS];
    listing->kind->describe(listing->rows->pdata[index], (guint)index, cells);
    char *key = g_steal_pointer(&cells[0]);
    free_cells(cells);
    return key;
}

// The cursor stays on its row, so that Enter never takes one that has slid under it.
static void show_arrived(PagedList *listing) {
    g_autofree char *chosen =
        paged_list_chosen(listing) ? key_of(listing, listing->picker.chosen) : NULL;
    g_clear_pointer(&listing->rows, g_ptr_array_unref);
    listing->rows = g_steal_pointer(&listing->arriving);
    listing->picker.chosen = MAX(MIN(listing->picker.chosen, row_count(listing) - 1), 0);
    for (int index = 0; chosen && index < row_count(listing); index++) {
        g_autofree char *key = key_of(listing, index);
        if (g_str_equal(key, chosen))
            listing->picker.chosen = index;
    }
}

static bool wants_more(const PagedList *listing, const GPtrArray *rows) {
    return listing->query.from && (int)rows->len < listing->picker.chosen + LISTED_ROWS_AHEAD;
}

void paged_list_take(PagedList *listing, const ServerMessage *message) {
    if (!listing->request || message->request != listing->request)
        return;
    listing->request = 0;
    g_clear_pointer(&listing->refusal, g_free);
    if (message->body_case != listing->kind->answer) {
        listing->refusal = g_strdup(MESSAGE_IS(message, ERROR) ? message->error->text : "");
        return;
    }
    GPtrArray *rows = listing->arriving ? listing->arriving : listing->rows;
    guint before = rows->len;
    listing->query.from = listing->kind->collect(message, rows);
    if (rows->len > before && wants_more(listing, rows))
        request_page(listing);
    else if (listing->arriving)
        show_arrived(listing);
}

PickerResult paged_list_key(PagedList *listing, Key key) {
    PickerResult result = picker_key(&listing->picker, row_count(listing), key);
    if (listing->rows && !listing->request && wants_more(listing, listing->rows))
        request_page(listing);
    return result;
}

const void *paged_list_chosen(const PagedList *listing) {
    int chosen = listing->picker.chosen;
    return chosen < row_count(listing) ? listing->rows->pdata[chosen] : NULL;
}

static void draw_cells(Area area, int y, Style style, const char *const *cells, const int *widths) {
    for (int column = 0, x = 1; column < LIST_COLUMNS; x += widths[column++] + 2)
        draw(area, x, y, style, "%s", cells[column]);
}

void paged_list_draw(PagedList *listing, Area area, bool shows_cursor) {
    if (!row_count(listing)) {
        const char *why = listing->rows ? listing->kind->when_empty : "";
        draw_paragraph(area_inset(area, 1, 0), 0, DIM, listing->refusal ? listing->refusal : why);
        return;
    }
    Area list = area_part(area, 0, 1, area.width, area.height);
    int end = picker_lay_out(&listing->picker, row_count(listing), list), top = listing->picker.top;
    g_autofree char **cells = g_new(char *, (gsize)(end - top) * LIST_COLUMNS);
    int widths[LIST_COLUMNS];
    for (int column = 0; column < LIST_COLUMNS; column++)
        widths[column] = canvas_width(listing->kind->headings[column]);
    for (int index = top; index < end; index++) {
        char **row = cells + (index - top) * LIST_COLUMNS;
        listing->kind->describe(listing->rows->pdata[index], (guint)index, row);
        for (int column = 0; column < LIST_COLUMNS; column++)
            widths[column] = MAX(widths[column], canvas_width(row[column]));
    }
    draw_cells(area, 0, DIM, listing->kind->headings, widths);
    for (int index = top; index < end; index++) {
        char **row = cells + (index - top) * LIST_COLUMNS;
        Style style = shows_cursor ? picker_row_style(&listing->picker, index, list) : PLAIN;
        draw_cells(list, index - top, style, (const char *const *)row, widths);
        free_cells(row);
    }
}
