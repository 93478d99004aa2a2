#include "client/screen/app/current_server.h"

#include "client/core/limits.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/app/remembered.h"
#include "client/screen/app/room_state.h"
#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/net/address.h"
#include "common/session/server_target.h"

enum {
    NO_PASSWORD = -1
};

static void remember_place(const App *app) {
    bool is_ours = app->destination->local;
    if (app->name)
        remembered_set(REMEMBERED_NAME, app->name);
    remembered_set(REMEMBERED_SERVER, is_ours ? NULL : app->destination->link.address);
    remembered_set(REMEMBERED_GIVEN_NAME,
                   !is_ours && app->destination->link.any_name ? link_name(app->link) : NULL);
}

static void on_ready(void *context, bool again) {
    App *app = context;
    app->has_connected = true;
    app->tries_last_server = false;
    if (app->has_menu && !again)
        remember_place(app);
    if (!app->visitor)
        room_state_follow(app);
    app->password_typed = NO_PASSWORD;
    g_clear_pointer(&app->outage, g_free);
    if (again)
        app_brief_notice(app, "Reconnected.");
    for (guint index = 0, count = app->pages->len; index < count; index++) {
        Page *page = app->pages->pdata[index];
        if (!page->closed && page->kind->connected)
            page->kind->connected(page, again);
    }
}

static void on_message(void *context, const ServerMessage *message) {
    App *app = context;
    room_state_take(app, message);
    for (guint index = 0, count = app->pages->len; index < count; index++) {
        Page *page = app->pages->pdata[index];
        if (!page->closed && page->kind->message)
            page->kind->message(page, message);
    }
}

typedef struct {
    Page page;
    GError *why;
} LostPage;

static bool key_has_changed(const App *app) {
    return app->link && link_key_has_changed(app->link);
}

static void draw_lost(Page *page, Area area) {
    const char *why = ((LostPage *)page)->why->message;
    draw_paragraph(
        draw_dialog(area, DIALOG_WIDTH, paragraph_rows(why, DIALOG_WIDTH), "No connection"), 0, BAD,
        why);
    if (page->app->has_menu) {
        bar_add(PRESS_ENTER, "Enter", "try again");
        if (key_has_changed(page->app))
            bar_add('t', "t", "trust the new key");
        else if (page->app->destination)
            bar_add('n', "n", "another name");
        bar_add('p', "p", "play on this computer");
    }
    bar_add('q', "q", "quit");
}

static bool lost_key(Page *page, Key key) {
    App *app = page->app;
    if (key == 'q') {
        app_quit(app, g_steal_pointer(&((LostPage *)page)->why));
    } else if (key == 'n' && app->has_menu && app->destination) {
        current_server_ask_name(app);
    } else if (key == 't' && app->has_menu && key_has_changed(app)) {
        server_target_forget(app->destination->link.address, NULL);
        app_close_above(app->pages->pdata[0]);
        current_server_reopen(app);
    } else if ((key == PRESS_ENTER || key == 'p') && app->has_menu) {
        app_close_above(app->pages->pdata[0]);
        if (key == 'p' || !app->destination || app->destination->local)
            current_server_start(app, LOCAL_SERVER_PERSONAL);
        else
            current_server_reopen(app);
    }
    return true;
}

static void free_lost(Page *page) {
    g_clear_error(&((LostPage *)page)->why);
}

static void give_up(App *app, GError *why) {
    static const PageKind kind = {
        .draw = draw_lost, .key = lost_key, .free = free_lost, .floats = true};
    if (app->has_connected || app->tries_last_server)
        APP_OPEN(app, LostPage, &kind)->why = why;
    else
        app_quit(app, why);
}

static bool take_password(Page *owner, const char *password, GError **error) {
    App *app = owner->app;
    if (!password) {
        give_up(app, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, "No password was given."));
        return true;
    }
    if (!*password)
        return error_usage(error, "Type the password, or press Esc.");
    LinkOptions *options = &app->destination->link;
    const char **kept = app->password_typed == LINK_ROOM_PASSWORD ? &options->room_password
                                                                  : &options->account_password;
    g_free((char *)*kept);
    *kept = g_strdup(password);
    current_server_reopen(app);
    return true;
}

static void prompt_for_password(App *app, int which, const char *complaint) {
    app->password_typed = which;
    g_autofree char *question = which == LINK_ROOM_PASSWORD
                                    ? g_strdup("The room's password:")
                                    : g_strdup_printf("%s is a registered name. Its password:",
                                                      app->destination->link.name);
    dialog_prompt(app->pages->pdata[0], &(Prompt){.title = "Password",
                                                  .question = question,
                                                  .complaint = complaint,
                                                  .secret = true,
                                                  .tells_of_cancel = true,
                                                  .answered = take_password});
}

static void fall_back(App *app) {
    app_notice(app, "Your last server, %s, does not answer. You are playing on this computer.",
               app->destination->link.address);
    app->tries_last_server = false;
    current_server_start(app, LOCAL_SERVER_PERSONAL);
}

