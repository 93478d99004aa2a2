// A pretended server for a fuzzed client. It runs one match by the live rules and answers each
// request sensibly, but anything that it says may be spoiled, repeated or out of order.
#pragma once

#include "tests/fuzz/sample.h"

typedef struct Impostor Impostor;

#define IMPOSTOR_ADDRESS "127.0.0.1:1" // never reached: every connect() leads to the impostor
#define IMPOSTOR_CODE "ABCDEF"

// It acts whenever the client's loop is idle, and turns the client away once the choices are used
// up. There is one at a time.
Impostor *impostor_new(Choices *choices);
void impostor_free(Impostor *impostor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Impostor, impostor_free)

const Settings *impostor_settings(const Impostor *impostor);
// The pipe's end to which it writes what a user would type.
void impostor_type_into(Impostor *impostor, int keyboard);
