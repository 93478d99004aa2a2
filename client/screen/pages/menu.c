#include "client/screen/pages/menu.h"

#include "client/core/limits.h"
#include "client/core/wording.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/app/room_state.h"
#include "client/screen/pages/account.h"
#include "client/screen/pages/calls.h"
#include "client/screen/pages/history.h"
#include "client/screen/pages/hosting.h"
#include "client/screen/pages/lobby_panel.h"
#include "client/screen/pages/people.h"
#include "client/screen/pages/quick_start.h"
#include "client/screen/pages/servers.h"
#include "client/screen/pages/setup.h"
#include "client/screen/table/table.h"
#include "client/screen/tournament/tournament_list.h"
#include "common/base/clock.h"
#include "common/rules/registry.h"

enum {
    MENU_COLUMNS = 29,
    BANNER_ROWS = 5,
    ABOUT_ROWS = 10,
    MAX_WIDTH = 120,
    MAX_HEIGHT = 36,
    PRESS_ENTRY = PRESS_ITEM / 4 * 3, // plus its number; the lobby's rows are the items
};

typedef struct {
    Page page;
    int chosen;       // the games, then the entries
    const Game *game; // the last one that the cursor was on
    LobbyPanel lobby;
    bool has_seen_room, has_seen_tournaments;
    char to_end[CODE_LENGTH + 1];
    struct event *refresh;
} Menu;

static bool join_typed(Page *page, const char *code, GError **error) {
    if (!*code)
        return error_usage(error, "Type the match's code, or press Esc.");
    table_open(page->app, table_request_to_join(code));
    return true;
}

static bool watch_typed(Page *page, const char *code, GError **error) {
    if (!*code)
        return error_usage(error, "Type the match's code, or press Esc.");
    table_open(page->app, table_request_to_watch(code));
    return true;
}

static Menu *menu_of(const App *app) {
    return app->pages->pdata[0];
}

static void ask_for_code(App *app, bool joins) {
    dialog_prompt(&menu_of(app)->page, &(Prompt){.title = joins ? "Join" : "Watch",
                                                 .question = "The match's code:",
                                                 .answered = joins ? join_typed : watch_typed});
}

static void join_by_code(App *app) {
    ask_for_code(app, true);
}

static void watch_by_code(App *app) {
    ask_for_code(app, false);
}

static void new_match(App *app) {
    setup_open(app, menu_of(app)->game);
}

static void show_tournaments(App *app) {
    tournament_list_open(app, menu_of(app)->game, false);
}

static void show_ratings(App *app) {
    ratings_open(app, menu_of(app)->game);
}

static void quit(App *app) {
    if (app->gateway)
        dialog_confirm(&menu_of(app)->page, QUESTION_TO_END_ROOM, page_close);
    else
        app_quit(app, NULL);
}

static const struct {
    Key key;
    const char *label, *about;
    void (*open)(App *app);
} entries[] = {
    {'n', "New match", "Choose the seats and settings, and whether friends or bots come.",
     new_match},
    {'p', "People and chat",
     "See who is here, talk, or challenge somebody. A host runs the room here.", people_open},
    {'t', "Tournaments",
     "Enter or watch one, or make your own: a series, a round-robin, a Swiss or a knockout.",
     show_tournaments},
    {'j', "Join by code", "Take a seat in a friend's match or tournament, or take yours back.",
     join_by_code},
    {'w', "Watch by code", "Follow a match as a spectator.", watch_by_code},
    {'h', "History", "Your finished matches, and their replays.", history_open},
    {'r', "Ratings", "The best registered players and bots of each game.", show_ratings},
    {'a', "Name and account", "Change your name, or own it with a password.", account_open},
    {'f', "Find a server", "Look for servers on the local network.", servers_open},
    {'g', "Go to a server", "Type a server's address.", servers_ask_address},
    {'o', "Host for the room",
     "Start a server that everybody on this network can find, with a page for their browsers.",
     hosting_open},
    {'q', "Quit", "", quit},
};

static int game_count(void) {
    return (int)g_strv_length((char **)registry_games);
}

