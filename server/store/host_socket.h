// The Unix socket beside a store in use, by which the host's commands reach its server. Only the
// store's owner and root can connect.
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

// These return a socket, or -1 with the error set. Only the server that has the store may listen.
int host_socket_listen(const char *store_path, GError **error);
int host_socket_connect(const char *store_path, GError **error);
void host_socket_remove(const char *store_path);

// One message, with an open file unless `file` is -1.
bool host_socket_send(int socket, const ProtobufCMessage *message, int file);
// NULL if the peer is gone or makes no sense. The caller frees the message, and closes the file,
// which is -1 if none came. With `file` NULL, none is taken.
void *host_socket_receive(int socket, const ProtobufCMessageDescriptor *type, int *file);
