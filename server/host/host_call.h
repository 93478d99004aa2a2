// Gets one request carried out on a store: by the server that has it open, or else by one that
// runs in this process for that long.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/net/proof.h"
#include "host.pb-c.h"

typedef struct {
    uint8_t server_id[SERVER_ID_BYTES];
    int file;           // for the caller to close; -1 if none came
    Parlor__Room *room; // if it was asked for; the caller frees it
} HostReply;

bool host_call(const char *store_path, const Parlor__HostRequest *request, HostReply *reply,
               GError **error);
