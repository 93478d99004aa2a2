#include "client/screen/app/app.h"

#include "common/base/clock.h"

static void on_bot_failed(void *context, const char *match, const char *why) {
    App *app = context;
    for (guint index = 0; index < app->pages->len; index++) {
        Page *page = app->pages->pdata[index];
        if (!page->closed && page->kind->bot_failed)
            page->kind->bot_failed(page, match, why);
    }
}

App *app_new(void) {
    App *app = g_new0(App, 1);
    app->loop = event_base_new();
    app->pages = g_ptr_array_new();
    app->opponents = opponents_new(app->loop, false, on_bot_failed, app);
    return app;
}

void app_free(App *app) {
    g_ptr_array_unref(app->pages);
    event_base_free(app->loop);
    g_free(app->name);
    g_free(app->title);
    g_free(app->notice);
    g_free(app);
}

Page *app_open(App *app, size_t size, const PageKind *kind) {
    Page *page = g_malloc0(size);
    *page = (Page){.kind = kind, .app = app};
    g_ptr_array_add(app->pages, page);
    return page;
}

Page *app_top_page(const App *app) {
    for (guint index = app->pages->len; index-- > 0;)
        if (!((Page *)app->pages->pdata[index])->closed)
            return app->pages->pdata[index];
    return NULL;
}

bool page_is_on_top(const Page *page) {
    return app_top_page(page->app) == page;
}

bool page_is_at_bottom(const Page *page) {
    Page **pages = (Page **)page->app->pages->pdata;
    while (*pages != page && (*pages)->closed)
        pages++;
    return *pages == page;
}

void app_close_above(Page *page) {
    Page **pages = (Page **)page->app->pages->pdata;
    for (guint index = page->app->pages->len - 1; pages[index] != page; index--)
        pages[index]->closed = true;
}

// What lies above a page may point to it, so that closes too.
void page_close(Page *page) {
    if (!page->closed)
        app_close_above(page);
    page->closed = true;
}

void app_quit(App *app, GError *error) {
    for (guint index = 0; index < app->pages->len; index++)
        ((Page *)app->pages->pdata[index])->closed = true;
    if (app->error)
        g_clear_error(&error);
    else
        app->error = error;
}

void page_fail(Page *page, GError *error) {
    if (page_is_at_bottom(page)) {
        app_quit(page->app, error);
        return;
    }
    app_notice(page->app, "%s", error->message);
    g_error_free(error);
    page_close(page);
}

void app_title(App *app, const char *format, ...) {
    FORMAT_TEXT(text, format);
    g_free(app->title);
    app->title = g_steal_pointer(&text);
}

void app_notice(App *app, const char *format, ...) {
    FORMAT_TEXT(text, format);
    g_free(app->notice);
    app->notice = g_steal_pointer(&text);
    app->notice_until_ms = 0;
}

void app_brief_notice(App *app, const char *text) {
    enum {
        BRIEF_NOTICE_MS = 3000
    };
    app_notice(app, "%s", text);
    app->notice_until_ms = clock_now_ms() + BRIEF_NOTICE_MS;
}

bool app_is_connected(const App *app) {
    return app->link && link_is_ready(app->link);
}

uint32_t app_send(App *app, const ProtobufCMessage *body) {
    return app_is_connected(app) ? link_request(app->link, body) : 0;
}

// Returns whether that has closed another.
static bool free_some_pages(App *app) {
    bool top_closed = app->pages->len && ((Page *)app->pages->pdata[app->pages->len - 1])->closed;
    for (guint index = app->pages->len; index-- > 0;) {
        Page *page = app->pages->pdata[index];
        if (!page->closed)
            continue;
        if (page->kind->free)
            page->kind->free(page);
        g_free(g_ptr_array_remove_index(app->pages, index));
    }
    Page *top = app_top_page(app);
    if (top_closed && top && top->kind->uncovered)
        top->kind->uncovered(top);
    return top && top->closed;
}

void app_free_closed_pages(App *app) {
    while (free_some_pages(app))
        continue;
}
