// Memory that is handed out quickly and given back all at once: for views and decoded frames.
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>

typedef struct Scratch Scratch;

Scratch *scratch_new(void);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

// Ends the life of everything handed out so far.
void scratch_reset(Scratch *scratch);

// Not zeroed, never NULL.
void *scratch_take(Scratch *scratch, size_t bytes);
#define SCRATCH_ARRAY(scratch, Type, count) ((Type *)scratch_take(scratch, sizeof(Type) * (count)))

char *scratch_copy_text(Scratch *scratch, const char *text);

// Decodes a message into the scratch. NULL if it is malformed or would need more than `budget`
// bytes, as a hostile one can need 72 times its size.
ProtobufCMessage *scratch_unpack(Scratch *scratch, const ProtobufCMessageDescriptor *type,
                                 const uint8_t *bytes, size_t size, size_t budget);
