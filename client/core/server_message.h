// Keeping the server's messages past the handler that got them.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/base/message.h"
#include "parlor.pb-c.h"

// Takes any copy from message_copy, or NULL.
void message_free(void *message);

typedef Parlor__ServerMessage ServerMessage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ServerMessage, message_free)

// A refusal, or an answer of the wrong kind, as our own error. Returns false.
bool message_unexpected(const ServerMessage *answer, GError **error);

// Whether it answers a Join or Watch by saying that the code is a tournament's.
bool message_tells_of_tournament(const ServerMessage *answer);

#define MESSAGE_IS(message, BODY) ((message)->body_case == PARLOR__SERVER_MESSAGE__BODY_##BODY)
