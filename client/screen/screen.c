#include "client/screen/screen.h"

#include "client/screen/app/current_server.h"
#include "client/screen/app/main_loop.h"
#include "client/screen/canvas/terminal.h"
#include "client/screen/pages/menu.h"
#include "client/screen/table/replay.h"
#include "client/screen/table/table.h"
#include "client/screen/tournament/tournament_page.h"

bool screen_is_wanted(void) {
    return !client_options.plain && terminal_is_usable();
}

static bool connect_and_run(App *app, GError **error) {
    app->open_tournament = tournament_page_open_code;
    current_server_open_first(app);
    return main_loop_run(app, error);
}

bool screen_menu(GError **error) {
    App *app = app_new();
    app->has_menu = true;
    menu_open(app);
    return connect_and_run(app, error);
}

bool screen_match(TableRequest *request, GError **error) {
    App *app = app_new();
    app->visitor = request->kind == REQUEST_WATCH;
    table_open(app, request);
    return connect_and_run(app, error);
}

bool screen_replay(Record *record, GError **error) {
    App *app = app_new();
    replay_open_record(app, record);
    return main_loop_run(app, error);
}

bool screen_tournament(TournamentRequest *request, GError **error) {
    App *app = app_new();
    app->visitor = request->kind == TOURNAMENT_PRESENT;
    tournament_page_open(app, request);
    return connect_and_run(app, error);
}
