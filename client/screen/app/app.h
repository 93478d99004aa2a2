// The full-screen program: a stack of pages on one loop, and one connection that they share.
#pragma once

#include "client/core/opponents.h"
#include "client/core/options.h"
#include "client/core/server_message.h"
#include "client/screen/app/gateway_process.h"
#include "client/screen/canvas/bar.h"
#include "client/screen/canvas/shapes.h"
#include "common/rules/game.h"

typedef struct App App;
typedef struct Page Page;

// All are optional.
typedef struct {
    void (*draw)(Page *page, Area area);
    // Only the top page gets keys. If it returns false, `?` opens its help, and Escape or q
    // closes it.
    bool (*key)(Page *page, Key key);
    // Every open page gets these. `again` is true when the same connection is back.
    void (*message)(Page *page, const ServerMessage *message);
    void (*connected)(Page *page, bool again);
    void (*bot_failed)(Page *page, const char *match, const char *why);
    // The page above it has closed.
    void (*uncovered)(Page *page);
    char *(*help)(const Page *page); // the caller frees it
    void (*free)(Page *page);        // what the page holds, not the page
    bool floats;                     // over the page below
    bool takes_text;                 // so letters keep their case
} PageKind;

// The first member of each page's own struct.
struct Page {
    const PageKind *kind;
    App *app;
    bool closed;
};

// Pages read it freely.
struct App {
    struct event_base *loop;
    GPtrArray *pages; // bottom first
    char *title;
    char *notice;
    int64_t notice_until_ms; // 0 if it stays until a key is pressed
    GError *error;           // to end with
    int signal_number;
    // For a table, whose code may prove to be a tournament's.
    void (*open_tournament)(App *app, const char *code, bool enters);
    bool has_menu; // at the bottom; no other page can carry on with another server

    Destination *destination; // NULL with no server, as in a replay of a file
    Link *link;
    Opponents *opponents;   // they play on for the others after we leave a table
    char *name;             // NULL unless the user has typed one
    bool visitor;           // any name will do
    bool has_connected;     // to any server, ever
    char *outage;           // why the link is down, while it tries to come back
    int password_wanted;    // a LinkPassword that the server asked for, or -1
    int password_typed;     // one that the user has just given, or -1
    bool tries_last_server; // which nobody asked for, so it may be gone without an error
    bool asks_to_quit;      // since Ctrl-C
    Parlor__Room *room;     // NULL until the server has told of it
    uint32_t room_request;
    char answered_call[CODE_LENGTH + 1]; // which `room` may list for a moment yet
    GatewayProcess *gateway;             // NULL unless we host for the room
};

App *app_new(void);
// Its pages, bots and connection must have been freed.
void app_free(App *app);

// Returns a zeroed page on top of the stack. A closed page is freed after the present event.
#define APP_OPEN(app, Type, kind) ((Type *)app_open(app, sizeof(Type), kind))
Page *app_open(App *app, size_t size, const PageKind *kind);
void page_close(Page *page);
void app_close_above(Page *page);
void app_free_closed_pages(App *app);
// NULL once all are closed.
Page *app_top_page(const App *app);
bool page_is_on_top(const Page *page);
bool page_is_at_bottom(const Page *page);
// Closes the page over an error, which it takes: a notice, or what the program ends with.
void page_fail(Page *page, GError *error);
// Closes every page. It takes the error, which may be NULL.
void app_quit(App *app, GError *error);

// While drawing: the page's name for the top line.
void app_title(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Shown until the next key.
void app_notice(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Good news, which goes away by itself.
void app_brief_notice(App *app, const char *text);

bool app_is_connected(const App *app);
// Returns the request's number, or 0 if there is no connection just now.
uint32_t app_send(App *app, const ProtobufCMessage *body);
