#include "client/screen/pages/servers.h"

#include "client/core/server_search.h"
#include "client/core/wording.h"
#include "client/screen/app/current_server.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/canvas/widgets.h"

#define STILL_HOSTING "You are hosting for the room. To stop, press o and then s."

typedef struct {
    Page page;
    ServerSearch *search;
    Picker picker;
} Servers;

// With an empty address, to a private server.
static bool go_to(Page *page, const char *address, GError **error) {
    App *app = page->app;
    if (app->gateway)
        return error_usage(error, STILL_HOSTING);
    Destination *destination = *address ? destination_at(address, error) : NULL;
    if (destination)
        current_server_open(app, destination, NULL);
    else if (!*address)
        current_server_start(app, LOCAL_SERVER_PERSONAL);
    return destination || !*address;
}

void servers_ask_address(App *app) {
    dialog_prompt(app->pages->pdata[0],
                  &(Prompt){.title = "Go to a server",
                            .question = "HOST or HOST:PORT. Leave it empty to play on this "
                                        "computer alone.",
                            .answered = go_to});
}

static void draw_servers(Page *page, Area whole) {
    Servers *servers = (Servers *)page;
    const GPtrArray *found = server_search_servers(servers->search);
    app_title(page->app, "Find a server");
    Area area = draw_box(area_inset(whole, 1, 0), INK_CYAN, "Servers on this network");
    int end = picker_lay_out(&servers->picker, (int)found->len, area);
    for (int index = servers->picker.top; index < end; index++) {
        const FoundServer *server = found->pdata[index];
        Style style = picker_row_style(&servers->picker, index, area);
        int y = index - servers->picker.top;
        draw(area_part(area, 1, y, 22, 1), 0, 0, style | BOLD, "%s", server->name);
        draw(area, 24, y, style, "%-22s%u player%s  %s", server->address, server->players,
             wording_plural(server->players), server_search_remark(server));
    }
    if (!found->len)
        draw_paragraph(area_inset(area, 1, 0), 0, DIM,
                       server_search_is_searching(servers->search) ? "Searching..."
                                                                   : NO_SERVER_FOUND);
    else
        bar_add(PRESS_ENTER, "Enter", "go there");
    bar_add('f', "f", "search again");
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static bool servers_key(Page *page, Key key) {
    Servers *servers = (Servers *)page;
    const GPtrArray *found = server_search_servers(servers->search);
    PickerResult result = picker_key(&servers->picker, (int)found->len, key);
    if (key != 'f' && result != PICKER_PICKED)
        return result != PICKER_IGNORED;
    g_autoptr(GError) error = NULL;
    page_close(page);
    if (key == 'f')
        servers_open(page->app);
    else if (!go_to(page, ((FoundServer *)found->pdata[servers->picker.chosen])->address, &error))
        app_notice(page->app, "%s", error->message);
    return true;
}

static void free_servers(Page *page) {
    server_search_free(((Servers *)page)->search);
}

void servers_open(App *app) {
    static const PageKind kind = {.draw = draw_servers, .key = servers_key, .free = free_servers};
    g_autoptr(GError) error = NULL;
    ServerSearch *search = server_search_start(app->loop, &error);
    if (search)
        APP_OPEN(app, Servers, &kind)->search = search;
    else
        app_notice(app, "%s", error->message);
}
