#include "client/screen/pages/quick_start.h"

#include "client/screen/app/bot_choice.h"
#include "client/screen/pages/setup.h"
#include "client/screen/table/table.h"
#include "common/rules/settings.h"

#define ALONE "Alone"
#define HOT_SEAT "Hot seat"
#define MORE "More..."

// It shows nothing, and lasts as long as its dialogs.
typedef struct {
    Page page;
    const Game *game;
} QuickStartPage;

static void start(Page *page, int own_seats, const char *bot) {
    TableRequest *request = table_request_to_create(settings_new(((QuickStartPage *)page)->game));
    request->own_seats = own_seats;
    request->seats = MAX(request->seats, own_seats + (bot != NULL));
    table_request_fill_with_bots(request, bot ? bot : DEFAULT_OPPONENT);
    page_close(page);
    table_open(page->app, request);
}

static void start_against(Page *page, const char *bot) {
    start(page, 1, bot);
}

static void on_chosen(Page *page, int index G_GNUC_UNUSED, const char *label) {
    if (g_str_equal(label, ALONE)) {
        start(page, 1, NULL);
    } else if (g_str_equal(label, HOT_SEAT)) {
        start(page, 2, NULL);
    } else if (g_str_equal(label, MORE)) {
        page_close(page);
        setup_open(page->app, ((QuickStartPage *)page)->game);
    } else {
        bots_take_choice(page, label, start_against);
    }
}

void quick_start_open(App *app, const Game *game) {
    static const PageKind kind = {.uncovered = page_close, .floats = true};
    QuickStartPage *page = APP_OPEN(app, QuickStartPage, &kind);
    page->game = game;
    g_autofree char *title = g_strdup_printf("%s: whom do you play?", game->title);
    Choice *choice = dialog_choice(&page->page, title, on_chosen);
    if (game->min_seats == 1)
        choice_add(choice, ALONE, "just you");
    if (game->max_seats > 1) {
        bots_add_choices(choice, game);
        choice_add(choice, HOT_SEAT, "two people at this keyboard");
    }
    choice_add(choice, MORE, "invite friends, or change the settings");
}
