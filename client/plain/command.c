#include "client/plain/command.h"

#include <stdio.h>

#include "client/core/limits.h"
#include "client/plain/console/input.h"
#include "client/plain/console/output.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/cli/signals.h"

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, 0};

struct PlainCommand {
    struct event_base *loop;
    Signals *signals;
    struct event *overdue;
    Destination *destination;
    Link *link;
    CommandRole role;
    const PlainCommandHandlers *handlers;
    void *context;
    void (*observer)(void *context, const ServerMessage *message);
    void *observer_context;
    bool ended, down;
    bool name_is_registered; // and a visitor was asked for its password
    GError *error;
    int signal_number;
};

void plain_command_end(PlainCommand *command, GError *error) {
    if (command->ended) {
        g_clear_error(&error);
        return;
    }
    command->ended = true;
    command->error = error;
}

static void fail(PlainCommand *command, const char *why) {
    plain_command_end(command, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

static void set_connection(PlainCommand *command, bool up) {
    command->down = !up;
    if (command->handlers->connection)
        command->handlers->connection(command->context, up);
    else if (!up)
        fail(command, "The connection to the server was lost before it answered.");
}

static void on_ready(void *context, bool again) {
    if (again)
        set_connection(context, true);
    else
        plain_command_end(context, NULL);
}

static void on_message(void *context, const ServerMessage *message) {
    PlainCommand *command = context;
    if (command->observer)
        command->observer(command->observer_context, message);
    if (!command->ended && command->handlers->message)
        command->handlers->message(command->context, message);
}

static void on_lost(void *context, const char *why, bool retrying) {
    PlainCommand *command = context;
    if (!retrying || !command->handlers->connection) {
        fail(command, why);
    } else if (!command->down && !command->ended) {
        say("%s Reconnecting...", why);
        set_connection(command, false);
    }
}

static char *ask_password(void *context, LinkPassword which) {
    PlainCommand *command = context;
    if (which == LINK_ROOM_PASSWORD)
        return input_password("The room's password: ");
    command->name_is_registered = true;
    if (command->role == COMMAND_VISITOR)
        return NULL;
    g_autofree char *name = text_plain(command->destination->link.name, MAX_NAME_CHARACTERS);
    g_autofree char *prompt = g_strdup_printf("The password for %s: ", name);
    return input_password(prompt);
}

static void on_signal(void *context, int signal_number) {
    PlainCommand *command = context;
    command->signal_number = signal_number;
    if (command->handlers->interrupted)
        command->handlers->interrupted(command->context, signal_number);
    fail(command, "Interrupted.");
}

static void on_overdue(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *command) {
    fail(command, "The server did not answer.");
}

void plain_command_observe(PlainCommand *command, void (*observer)(void *, const ServerMessage *),
                           void *context) {
    command->observer = observer;
    command->observer_context = context;
}

bool plain_command_run(PlainCommand *command, const PlainCommandHandlers *handlers, void *context,
                       GError **error) {
    static const PlainCommandHandlers none;
    command->handlers = handlers ? handlers : &none;
    command->context = context;
    command->ended = false;
    while (!command->ended) {
        GError *unwritten = NULL;
        event_base_loop(command->loop, EVLOOP_ONCE);
        if (!output_flush(&unwritten))
            plain_command_end(command, unwritten);
    }
    command->handlers = &none;
    if (!command->error)
        return true;
    output_close_prompt();
    output_flush(NULL);
    g_propagate_error(error, g_steal_pointer(&command->error));
    return false;
}

static bool log_in(PlainCommand *command, const LinkOptions *options, GError **error) {
    static const LinkHandlers handlers = {on_ready, on_message, on_lost, ask_password};
    g_clear_pointer(&command->link, link_free);
    command->link = link_open(command->loop, options, &handlers, command, error);
    return command->link && plain_command_run(command, NULL, NULL, error);
}

static bool log_in_as_visitor(PlainCommand *command, GError **error) {
    LinkOptions options = command->destination->link;
    options.any_name = true;
    g_autoptr(GError) refusal = NULL;
    if (log_in(command, &options, &refusal))
        return true;
    if (!command->name_is_registered || command->signal_number) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    g_autofree char *name = g_strdup_printf("visitor %d", g_random_int_range(1000, 1000000));
    options.name = name;
    return log_in(command, &options, error);
}

PlainCommand *plain_command_open(Destination *destination, CommandRole role, GError **error) {
    if (!destination)
        return NULL;
    g_autoptr(PlainCommand) command = g_new0(PlainCommand, 1);
    command->destination = destination;
    command->role = role;
    command->loop = event_base_new();
    command->overdue = evtimer_new(command->loop, on_overdue, command);
    command->signals = signals_watch(command->loop, ending_signals, on_signal, command);
    bool logged_in = role == COMMAND_VISITOR ? log_in_as_visitor(command, error)
                                             : log_in(command, &destination->link, error);
    return logged_in ? g_steal_pointer(&command) : NULL;
}

void plain_command_free(PlainCommand *command) {
    if (!command)
        return;
    int signal_number = command->signal_number;
    g_clear_pointer(&command->link, link_free);
    destination_free(command->destination);
    signals_free(command->signals);
    event_free(command->overdue);
    event_base_free(command->loop);
    g_clear_error(&command->error);
    g_free(command);
    if (signal_number)
        raise(signal_number);
}

struct event_base *plain_command_loop(const PlainCommand *command) {
    return command->loop;
}

Link *plain_command_link(const PlainCommand *command) {
    return command->link;
}

const Destination *plain_command_destination(const PlainCommand *command) {
    return command->destination;
}

typedef struct {
    PlainCommand *command;
    uint32_t request;
    ServerMessage *answer;
} Awaited;

static void take_answer(void *context, const ServerMessage *message) {
    Awaited *awaited = context;
    if (message->request != awaited->request)
        return;
    awaited->answer = message_copy(message);
    plain_command_end(awaited->command, NULL);
}

ServerMessage *plain_command_answer(PlainCommand *command, uint32_t request,
                                    Parlor__ServerMessage__BodyCase kind, GError **error) {
    static const PlainCommandHandlers handlers = {.message = take_answer};
    Awaited awaited = {command, request, NULL};
    clock_arm(command->overdue, ANSWER_TIMEOUT_MS);
    bool answered = plain_command_run(command, &handlers, &awaited, error);
    event_del(command->overdue);
    g_autoptr(ServerMessage) answer = awaited.answer;
    if (!answered || !answer)
        return NULL;
    if (answer->body_case == kind)
        return g_steal_pointer(&answer);
    message_unexpected(answer, error);
    return NULL;
}
