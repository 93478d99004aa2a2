#include "client/screen/pages/calls.h"

#include "client/screen/app/dialogs.h"
#include "client/screen/table/table.h"

typedef struct {
    Page page;
    Parlor__Call *call;
    bool is_challenge;
} CallPage;

static void draw_call(Page *page, Area area) {
    const CallPage *offer = (CallPage *)page;
    const char *text = offer->call->text;
    draw_paragraph(draw_dialog(area, DIALOG_WIDTH, paragraph_rows(text, DIALOG_WIDTH),
                               offer->is_challenge ? "A challenge" : "Welcome back"),
                   0, BOLD, text);
    bar_add('y', "y", offer->is_challenge ? "accept" : "go back to it");
    bar_add(PRESS_ESCAPE, "Esc", offer->is_challenge ? "decline" : "not now");
}

// It opens unasked, so a key that was meant for the page below must not answer it.
static bool call_key(Page *page, Key key) {
    const CallPage *offer = (CallPage *)page;
    App *app = page->app;
    if (key != 'y' && key != PRESS_ESCAPE && key != 'q')
        return true;
    page_close(page);
    g_strlcpy(app->answered_call, offer->call->match, sizeof app->answered_call);
    if (key == 'y')
        table_open(app, table_request_to_join(offer->call->match));
    else if (offer->is_challenge && app->link)
        table_request_send_action(app->link, offer->call->match, TABLE_ACTION(DECLINE));
    return true;
}

static void on_message(Page *page, const ServerMessage *message) {
    const CallPage *offer = (CallPage *)page;
    if (!MESSAGE_IS(message, ROOM))
        return;
    const Parlor__Room *room = message->room;
    Parlor__Call **calls = offer->is_challenge ? room->challenges : room->unfinished;
    size_t count = offer->is_challenge ? room->n_challenges : room->n_unfinished;
    for (size_t index = 0; index < count; index++)
        if (g_str_equal(calls[index]->match, offer->call->match))
            return;
    page_close(page);
}

static void free_call(Page *page) {
    message_free(((CallPage *)page)->call);
}

static void open_call(App *app, const Parlor__Call *call, bool is_challenge) {
    static const PageKind kind = {.draw = draw_call,
                                  .key = call_key,
                                  .message = on_message,
                                  .free = free_call,
                                  .floats = true};
    CallPage *offer = APP_OPEN(app, CallPage, &kind);
    offer->call = message_copy(call);
    offer->is_challenge = is_challenge;
}

void calls_offer_challenge(Page *page) {
    App *app = page->app;
    if (!page_is_on_top(page) || !app->room || !app->room->n_challenges ||
        g_str_equal(app->room->challenges[0]->match, app->answered_call))
        return;
    g_clear_pointer(&app->notice, g_free);
    open_call(app, app->room->challenges[0], true);
}

void calls_offer_unfinished(Page *page) {
    App *app = page->app;
    if (page_is_on_top(page) && app->room && app->room->n_unfinished)
        open_call(app, app->room->unfinished[0], false);
}
