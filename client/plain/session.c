#include "client/plain/session.h"

#include <signal.h>
#include <stdio.h>

#include "client/core/limits.h"
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

struct Session {
    struct event_base *loop;
    struct event *signals[G_N_ELEMENTS(ending_signals)];
    struct event *overdue;
    Destination *destination;
    Link *link;
    SessionRole role;
    const SessionHandlers *handlers;
    void *context;
    bool ended, down;
    bool name_is_registered; // and a visitor was asked for its password
    GError *error;
    int signal_number;
};

void session_end(Session *session, GError *error) {
    if (session->ended) {
        g_clear_error(&error);
        return;
    }
    session->ended = true;
    session->error = error;
}

static void fail(Session *session, const char *why) {
    session_end(session, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

static void set_connection(Session *session, bool up) {
    session->down = !up;
    if (session->handlers->connection)
        session->handlers->connection(session->context, up);
    else if (!up)
        fail(session, "The connection to the server was lost before it answered.");
}

static void on_ready(void *context, bool again) {
    if (again)
        set_connection(context, true);
    else
        session_end(context, NULL);
}

static void on_message(void *context, const ServerMessage *message) {
    Session *session = context;
    if (!session->ended && session->handlers->message)
        session->handlers->message(session->context, message);
}

static void on_lost(void *context, const char *why, bool retrying) {
    Session *session = context;
    if (!retrying || !session->handlers->connection) {
        fail(session, why);
    } else if (!session->down && !session->ended) {
        say("%s Reconnecting...", why);
        set_connection(session, false);
    }
}

static char *ask_password(void *context, LinkPassword which) {
    Session *session = context;
    if (which == LINK_ROOM_PASSWORD)
        return input_password("The room's password: ");
    session->name_is_registered = true;
    if (session->role == SESSION_VISITOR)
        return NULL;
    g_autofree char *name = text_plain(session->destination->link.name, MAX_NAME_CHARACTERS);
    g_autofree char *prompt = g_strdup_printf("The password for %s: ", name);
    return input_password(prompt);
}

static void on_signal(evutil_socket_t signal_number, short what G_GNUC_UNUSED, void *context) {
    Session *session = context;
    session->signal_number = signal_number;
    if (session->handlers->interrupted)
        session->handlers->interrupted(session->context, signal_number);
    fail(session, "Interrupted.");
}

static void on_overdue(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *session) {
    fail(session, "The server did not answer.");
}

bool session_run(Session *session, const SessionHandlers *handlers, void *context, GError **error) {
    static const SessionHandlers none;
    session->handlers = handlers ? handlers : &none;
    session->context = context;
    session->ended = false;
    while (!session->ended) {
        GError *unwritten = NULL;
        event_base_loop(session->loop, EVLOOP_ONCE);
        if (!output_flush(&unwritten))
            session_end(session, unwritten);
    }
    session->handlers = &none;
    if (!session->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&session->error));
    return false;
}

static bool log_in(Session *session, const LinkOptions *options, GError **error) {
    static const LinkHandlers handlers = {on_ready, on_message, on_lost, ask_password};
    g_clear_pointer(&session->link, link_free);
    session->link = link_open(session->loop, options, &handlers, session, error);
    return session->link && session_run(session, NULL, NULL, error);
}

static bool log_in_as_visitor(Session *session, GError **error) {
    LinkOptions options = session->destination->link;
    options.any_name = true;
    g_autoptr(GError) refusal = NULL;
    if (log_in(session, &options, &refusal))
        return true;
    if (!session->name_is_registered || session->signal_number) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    g_autofree char *name = g_strdup_printf("visitor %d", g_random_int_range(1000, 1000000));
    options.name = name;
    return log_in(session, &options, error);
}

Session *session_open(Destination *destination, SessionRole role, GError **error) {
    if (!destination)
        return NULL;
    g_autoptr(Session) session = g_new0(Session, 1);
    session->destination = destination;
    session->role = role;
    session->loop = event_base_new();
    session->overdue = evtimer_new(session->loop, on_overdue, session);
    for (size_t index = 0; index < G_N_ELEMENTS(ending_signals); index++) {
        session->signals[index] =
            evsignal_new(session->loop, ending_signals[index], on_signal, session);
        event_add(session->signals[index], NULL);
    }
    bool logged_in = role == SESSION_VISITOR ? log_in_as_visitor(session, error)
                                             : log_in(session, &destination->link, error);
    return logged_in ? g_steal_pointer(&session) : NULL;
}

void session_free(Session *session) {
    if (!session)
        return;
    int signal_number = session->signal_number;
    g_clear_pointer(&session->link, link_free);
    destination_free(session->destination);
    for (size_t index = 0; index < G_N_ELEMENTS(ending_signals); index++)
        event_free(session->signals[index]);
    event_free(session->overdue);
    event_base_free(session->loop);
    g_clear_error(&session->error);
    g_free(session);
    if (signal_number)
        raise(signal_number);
}

struct event_base *session_loop(const Session *session) {
    return session->loop;
}

Link *session_link(const Session *session) {
    return session->link;
}

const Destination *session_destination(const Session *session) {
    return session->destination;
}

typedef struct {
    Session *session;
    uint32_t request;
    ServerMessage *answer;
} Awaited;

static void take_answer(void *context, const ServerMessage *message) {
    Awaited *awaited = context;
    if (message->request != awaited->request)
        return;
    awaited->answer = message_copy(message);
    session_end(awaited->session, NULL);
}

ServerMessage *session_answer(Session *session, uint32_t request,
                              Parlor__ServerMessage__BodyCase kind, GError **error) {
    static const SessionHandlers handlers = {.message = take_answer};
    Awaited awaited = {session, request, NULL};
    clock_arm(session->overdue, ANSWER_TIMEOUT_MS);
    bool answered = session_run(session, &handlers, &awaited, error);
    event_del(session->overdue);
    g_autoptr(ServerMessage) answer = awaited.answer;
    if (!answered || !answer)
        return NULL;
    if (answer->body_case == kind)
        return g_steal_pointer(&answer);
    message_unexpected(answer, error);
    return NULL;
}
