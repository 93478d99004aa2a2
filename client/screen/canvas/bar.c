#include "client/screen/canvas/bar.h"

enum {
    MAX_ENTRIES = 12,
    KEPT_ENTRIES = 2, // the last ones, help and the way out, are never crowded out
};

typedef struct {
    Key key;
    const char *keys, *action;
} Entry;

static Entry entries[MAX_ENTRIES];
static int entry_count;

void bar_add(Key key, const char *keys, const char *action) {
    if (entry_count < MAX_ENTRIES)
        entries[entry_count++] = (Entry){key, keys, action};
}

void bar_clear(void) {
    entry_count = 0;
}

static int entry_width(const Entry *entry) {
    return canvas_width(entry->keys) + 1 + canvas_width(entry->action) + 2;
}

void bar_draw(Area area) {
    int reserved = 0;
    for (int index = MAX(entry_count - KEPT_ENTRIES, 0); index < entry_count; index++)
        reserved += entry_width(&entries[index]);
    int x = 1;
    for (int index = 0; index < entry_count; index++) {
        const Entry *entry = &entries[index];
        int width = entry_width(entry);
        if (index < entry_count - KEPT_ENTRIES && x + width + reserved > area.width + 2)
            continue;
        canvas_click_area(area_part(area, x, 0, width - 2, 1), entry->key);
        draw(area, draw(area, x, 0, ACCENT, "%s ", entry->keys), 0, PLAIN, "%s", entry->action);
        x += width;
    }
}
