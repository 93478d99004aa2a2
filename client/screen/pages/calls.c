#include "client/screen/pages/calls.h"

#include "client/screen/app/dialogs.h"
#include "client/screen/table/table.h"

typedef enum {
    CALL_CHALLENGE,
    CALL_MATCH,
    CALL_TOURNAMENT,
} CallKind;

typedef struct {
    Page page;
    Parlor__Call *call;
    CallKind kind;
} CallPage;

static void draw_call(Page *page, Area area) {
    const CallPage *offer = (CallPage *)page;
    const char *text = offer->call->text;
    bool is_challenge = offer->kind == CALL_CHALLENGE;
    draw_paragraph(draw_dialog(area, DIALOG_WIDTH, paragraph_rows(text, DIALOG_WIDTH),
                               is_challenge ? "A challenge" : "Welcome back"),
                   0, BOLD, text);
    bar_add('y', "y", is_challenge ? "accept" : "go back to it");
    bar_add(PRESS_ESCAPE, "Esc", is_challenge ? "decline" : "not now");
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
    else if (offer->kind == CALL_CHALLENGE && app->link)
        table_request_send_action(app->link, offer->call->match, TABLE_ACTION(DECLINE));
    return true;
}

static void on_message(Page *page, const ServerMessage *message) {
    const CallPage *offer = (CallPage *)page;
    if (!MESSAGE_IS(message, ROOM) || offer->kind == CALL_TOURNAMENT)
        return;
    bool is_challenge = offer->kind == CALL_CHALLENGE;
    const Parlor__Room *room = message->room;
    Parlor__Call **calls = is_challenge ? room->challenges : room->unfinished;
    size_t count = is_challenge ? room->n_challenges : room->n_unfinished;
    for (size_t index = 0; index < count; index++)
        if (g_str_equal(calls[index]->match, offer->call->match))
            return;
    page_close(page);
}

static void free_call(Page *page) {
    message_free(((CallPage *)page)->call);
}

static void open_call(App *app, const Parlor__Call *call, CallKind call_kind) {
    static const PageKind kind = {.draw = draw_call,
                                  .key = call_key,
                                  .message = on_message,
                                  .free = free_call,
                                  .floats = true};
    CallPage *offer = APP_OPEN(app, CallPage, &kind);
    offer->call = message_copy(call);
    offer->kind = call_kind;
}

void calls_offer_challenge(Page *page) {
    App *app = page->app;
    if (!page_is_on_top(page) || !app->room || !app->room->n_challenges ||
        g_str_equal(app->room->challenges[0]->match, app->answered_call))
        return;
    g_clear_pointer(&app->notice, g_free);
    open_call(app, app->room->challenges[0], CALL_CHALLENGE);
}

void calls_offer_unfinished(Page *page) {
    App *app = page->app;
    if (page_is_on_top(page) && app->room && app->room->n_unfinished)
        open_call(app, app->room->unfinished[0], CALL_MATCH);
}

void calls_offer_tournament(Page *page, const Parlor__Tournament *tournament) {
    g_autofree char *text = g_strdup_printf("Your tournament (%s) is not over. %s.",
                                            tournament->tournament, tournament->heading);
    Parlor__Call call = PARLOR__CALL__INIT;
    call.match = tournament->tournament;
    call.text = text;
    if (page_is_on_top(page))
        open_call(page->app, &call, CALL_TOURNAMENT);
}
