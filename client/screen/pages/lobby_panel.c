#include "client/screen/pages/lobby_panel.h"

#include "client/screen/table/table.h"

void lobby_panel_init(LobbyPanel *lobby, App *app) {
    *lobby = (LobbyPanel){.app = app,
                          .matches = {.app = app, .kind = &lobby_list, .query.follow = true},
                          .tournaments = {.app = app, .kind = &tournament_list}};
}

void lobby_panel_clear(LobbyPanel *lobby) {
    paged_list_clear(&lobby->matches);
    paged_list_clear(&lobby->tournaments);
}

void lobby_panel_refresh(LobbyPanel *lobby) {
    paged_list_refresh(&lobby->matches);
    paged_list_refresh(&lobby->tournaments);
}

static bool has_room_for_us(const App *app, const Parlor__Table *table) {
    for (size_t seat = 0; seat < table->n_seats && !table->bots_only; seat++) {
        const char *name = table->seats[seat]->name;
        if (!*name)
            name = table->seats[seat]->kept_for;
        if (!*name || (app->link && g_str_equal(name, link_name(app->link))))
            return true;
    }
    return false;
}

// Until the user goes there, the cursor is on the newest table with a seat for us, so it is in
// sight.
static void point_at_open_table(LobbyPanel *lobby) {
    const GPtrArray *rows = lobby->matches.rows;
    lobby->matches.picker = (Picker){0};
    for (guint index = rows ? rows->len : 0; index-- > 0;)
        if (has_room_for_us(lobby->app, rows->pdata[index]))
            lobby->matches.picker.chosen = (int)index;
}

bool lobby_panel_take(LobbyPanel *lobby, const ServerMessage *message) {
    bool refused = MESSAGE_IS(message, ERROR) && message->request == lobby->matches.request;
    paged_list_take(&lobby->matches, message);
    paged_list_take(&lobby->tournaments, message);
    lobby->has_cursor &= lobby_panel_chosen(lobby) != NULL;
    if (!lobby->has_cursor && MESSAGE_IS(message, LOBBY))
        point_at_open_table(lobby);
    return refused || MESSAGE_IS(message, LOBBY_CHANGED);
}

const Parlor__Table *lobby_panel_chosen(const LobbyPanel *lobby) {
    return paged_list_chosen(&lobby->matches);
}

const Parlor__Tournament *lobby_panel_tournament(const LobbyPanel *lobby) {
    const Parlor__Tournament *found = NULL;
    const GPtrArray *rows = lobby->tournaments.rows;
    for (guint index = 0; rows && index < rows->len; index++) {
        const Parlor__Tournament *tournament = rows->pdata[index];
        if (!tournament->ended && tournament->you >= 0)
            return tournament;
        if (!found && tournament->open)
            found = tournament;
    }
    return found;
}

void lobby_panel_draw(LobbyPanel *lobby, Area area) {
    const App *app = lobby->app;
    size_t people = app->room ? app->room->n_people : 0;
    g_autofree char *title = g_strdup_printf(people > 1 ? "Lobby: %zu here" : "Lobby", people);
    Area inside = draw_box(area, lobby->has_cursor ? INK_CYAN : DIM, title);
    const Parlor__Tournament *tournament = lobby_panel_tournament(lobby);
    if (tournament) {
        draw(inside, 1, 0, GOOD, "Press t: %s",
             tournament->you >= 0 ? "your tournament goes on." : "a tournament is open to enter.");
        canvas_click_area(area_part(inside, 0, 0, inside.width, 1), 't');
        inside = area_part(inside, 0, 1, inside.width, inside.height);
    }
    if (!paged_list_chosen(&lobby->matches) && app->destination &&
        destination_is_private(app->destination))
        draw_paragraph(area_inset(inside, 1, 0), 0, DIM,
                       "You are playing on this computer alone. To meet friends, press f to find "
                       "their server, or o to host for the room.");
    else
        paged_list_draw(&lobby->matches, inside, lobby->has_cursor);
}

bool lobby_panel_key(LobbyPanel *lobby, Key key) {
    App *app = lobby->app;
    PickerResult result = paged_list_key(&lobby->matches, key);
    const Parlor__Table *table = lobby_panel_chosen(lobby);
    if (!table || (key != 'w' && result != PICKER_PICKED))
        return result != PICKER_IGNORED;
    bool joins = key != 'w' && has_room_for_us(app, table);
    // A tournament's code leads to our match, and to those after it.
    const char *way_in = *table->tournament ? table->tournament : table->match;
    table_open(app, joins ? table_request_to_join(way_in) : table_request_to_watch(table->match));
    return true;
}
