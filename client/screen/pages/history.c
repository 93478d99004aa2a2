#include "client/screen/pages/history.h"

#include "client/screen/app/paged_list.h"
#include "client/screen/table/replay.h"
#include "client/screen/tournament/tournament_list.h"
#include "common/rules/registry.h"

typedef struct {
    Page page;
    PagedList listing;
    const Game *game; // of the ratings; NULL for the history
} Lookup;

static void draw_lookup(Page *page, Area area) {
    Lookup *lookup = (Lookup *)page;
    const char *title = lookup->game ? lookup->game->title : "Your finished matches";
    app_title(page->app, lookup->game ? "Ratings" : "History");
    paged_list_draw(&lookup->listing, draw_box(area_inset(area, 1, 0), INK_CYAN, title), true);
    bar_add(PRESS_DOWN, UP_DOWN_KEYS, "move");
    if (lookup->game)
        bar_add(PRESS_RIGHT, LEFT_RIGHT_KEYS, "another game");
    else
        bar_add(PRESS_ENTER, "Enter", "replay");
    if (!lookup->game)
        bar_add('t', "t", "tournaments");
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static void on_connected(Page *page, bool again G_GNUC_UNUSED) {
    Lookup *lookup = (Lookup *)page;
    lookup->listing.query.subject = lookup->game ? lookup->game->name : NULL;
    paged_list_refresh(&lookup->listing);
}

static bool lookup_key(Page *page, Key key) {
    Lookup *lookup = (Lookup *)page;
    if (lookup->game && (key == PRESS_LEFT || key == PRESS_RIGHT)) {
        lookup->game = registry_next(lookup->game, key == PRESS_LEFT ? -1 : 1);
        paged_list_clear(&lookup->listing);
        on_connected(page, false);
        return true;
    }
    if (!lookup->game && key == 't') {
        tournament_list_open(page->app, registry_games[0], true);
        return true;
    }
    PickerResult result = paged_list_key(&lookup->listing, key);
    if (result == PICKER_PICKED && !lookup->game)
        replay_open_match(page->app,
                          ((const Parlor__PastMatch *)paged_list_chosen(&lookup->listing))->match);
    return result != PICKER_IGNORED;
}

static void on_message(Page *page, const ServerMessage *message) {
    paged_list_take(&((Lookup *)page)->listing, message);
}

static void free_lookup(Page *page) {
    paged_list_clear(&((Lookup *)page)->listing);
}

static void open_lookup(App *app, const ListKind *list, const Game *game) {
    static const PageKind kind = {.draw = draw_lookup,
                                  .key = lookup_key,
                                  .message = on_message,
                                  .connected = on_connected,
                                  .free = free_lookup};
    Lookup *lookup = APP_OPEN(app, Lookup, &kind);
    lookup->listing = (PagedList){.app = app, .kind = list};
    lookup->game = game;
    on_connected(&lookup->page, false);
}

void history_open(App *app) {
    open_lookup(app, &history_list, NULL);
}

void ratings_open(App *app, const Game *game) {
    open_lookup(app, &ratings_list, game);
}
