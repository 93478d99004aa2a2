// One plain command's connection, with its loop, its password prompts and its way to end.
#pragma once

#include "client/core/options.h"
#include "client/core/server_message.h"

typedef enum {
    SESSION_PLAYER,  // must be the user
    SESSION_VISITOR, // only looks, so any name will do if the user's cannot be had
} SessionRole;

// All are optional.
typedef struct {
    void (*message)(void *context, const ServerMessage *message);
    void (*connection)(void *context, bool up); // it has been lost, or is back
    void (*interrupted)(void *context, int signal_number);
} SessionHandlers;

typedef struct Session Session;

// Takes the destination, which may be NULL with the error set, and returns once logged in.
Session *session_open(Destination *destination, SessionRole role, GError **error);
// If a signal ended the session, it ends the program too.
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

struct event_base *session_loop(const Session *session);
Link *session_link(const Session *session);
const Destination *session_destination(const Session *session);

// Waits for the answer to a request, which must be of the given kind. The caller frees it.
ServerMessage *session_answer(Session *session, uint32_t request,
                              Parlor__ServerMessage__BodyCase kind, GError **error);

// Runs the loop until session_end.
bool session_run(Session *session, const SessionHandlers *handlers, void *context, GError **error);
// Takes the error, which is NULL for success. Only the first call counts.
void session_end(Session *session, GError *error);
