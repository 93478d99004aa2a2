#include "client/screen/table/chat.h"

#include "client/core/limits.h"
#include "client/screen/canvas/widgets.h"
#include "common/base/limits.h"
#include "common/base/text.h"

enum {
    SCROLL_LINES = 3
};

typedef struct {
    Style style;
    char *text;
} Line;

static void line_free(void *line) {
    g_free(((Line *)line)->text);
    g_free(line);
}

void chat_add(Chat *chat, Style style, const char *format, ...) {
    FORMAT_TEXT(text, format);
    Line *line = g_new(Line, 1);
    *line = (Line){style, text_plain(text, 2 * (size_t)MAX_CHAT_CHARACTERS)};
    g_queue_push_tail(&chat->lines, line);
    if (chat->lines.length > MAX_TALK_LINES)
        line_free(g_queue_pop_head(&chat->lines));
    chat->scrolled = MIN(chat->scrolled + (chat->scrolled > 0), chat->lines.length - 1);
}

void chat_clear(Chat *chat) {
    g_queue_clear_full(&chat->lines, line_free);
    chat->scrolled = 0;
}

bool chat_key(Chat *chat, Key key) {
    if (key == PRESS_PAGE_UP && chat->lines.length)
        chat->scrolled = MIN(chat->scrolled + SCROLL_LINES, chat->lines.length - 1);
    else if (key == PRESS_PAGE_DOWN)
        chat->scrolled -= MIN(chat->scrolled, SCROLL_LINES);
    return key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN;
}

void chat_draw(const Chat *chat, Area area) {
    int y = area.height;
    const GList *newest = chat->lines.tail;
    for (guint skipped = 0; skipped < chat->scrolled; skipped++)
        newest = newest->prev;
    if (chat->scrolled)
        draw_right(area, --y, ACCENT, "%u more: PgDn", chat->scrolled);
    for (const GList *each = newest; each && y > 0; each = each->prev) {
        const Line *line = each->data;
        y -= paragraph_rows(line->text, area.width);
        draw_paragraph(area, y, line->style, line->text);
    }
}

typedef struct {
    Page page;
    char *match;
    Field field;
} ChatLine;

static void draw_line(Page *page, Area area) {
    Area row = area_part(area, 0, area.height - 1, area.width, 1);
    draw_fill(row, PLAIN, " ");
    int x = draw(row, 1, 0, ACCENT, "Say: ");
    field_draw(&((ChatLine *)page)->field, area_part(row, x, 0, row.width - x - 1, 1), false);
    bar_add(PRESS_ENTER, "Enter", "send");
    bar_add(PRESS_ESCAPE, "Esc", "cancel");
}

static bool line_key(Page *page, Key key) {
    ChatLine *line = (ChatLine *)page;
    Parlor__Chat chat = PARLOR__CHAT__INIT;
    chat.match = line->match;
    chat.text = (char *)field_text(&line->field);
    if (key == PRESS_ENTER && *chat.text && !app_send(page->app, &chat.base))
        return true; // the line is kept until the server is back
    if (key == PRESS_ENTER || key == PRESS_ESCAPE)
        page_close(page);
    else
        field_key(&line->field, key, MAX_CHAT_CHARACTERS);
    return true;
}

static void free_line(Page *page) {
    g_free(((ChatLine *)page)->match);
    field_clear(&((ChatLine *)page)->field);
}

void chat_open_line(App *app, const char *match) {
    static const PageKind kind = {
        .draw = draw_line, .key = line_key, .free = free_line, .floats = true, .takes_text = true};
    APP_OPEN(app, ChatLine, &kind)->match = g_strdup(match);
}
