#include "client/screen/screen.h"

#include "client/screen/connection.h"
#include "client/screen/pages.h"
#include "client/screen/terminal.h"

bool screen_is_wanted(void) {
    return !client_options.plain && terminal_is_usable();
}

static bool connect_and_run(App *app, GError **error) {
    GError *failure = NULL;
    Destination *destination = destination_from_options(&failure);
    connection_open(app, destination, failure);
    return app_run(app, error);
}

bool screen_menu(GError **error) {
    App *app = app_new();
    app->has_menu = true;
    menu_open(app);
    return connect_and_run(app, error);
}

bool screen_match(TableRequest *wish, GError **error) {
    App *app = app_new();
    app->visitor = wish->kind == REQUEST_WATCH;
    table_open(app, wish);
    return connect_and_run(app, error);
}

bool screen_replay(Record *record, GError **error) {
    App *app = app_new();
    replay_open_record(app, record);
    return app_run(app, error);
}

bool screen_stage(GError **error) {
    App *app = app_new();
    app->visitor = true;
    final_stage_open(app);
    return connect_and_run(app, error);
}
