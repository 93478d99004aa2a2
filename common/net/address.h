// Network addresses as people type them.
#pragma once

#include <glib.h>
#include <netdb.h>
#include <stdbool.h>

typedef struct addrinfo AddressList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AddressList, freeaddrinfo)

// Looks up HOST, HOST:PORT, :PORT (loopback) or [IPV6]:PORT for TCP. It blocks on a host name.
AddressList *address_resolve(const char *text, int default_port, GError **error);

// A non-blocking listening socket, or -1. A port in use is named as such.
int address_listen(const char *text, int default_port, GError **error);

// "ADDR:PORT" of the socket's own end. The caller frees it.
char *address_of_socket(int descriptor);
int address_port_of_socket(int descriptor);

// An address of 127.128.0.0/9, in network order, that always stands for the same peer's address.
in_addr_t address_loopback_alias(const char *peer);
bool address_is_ipv4_loopback(const AddressList *address);

// This machine's IPv4 addresses that others on the LAN can type. The caller frees the list.
GStrv address_list_lan(void);
