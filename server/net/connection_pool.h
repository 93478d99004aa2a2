// All the server's connections, and their part in each pass of the loop.
#pragma once

#include "common/net/frame.h"
#include "server/net/connection.h"

typedef struct ConnectionPool ConnectionPool;
typedef void (*FrameHandler)(void *handler, Connection *connection, const Frame *frame);

ConnectionPool *connection_pool_new(ServerContext *context, FrameHandler handle_frame,
                                    void *handler);
// Frees the quotas of addresses too.
void connection_pool_free(ConnectionPool *pool);

// Takes an accepted socket. It is turned away, with the reason, at a limit or during a pause.
void connection_pool_admit(ConnectionPool *pool, int socket, const char *address);
unsigned connection_pool_size(const ConnectionPool *pool);
// Output that clients have not read.
size_t connection_pool_stalled_bytes(const ConnectionPool *pool);

// The steps of a pass, in order. Whether there is work that no event will announce:
bool connection_pool_is_busy(const ConnectionPool *pool);
// Whether there are frames that earlier passes had no time for, and handling them.
bool connection_pool_has_input(const ConnectionPool *pool);
void connection_pool_continue_input(ConnectionPool *pool);
// One that has closed, for its owner to let go of; NULL if there is none.
Connection *connection_pool_take_closed(ConnectionPool *pool);
bool connection_pool_has_output(const ConnectionPool *pool);
// Only after a commit. It frees the connections that are gone.
void connection_pool_send_output(ConnectionPool *pool);

// Call now and then: it pings the silent, and closes the dead.
void connection_pool_sweep(ConnectionPool *pool);

// While the store cannot be written, clients are told so and nothing is read.
void connection_pool_pause(ConnectionPool *pool);
void connection_pool_resume(ConnectionPool *pool);
// For a server that stops: says so and frees every connection, without telling the owners.
void connection_pool_end_all(ConnectionPool *pool, bool output_is_saved);
