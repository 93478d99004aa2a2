// The server's log on stderr: a line for each event that matters.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ServerLog ServerLog;

ServerLog *server_log_new(bool quiet);
void server_log_free(ServerLog *log);

// Users' text must be plain already.
void server_log_line(ServerLog *log, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Never waits: if nobody reads the log, lines are dropped and counted.
void server_log_flush(ServerLog *log);
