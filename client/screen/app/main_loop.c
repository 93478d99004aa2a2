#include "client/screen/app/main_loop.h"

#include <signal.h>

#include "client/core/limits.h"
#include "client/screen/app/current_server.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/canvas/terminal.h"
#include "common/base/clock.h"

enum {
    MAX_NOTICE_ROWS = 4
};

static bool is_too_small(Area screen) {
    return screen.width < MIN_COLUMNS || screen.height < MIN_ROWS;
}

static void on_key(void *context, Key key) {
    App *app = context;
    Page *page = app_top_page(app);
    if (!page)
        return;
    g_clear_pointer(&app->notice, g_free);
    app->asks_to_quit = false;
    if (!page->kind->takes_text && key >= 'A' && key <= 'Z')
        key += 'a' - 'A';
    if (page->kind->key && page->kind->key(page, key))
        return;
    if (key == '?' && page->kind->help)
        dialog_help(app, page->kind->help(page));
    else if (key == PRESS_ESCAPE || key == 'q')
        page_close(page);
}

static void on_interrupted(void *context, int signal_number) {
    App *app = context;
    if (signal_number == SIGINT && app->gateway && !app->asks_to_quit && app_top_page(app)) {
        app->asks_to_quit = true; // a second Ctrl-C is the answer
        dialog_confirm(app->pages->pdata[0], QUESTION_TO_END_ROOM, page_close);
        return;
    }
    app->signal_number = signal_number;
    app_quit(app, NULL);
}

static void draw_heading(const App *app, Area area) {
    Style style = INK_CYAN | INVERSE;
    draw_fill(area, style, " ");
    int x = draw(area, 1, 0, style | BOLD, "Parlor");
    if (app->title)
        x = draw(area, x, 0, style, "  %s", app->title);
    g_autofree char *place = current_server_describe(app);
    draw_right(area_part(area, x + 2, 0, area.width - x - 3, 1), 0, style, "%s", place);
}

static void draw_notice(const App *app, Area area) {
    g_autofree char *outage =
        app->outage ? g_strconcat(app->outage, " Reconnecting...", NULL) : NULL;
    const char *text = outage ? outage : app->notice;
    if (!text)
        return;
    if (!outage && app->notice_until_ms) {
        int64_t left_ms = app->notice_until_ms - clock_now_ms();
        if (left_ms <= 0)
            return;
        canvas_draw_again_in((int)left_ms);
    }
    int rows = MIN(paragraph_rows(text, area.width - 2), MAX_NOTICE_ROWS);
    Area strip = area_part(area, 0, area.height - rows, area.width, rows);
    Style style = (outage ? INK_RED : INK_YELLOW) | INVERSE;
    draw_fill(strip, style, " ");
    draw_paragraph(area_inset(strip, 1, 0), 0, style, text);
}

static void draw_pages(App *app, Area screen) {
    Page **pages = (Page **)app->pages->pdata;
    guint first = app->pages->len - 1;
    while (first > 0 && pages[first]->kind->floats)
        first--;
    Area body = area_inset(screen, 0, 1);
    g_clear_pointer(&app->title, g_free);
    for (guint index = first; index < app->pages->len; index++) {
        bar_clear();
        canvas_forget_click_areas();
        if (pages[index]->kind->draw)
            pages[index]->kind->draw(pages[index], body);
    }
    draw_heading(app, area_part(screen, 0, 0, screen.width, 1));
    draw_notice(app, body);
    bar_draw(area_part(screen, 0, screen.height - 1, screen.width, 1));
}

static void draw_frame(App *app) {
    Area screen = canvas_begin();
    if (is_too_small(screen)) {
        g_autofree char *plea =
            g_strdup_printf("This window is too small: %dx%d. Parlor needs %dx%d. Enlarge it, or "
                            "press Ctrl-C and use --plain.",
                            screen.width, screen.height, MIN_COLUMNS, MIN_ROWS);
        draw_paragraph(screen, 0, BOLD, plea);
    } else {
        draw_pages(app, screen);
    }
    canvas_show();
}

static void wake(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                 void *context G_GNUC_UNUSED) {
}

// Whatever wakes the loop may have changed something, so each pass ends in a frame. Curses sends
// only the differences, and nothing wakes an idle loop.
static void run_loop(App *app) {
    struct event *frame_timer = evtimer_new(app->loop, wake, NULL);
    int64_t next_frame_at = 0;
    for (app_free_closed_pages(app); app_top_page(app); app_free_closed_pages(app)) {
        int64_t delay_ms = next_frame_at - clock_now_ms();
        if (delay_ms <= 0) {
            draw_frame(app);
            next_frame_at = clock_now_ms() + FRAME_MS;
            delay_ms = canvas_next_frame_ms();
        }
        if (delay_ms >= 0)
            clock_arm(frame_timer, delay_ms);
        else
            event_del(frame_timer);
        event_base_loop(app->loop, EVLOOP_ONCE);
    }
    event_free(frame_timer);
}

bool main_loop_run(App *app, GError **error) {
    static const TerminalHandlers handlers = {on_key, on_interrupted};
    app_free_closed_pages(app);
    if (app->pages->len) {
        Terminal *terminal = terminal_open(app->loop, &handlers, app);
        run_loop(app);
        terminal_close(terminal);
    }
    opponents_free(app->opponents);
    current_server_close(app);
    bool well = !app->error;
    int signal_number = app->signal_number;
    if (!well)
        g_propagate_error(error, app->error);
    app_free(app);
    if (signal_number && well)
        raise(signal_number);
    return well;
}
