// The frames that the program under test has sent. It must send nothing that a stock protobuf
// library would refuse.
#pragma once

#include <stdbool.h>

#include "common/base/scratch.h"

typedef void HeardHandler(void *context, const ProtobufCMessage *envelope);

// Reads what has come; a part of a frame waits in `unread`. Returns false at the socket's end.
bool heard_read(int socket, GString *unread, const ProtobufCMessageDescriptor *envelope,
                HeardHandler *handler, void *context);
// Requires that every string in the message, at any depth, is UTF-8.
void heard_require_utf8(const ProtobufCMessage *message);
