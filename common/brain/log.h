// What a bot program wrote to stderr in one match, turn by turn, within a fixed size.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct BrainLog BrainLog;

typedef struct {
    uint32_t turn; // the turn that it was working on; start-up counts as turn 1
    char *text;    // plain lines
} BrainPrint;

BrainLog *brain_log_new(void);
void brain_log_free(BrainLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrainLog, brain_log_free)

// Past the limit only the last bytes are kept, after a line that says how many were left out.
void brain_log_add(BrainLog *log, uint32_t turn, const char *bytes, size_t size);

// BrainPrints in order, at most one for a turn. The caller unrefs the array.
GArray *brain_log_prints(const BrainLog *log);
// All of it as plain lines. The caller frees it.
char *brain_log_text(const BrainLog *log);
// The line that best says why the program died, or NULL. The caller frees it.
char *brain_log_last_error(const BrainLog *log);
