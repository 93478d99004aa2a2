#include "client/screen/hosting.h"

#include <event2/buffer.h>

#include "client/core/stderr_tail.h"
#include "client/screen/connection.h"
#include "client/screen/dialogs.h"
#include "client/screen/pages.h"
#include "client/web/qr.h"

struct Hosting {
    Child *gateway;
    StderrTail *words;
    struct event *readable;
    struct evbuffer *output;
    char *url;     // once it listens
    char *failure; // once it has ended
};

static void on_output(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    Hosting *hosting = context;
    if (evbuffer_read(hosting->output, descriptor, -1) <= 0)
        event_del(hosting->readable);
    for (char *line; (line = evbuffer_readln(hosting->output, NULL, EVBUFFER_EOL_LF)); free(line)) {
        const char *url = strstr(line, "http://");
        if (url && !hosting->url)
            hosting->url = g_strndup(url, strcspn(url, " "));
    }
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    Hosting *hosting = context;
    char *words = stderr_tail_line(hosting->words);
    hosting->failure = words ? words : child_describe_status(wait_status);
}

static Hosting *hosting_start(App *app) {
    Hosting *hosting = g_new0(Hosting, 1);
    g_autoptr(GError) error = NULL;
    g_autofree char *program = child_find_program("parlor", &error);
    ChildOptions options = {.arguments = (const char *[]){program, "--server",
                                                          app->destination->link.address, "web",
                                                          "--lan", NULL},
                            .pipe_output = true,
                            .pipe_errors = true,
                            .exited = on_exited,
                            .context = hosting};
    hosting->gateway = program ? child_start(app->loop, &options, &error) : NULL;
    if (!hosting->gateway) {
        hosting->failure = g_strdup(error->message);
        return hosting;
    }
    hosting->words = stderr_tail_new(app->loop, hosting->gateway);
    hosting->output = evbuffer_new();
    hosting->readable = event_new(app->loop, child_output(hosting->gateway), EV_READ | EV_PERSIST,
                                  on_output, hosting);
    event_add(hosting->readable, NULL);
    return hosting;
}

void hosting_free(Hosting *hosting) {
    stderr_tail_free(hosting->words);
    g_clear_pointer(&hosting->readable, event_free);
    g_clear_pointer(&hosting->output, evbuffer_free);
    g_clear_pointer(&hosting->gateway, child_free);
    g_free(hosting->url);
    g_free(hosting->failure);
    g_free(hosting);
}

// Returns the columns that it takes, at the right.
static int draw_qr_code(Area area, const char *url) {
    g_auto(GStrv) lines = canvas_has_unicode() ? qr_lines(url) : NULL;
    for (int y = 0; lines && lines[y]; y++)
        draw_right(area, y, INK_WHITE | ON(INK_BLACK), "%s", lines[y]);
    return lines ? canvas_width(lines[0]) + 1 : 0;
}

static void draw_hosting(Page *page, Area whole) {
    const Hosting *hosting = page->app->hosting;
    Area area = draw_dialog(whole, 72, 16, "You are hosting for the room");
    g_autofree char *address = connection_public_address(page->app);
    bar_add(PRESS_ENTER, "Enter", "to the lobby");
    bar_add('s', "s", "stop hosting");
    if (!hosting || !address)
        return;
    if (hosting->url && !hosting->failure)
        area.width -= draw_qr_code(area, hosting->url);
    int y = draw_paragraph(area, 0, PLAIN,
                           "Friends who have Parlor choose \"Find a server\", or type:");
    draw(area, 0, y + 1, ACCENT, "parlor --server %s", address);
    y = draw_paragraph(area, y + 4, PLAIN, "The others open this in a browser:") + 1;
    if (hosting->failure)
        y = draw_paragraph(area, y, BAD, hosting->failure);
    else
        y = draw_paragraph(area, y, ACCENT, hosting->url ? hosting->url : "(no address yet)");
    draw_paragraph(area, y + 2, DIM,
                   "Anybody on this network can come. The server ends when you quit.");
}

static void stop_hosting(Page *page) {
    page_close(page);
    connection_start_server(page->app, LOCAL_SERVER_PERSONAL);
}

static bool hosting_key(Page *page, Key key) {
    if (key == 's')
        dialog_confirm(page, "End the room's server?", stop_hosting);
    else if (key == PRESS_ENTER)
        page_close(page);
    return key == 's' || key == PRESS_ENTER;
}

void hosting_open(App *app) {
    static const PageKind kind = {.draw = draw_hosting, .key = hosting_key};
    if (!app->hosting) {
        connection_start_server(app, LOCAL_SERVER_ROOM);
        if (!app->destination)
            return;
        app->hosting = hosting_start(app);
    }
    app_open(app, sizeof(Page), &kind);
}
