#include "client/screen/app/room_state.h"

void room_state_follow(App *app) {
    const LocalServer *own = app->destination->local;
    if (own && local_server_host_key(own))
        room_state_act(app, HOST_ACTION(PROVE), local_server_host_key(own));
    Parlor__GetRoom get = PARLOR__GET_ROOM__INIT;
    get.follow = true;
    app_send(app, &get.base); // a server of 1.0.0 refuses, and there is then no room to show
}

static bool is_known(const Parlor__Room *room, const Parlor__Call *challenge) {
    for (size_t index = 0; room && index < room->n_challenges; index++)
        if (g_str_equal(room->challenges[index]->match, challenge->match))
            return true;
    return false;
}

void room_state_take(App *app, const ServerMessage *message) {
    if (MESSAGE_IS(message, ERROR) && message->request && message->request == app->room_request)
        app_notice(app, "%s", message->error->text);
    if (!MESSAGE_IS(message, ROOM))
        return;
    const Parlor__Room *room = message->room;
    if (app->has_menu && room->n_challenges && !is_known(app->room, room->challenges[0])) {
        canvas_ring_bell();
        app_notice(app, "%s Answer in the menu.", room->challenges[0]->text);
    }
    message_free(app->room);
    app->room = message_copy(room);
}

bool room_state_is_hosting(const App *app) {
    return app->room && app->room->hosting;
}

void room_state_act(App *app, Parlor__HostAction__Kind kind, const char *text) {
    Parlor__HostAction action = PARLOR__HOST_ACTION__INIT;
    action.kind = kind;
    action.text = (char *)text;
    app->room_request = app_send(app, &action.base);
}

void room_state_ignore(App *app, const char *name, bool undo) {
    Parlor__Ignore ignore = PARLOR__IGNORE__INIT;
    ignore.name = (char *)name;
    ignore.undo = undo;
    app->room_request = app_send(app, &ignore.base);
}
