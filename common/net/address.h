// Network addresses as people type them.
#pragma once

#include <glib.h>
#include <netdb.h>
#include <stdbool.h>

typedef struct addrinfo AddressList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AddressList, freeaddrinfo)

// Reads HOST, HOST:PORT, :PORT (loopback) or [IPV6]:PORT. Returns the host for the caller to free.
char *address_split(const char *text, int default_port, int *port, GError **error);
// Looks such a text up for TCP. It blocks on a host name.
AddressList *address_resolve(const char *text, int default_port, GError **error);

// A non-blocking listening socket, or -1. A port in use is named as such.
int address_listen(const char *text, int default_port, GError **error);

// "ADDR:PORT" of the socket's own end. The caller frees it.
char *address_of_socket(int descriptor);
int address_port_of_socket(int descriptor);

// An address of 127.128.0.0/9, in network order, that always stands for the same peer's address.
in_addr_t address_loopback_alias(const char *peer);

// 127.0.0.0/8 and ::1, and a pair of sockets.
bool address_is_loopback(const struct sockaddr *address);
bool address_peer_is_loopback(int descriptor);
// Whether a listening socket is out of other machines' reach.
bool address_socket_is_loopback(int descriptor);

// This machine's IPv4 addresses that others on the LAN can type. The caller frees the list.
GStrv address_list_lan(void);
