// What every fuzz target runs in: dice that repeat, and a clock that jumps where the program
// would wait. So one input always takes one path, and a timeout costs no time.
#pragma once

#include "tests/fuzz/choices.h"

// Each target defines this, and is called with it once for each input.
void fuzz(Choices *choices);

// Unlike g_assert, it is never compiled out.
#define REQUIRE(condition) ((condition) ? (void)0 : world_fail(#condition, G_STRLOC))
G_GNUC_NORETURN void world_fail(const char *condition, const char *place);
// Requires text that cannot steer a terminal; it may have newlines and tabs.
void world_require_harmless(const char *text);

void world_pass_time(int milliseconds);
// Until the input's end, `act` is called whenever the loop has nothing to do. If it returns false,
// the clock jumps to the next timer; with no timer the program hangs, which is a finding.
void world_when_idle(bool (*act)(void *context), void *context);

// Requires that all that the program printed since the last call is harmless, and forgets it.
void world_check_output(void);
// A file in a folder of the fuzzer's own. The caller frees the path.
char *world_path(const char *name);
