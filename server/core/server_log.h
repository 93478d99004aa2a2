// The server's log on stderr: a line for each event that matters.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Log Log;

Log *log_new(bool quiet);
void log_free(Log *log);

// Users' text must be plain already.
void log_line(Log *log, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Never waits: if nobody reads the log, lines are dropped and counted.
void log_flush(Log *log);