static int entry_count(void) {
    return game_count() + (int)G_N_ELEMENTS(entries);
}

static Key key_of(int index) {
    return index < game_count() ? '1' + index : entries[index - game_count()].key;
}

static void draw_entries(const Menu *menu, Area area) {
    draw_banner(area, 1, INK_CYAN, "PARLOR");
    for (int index = 0; index < entry_count(); index++) {
        bool is_game = index < game_count(),
             chosen = index == menu->chosen && !menu->lobby.has_cursor;
        Area row = area_part(area, 1, BANNER_ROWS + index + !is_game, area.width - 2, 1);
        draw_fill(row, chosen ? CHOSEN : PLAIN, " ");
        draw(row, 1, 0, chosen ? CHOSEN : ACCENT, "%c", key_of(index));
        draw(row, 4, 0,
             chosen    ? CHOSEN
             : is_game ? BOLD
                       : PLAIN,
             "%s", is_game ? registry_games[index]->title : entries[index - game_count()].label);
        canvas_click_area(row, PRESS_ENTRY + index);
    }
}

static void draw_terms(const Parlor__Table *table, Area area) {
    g_autofree char *players = wording_players(table), *terms = wording_terms(table);
    Area inside = area_inset(draw_box(area, DIM, table->match), 1, 0);
    draw_paragraph(inside, draw_paragraph(inside, 0, BOLD, terms) + 1, PLAIN, players);
}

static void draw_about(const Menu *menu, Area area) {
    if (menu->lobby.has_cursor && lobby_panel_chosen(&menu->lobby)) {
        draw_terms(lobby_panel_chosen(&menu->lobby), area);
        return;
    }
    bool is_game = menu->chosen < game_count();
    int entry = menu->chosen - game_count();
    g_autofree char *text = g_strdup(is_game ? menu->game->rules : entries[entry].about);
    Area inside = draw_box(area, DIM, is_game ? menu->game->title : entries[entry].label);
    draw_paragraph(area_inset(inside, 1, 0), 0, PLAIN, g_strdelimit(text, "\n", ' '));
}

static void draw_menu(Page *page, Area whole) {
    Menu *menu = (Menu *)page;
    Area area = area_centred(whole, MAX_WIDTH, MAX_HEIGHT);
    Area right = area_part(area, MENU_COLUMNS, 0, area.width, area.height - 1);
    draw_entries(menu, area_part(area, 0, 0, MENU_COLUMNS, area.height));
    draw_about(menu, area_part(right, 0, 0, right.width, ABOUT_ROWS));
    lobby_panel_draw(&menu->lobby, area_part(right, 0, ABOUT_ROWS, right.width, right.height));
    bar_add(PRESS_DOWN, UP_DOWN_KEYS, "move");
    bar_add(PRESS_ENTER, "Enter",
            menu->lobby.has_cursor        ? "join"
            : menu->chosen < game_count() ? "play"
                                          : "choose");
    if (menu->lobby.has_cursor)
        bar_add('w', "w", "watch");
    if (menu->lobby.has_cursor && room_state_is_hosting(page->app))
        bar_add('e', "e", "end it");
    if (lobby_panel_chosen(&menu->lobby))
        bar_add(PRESS_TAB, "Tab", menu->lobby.has_cursor ? "menu" : "lobby");
    bar_add('?', "?", "help");
    bar_add('q', "q", "quit");
}

static void end_match(Page *page) {
    room_state_act(page->app, HOST_ACTION(END_MATCH), ((Menu *)page)->to_end);
}

static bool lobby_key(Menu *menu, Key key) {
    App *app = menu->page.app;
    const Parlor__Table *table = lobby_panel_chosen(&menu->lobby);
    if (table && key == 'e' && room_state_is_hosting(app)) {
        g_strlcpy(menu->to_end, table->match, sizeof menu->to_end);
        dialog_confirm(&menu->page, "End this match, with no winner?", end_match);
        return true;
    }
    return lobby_panel_key(&menu->lobby, key);
}

static void move_to(Menu *menu, int index) {
    menu->chosen = (index + entry_count()) % entry_count();
    menu->lobby.has_cursor = false;
    if (menu->chosen < game_count())
        menu->game = registry_games[menu->chosen];
}

