// Spoils a sensible message, mostly not at all and else in a few places. So a fuzzer starts from
// what the code accepts, and explores around it.
#pragma once

#include "tests/fuzz/choices.h"

// The message itself, or a copy in the scratch with some fields changed, at any depth.
const ProtobufCMessage *distort(const ProtobufCMessage *message, Choices *choices,
                                Scratch *scratch);
// Overwrites some bytes, or cuts them short.
void distort_bytes(GString *bytes, Choices *choices);
// Sends the message as a frame, after both of those.
void distort_and_send(int socket, const ProtobufCMessageDescriptor *envelope, uint32_t request,
                      const ProtobufCMessage *body, Choices *choices);
