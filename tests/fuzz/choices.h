// The fuzzer's bytes, read as a series of choices. Past their end every choice is 0, which is
// always the ordinary one.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/scratch.h"

typedef struct {
    const uint8_t *bytes;
    size_t left;
} Choices;

// From 0 to count - 1.
int choose(Choices *choices, size_t count);
#define CHOOSE_FROM(choices, array) ((array)[choose(choices, G_N_ELEMENTS(array))])
// True for one byte in sixteen.
bool choose_rarely(Choices *choices);
// Small, at the edge of a type, or anything.
uint64_t choose_number(Choices *choices);
// A word that Parlor knows, a hostile one, a very long one or any bytes. It lives in the scratch.
char *choose_text(Choices *choices, Scratch *scratch);