static bool menu_key(Page *page, Key key) {
    Menu *menu = (Menu *)page;
    if ((menu->lobby.has_cursor || key >= PRESS_ITEM) && lobby_key(menu, key))
        return true;
    if (key == PRESS_TAB || key == PRESS_LEFT || key == PRESS_RIGHT || key == PRESS_ESCAPE)
        menu->lobby.has_cursor = lobby_panel_chosen(&menu->lobby) &&
                                 (key == PRESS_TAB ? !menu->lobby.has_cursor : key == PRESS_RIGHT);
    else if (key == PRESS_UP || key == PRESS_DOWN)
        move_to(menu, menu->chosen + (key == PRESS_UP ? -1 : 1));
    for (int index = 0; index < entry_count(); index++) {
        if (key != key_of(index) && key != PRESS_ENTRY + index &&
            (key != PRESS_ENTER || index != menu->chosen))
            continue;
        move_to(menu, index);
        if (index < game_count())
            quick_start_open(page->app, menu->game);
        else
            entries[index - game_count()].open(page->app);
    }
    return key != '?';
}

static char *menu_help(const Page *page) {
    const Game *game = ((const Menu *)page)->game;
    return g_strdup_printf("# %s\n%s\n\n# Keys\n"
                           "up, down, Enter\tchoose; or press an entry's key, or click it\n"
                           "Tab\tgo to the lobby, and back\n"
                           "Enter, w\tin the lobby: join, watch\n"
                           "Esc\tgo back from any page\n"
                           "Ctrl-C\tquit from anywhere\n",
                           game->title, game->rules);
}

// Nobody sees the lobby during a match, so it is not followed then.
static void refresh(Page *page) {
    if (page_is_on_top(page))
        lobby_panel_refresh(&((Menu *)page)->lobby);
    calls_offer_challenge(page);
}

static void on_refresh(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *page) {
    refresh(page);
}

static void on_connected(Page *page, bool again) {
    Menu *menu = (Menu *)page;
    if (!again) {
        lobby_panel_clear(&menu->lobby);
        menu->has_seen_room = menu->has_seen_tournaments = false;
    }
    refresh(page);
}

static void take_room(Menu *menu) {
    if (!menu->has_seen_room)
        calls_offer_unfinished(&menu->page);
    menu->has_seen_room = true;
    calls_offer_challenge(&menu->page);
}

static void take_tournaments(Menu *menu) {
    const Parlor__Tournament *tournament = lobby_panel_tournament(&menu->lobby);
    if (!menu->has_seen_tournaments && tournament && tournament->you >= 0)
        calls_offer_tournament(&menu->page, tournament);
    menu->has_seen_tournaments = true;
}

static void on_message(Page *page, const ServerMessage *message) {
    Menu *menu = (Menu *)page;
    if (lobby_panel_take(&menu->lobby, message) && !evtimer_pending(menu->refresh, NULL))
        clock_arm(menu->refresh, LOBBY_REFRESH_MS);
    if (MESSAGE_IS(message, TOURNAMENTS))
        take_tournaments(menu);
    if (MESSAGE_IS(message, ROOM))
        take_room(menu);
    if (MESSAGE_IS(message, SAID) && !*message->said->match && page_is_on_top(page))
        app_notice(page->app, "%s: %s  (p opens the chat)", message->said->name,
                   message->said->text);
}

static void free_menu(Page *page) {
    lobby_panel_clear(&((Menu *)page)->lobby);
    event_free(((Menu *)page)->refresh);
}

void menu_open(App *app) {
    static const PageKind kind = {.draw = draw_menu,
                                  .key = menu_key,
                                  .message = on_message,
                                  .connected = on_connected,
                                  .uncovered = refresh,
                                  .help = menu_help,
                                  .free = free_menu};
    Menu *menu = APP_OPEN(app, Menu, &kind);
    menu->game = registry_games[0];
    lobby_panel_init(&menu->lobby, app);
    menu->refresh = evtimer_new(app->loop, on_refresh, menu);
}
