#include "client/screen/tournament/tournament_list.h"

#include "client/screen/app/paged_list.h"
#include "client/screen/tournament/tournament_page.h"
#include "client/screen/tournament/tournament_setup.h"
#include "common/base/clock.h"

enum {
    LIST_REFRESH_MS = 2000
};

typedef struct {
    Page page;
    PagedList listing;
    const Game *game;
    struct event *refresh;
} TournamentList;

static bool is_past(const TournamentList *list) {
    return list->listing.kind == &past_tournament_list;
}

static bool may_enter(const Parlor__Tournament *chosen) {
    return chosen->open || chosen->you >= 0;
}

static void draw_list(Page *page, Area area) {
    TournamentList *list = (TournamentList *)page;
    const Parlor__Tournament *chosen = paged_list_chosen(&list->listing);
    app_title(page->app, "Tournaments");
    paged_list_draw(&list->listing,
                    draw_box(area_inset(area, 1, 0), INK_CYAN,
                             is_past(list) ? "Your finished tournaments" : "Tournaments now"),
                    true);
    bar_add('n', "n", "new");
    if (chosen)
        bar_add(PRESS_ENTER, "Enter", may_enter(chosen) ? "enter" : "show");
    if (chosen && may_enter(chosen))
        bar_add('w', "w", "watch");
    bar_add(PRESS_TAB, "Tab", is_past(list) ? "those now" : "your finished ones");
    bar_add(PRESS_ESCAPE, "Esc", "back");
}

static void refresh(Page *page) {
    TournamentList *list = (TournamentList *)page;
    if (!page_is_on_top(page))
        return;
    paged_list_refresh(&list->listing);
    clock_arm(list->refresh, LIST_REFRESH_MS);
}

static void on_refresh(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *page) {
    refresh(page);
}

static void on_connected(Page *page, bool again G_GNUC_UNUSED) {
    refresh(page);
}

static bool list_key(Page *page, Key key) {
    TournamentList *list = (TournamentList *)page;
    PickerResult result = paged_list_key(&list->listing, key);
    const Parlor__Tournament *chosen = paged_list_chosen(&list->listing);
    if (key == 'n') {
        tournament_setup_open(page->app, list->game);
    } else if (key == PRESS_TAB) {
        list->listing.kind = is_past(list) ? &tournament_list : &past_tournament_list;
        paged_list_clear(&list->listing);
        refresh(page);
    } else if (chosen && (key == 'w' || result == PICKER_PICKED)) {
        tournament_page_open_code(page->app, chosen->tournament, key != 'w' && may_enter(chosen));
    } else {
        return result != PICKER_IGNORED;
    }
    return true;
}

static void on_message(Page *page, const ServerMessage *message) {
    paged_list_take(&((TournamentList *)page)->listing, message);
}

static void free_list(Page *page) {
    paged_list_clear(&((TournamentList *)page)->listing);
    event_free(((TournamentList *)page)->refresh);
}

void tournament_list_open(App *app, const Game *game, bool past) {
    static const PageKind kind = {.draw = draw_list,
                                  .key = list_key,
                                  .message = on_message,
                                  .connected = on_connected,
                                  .uncovered = refresh,
                                  .free = free_list};
    TournamentList *list = APP_OPEN(app, TournamentList, &kind);
    list->listing =
        (PagedList){.app = app, .kind = past ? &past_tournament_list : &tournament_list};
    list->game = game;
    list->refresh = evtimer_new(app->loop, on_refresh, list);
    refresh(&list->page);
}