static void on_lost(void *context, const char *why, bool retrying) {
    App *app = context;
    Parlor__Error__Code refusal = link_refusal(app->link);
    bool refused =
        refusal == PARLOR__ERROR__CODE__DENIED || refusal == PARLOR__ERROR__CODE__NAME_TAKEN;
    g_clear_pointer(&app->outage, g_free);
    if (retrying)
        app->outage = g_strdup(why);
    else if (app->password_wanted != NO_PASSWORD)
        prompt_for_password(app, app->password_wanted, NULL);
    else if (refused && app->password_typed != NO_PASSWORD)
        prompt_for_password(app, app->password_typed, why);
    else if (app->tries_last_server && !refusal && !link_key_has_changed(app->link))
        fall_back(app);
    else
        give_up(app, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

// The loop must not wait for a typist, so this attempt fails, and the next has the password.
static char *note_wanted_password(void *context, LinkPassword which) {
    ((App *)context)->password_wanted = (int)which;
    return NULL;
}

void current_server_reopen(App *app) {
    static const LinkHandlers handlers = {on_ready, on_message, on_lost, note_wanted_password};
    GError *error = NULL;
    app->password_wanted = NO_PASSWORD;
    g_clear_pointer(&app->outage, g_free);
    g_clear_pointer(&app->link, link_free);
    app->link = link_open(app->loop, &app->destination->link, &handlers, app, &error);
    if (!app->link)
        give_up(app, error);
}

static void reopen_under_typed_name(App *app) {
    LinkOptions *options = &app->destination->link;
    g_free((char *)options->name);
    g_free((char *)options->account_password);
    options->name = g_strdup(app->name);
    options->account_password = NULL;
    options->any_name = false;
    current_server_reopen(app);
}

static bool take_name(Page *menu, const char *name, GError **error) {
    App *app = menu->app;
    if (!*name)
        return error_usage(error, "Type a name, or press Esc.");
    g_free(app->name);
    app->name = g_strdup(name);
    app_close_above(menu);
    reopen_under_typed_name(app);
    return true;
}

void current_server_ask_name(App *app) {
    dialog_prompt(app->pages->pdata[0], &(Prompt){.title = "Name",
                                                  .question = "Your name at the table:",
                                                  .max_characters = MAX_NAME_CHARACTERS,
                                                  .answered = take_name});
}

void current_server_close(App *app) {
    g_clear_pointer(&app->outage, g_free);
    g_clear_pointer(&app->room, message_free);
    g_clear_pointer(&app->link, link_free);
    g_clear_pointer(&app->destination, destination_free);
    if (app->gateway)
        g_usleep(FAREWELL_MS * G_TIME_SPAN_MILLISECOND);
    g_clear_pointer(&app->gateway, gateway_process_free);
}

void current_server_open(App *app, Destination *destination, GError *error) {
    current_server_close(app);
    app->destination = destination;
    app->password_typed = NO_PASSWORD;
    if (!destination) {
        give_up(app, error);
        return;
    }
    destination->link.any_name |= app->visitor;
    if (app->name)
        reopen_under_typed_name(app);
    else
        current_server_reopen(app);
}

void current_server_open_first(App *app) {
    g_autofree char *last = remembered_get(REMEMBERED_SERVER);
    GError *error = NULL;
    app->tries_last_server = app->has_menu && last && !options_server();
    Destination *destination =
        app->tries_last_server ? destination_at(last, &error) : destination_from_options(&error);
    if (destination && !client_options.name && !app->visitor) {
        app->name = remembered_get(REMEMBERED_NAME);
        g_autofree char *given = remembered_get(REMEMBERED_GIVEN_NAME);
        if (given && g_strcmp0(last, destination->link.address) == 0) {
            g_free((char *)destination->link.name);
            destination->link.name = g_steal_pointer(&given);
        }
    }
    current_server_open(app, destination, error);
}

void current_server_start(App *app, LocalServerKind kind) {
    current_server_close(app); // first, as both may want the same store
    GError *error = NULL;
    Destination *destination = destination_start(kind, &error);
    current_server_open(app, destination, error);
}

char *current_server_describe(const App *app) {
    if (!app->destination)
        return g_strdup("");
    if (!app_is_connected(app))
        return g_strdup_printf("not connected to %s", app->destination->link.address);
    if (destination_is_private(app->destination) || app->visitor)
        return g_strdup(app->visitor ? "" : link_name(app->link));
    return g_strdup_printf("%s at %s", link_name(app->link),
                           app->room ? app->room->name : link_server_name(app->link));
}

char *current_server_public_address(const App *app) {
    if (!app->destination || destination_is_private(app->destination))
        return NULL;
    const char *address = app->destination->link.address;
    g_auto(GStrv) own = app->destination->local ? address_list_lan() : NULL;
    if (!own || !own[0])
        return g_strdup(address);
    return g_strdup(own[0]); // the room's server has the default port
}
