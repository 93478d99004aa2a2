// The files that the gateway serves, all built into the program.
#pragma once

#include <glib.h>

typedef struct {
    const char *type;
    GBytes *body;
} ServedFile;

// ServedFile by path. The caller unrefs the table.
GHashTable *files_compose(void);
