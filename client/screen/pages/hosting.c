#include "client/screen/pages/hosting.h"

#include "client/screen/app/current_server.h"
#include "client/screen/app/dialogs.h"
#include "common/http/qr_code.h"
#include "common/http/site_address.h"

// Returns the columns that it takes, at the right.
static int draw_qr_code(Area area, const char *url) {
    g_auto(GStrv) lines = canvas_has_unicode() ? qr_code_lines(url) : NULL;
    for (int y = 0; lines && lines[y]; y++)
        draw_right(area, y, INK_WHITE | ON(INK_BLACK), "%s", lines[y]);
    return lines ? canvas_width(lines[0]) + 1 : 0;
}

static void draw_hosting(Page *page, Area whole) {
    const GatewayProcess *gateway = page->app->gateway;
    Area area = draw_dialog(whole, 72, 18, "You are hosting for the room");
    g_autofree char *address = current_server_public_address(page->app);
    bar_add(PRESS_ENTER, "Enter", "to the lobby");
    bar_add('s', "s", "stop hosting");
    if (!gateway || !address)
        return;
    if (gateway->url && !gateway->failure)
        area.width -= draw_qr_code(area, gateway->url);
    int y = draw_paragraph(area, 0, PLAIN,
                           "Friends who have Parlor choose \"Find a server\", or type:");
    draw(area, 0, y + 1, ACCENT, "parlor --server %s", address);
    y = draw_paragraph(area, y + 3, PLAIN, "The others open this in a browser:") + 1;
    if (gateway->failure)
        y = draw_paragraph(area, y, BAD, gateway->failure);
    else
        y = draw_paragraph(area, y, ACCENT, gateway->url ? gateway->url : "(no address yet)");
    if (gateway->url && !gateway->failure)
        y = draw_paragraph(area, y + 1, PLAIN,
                           g_str_has_prefix(gateway->url, "https:")
                               ? BROWSER_WARNING_HELP
                               : "Browsers are not encrypted.");
    draw_paragraph(area, y + 1, DIM,
                   "Anybody on this network can come. The server ends when you quit.");
}

static void stop_hosting(Page *page) {
    page_close(page);
    current_server_start(page->app, LOCAL_SERVER_PERSONAL);
}

static bool hosting_key(Page *page, Key key) {
    if (key == 's')
        dialog_confirm(page, "End the room's server?", stop_hosting);
    else if (key == PRESS_ENTER)
        page_close(page);
    return key == 's' || key == PRESS_ENTER;
}

static const PageKind hosting_kind = {.draw = draw_hosting, .key = hosting_key};

static void start_hosting(Page *menu, int choice, const char *label G_GNUC_UNUSED) {
    App *app = menu->app;
    current_server_start(app, LOCAL_SERVER_ROOM);
    if (!app->destination)
        return;
    app->gateway = gateway_process_start(app->loop, app->destination->link.address, choice == 1);
    app_open(app, sizeof(Page), &hosting_kind);
}

void hosting_open(App *app) {
    if (app->gateway) {
        app_open(app, sizeof(Page), &hosting_kind);
        return;
    }
    Choice *choice =
        dialog_choice(app->pages->pdata[0], "How should browsers connect?", start_hosting);
    choice_add(
        choice, "Encrypted, with a warning",
        "Nobody else can read along. Each guest must click past the browser's warning once.");
    choice_add(choice, "No warning, no encryption",
               "Anyone on this network can read along or take a browser's seat. Browsers cannot "
               "type a password.");
}
