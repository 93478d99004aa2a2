#include "common/net/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"

enum {
    LISTEN_BACKLOG = 4096,
    MAPPED_IPV4_OFFSET = 12,
    FIRST_LOOPBACK_ALIAS = 0x7f800000,
    LOOPBACK_ALIASES = 0x7fffff, // all from there but the broadcast address
};

char *address_split(const char *text, int default_port, int *port, GError **error) {
    g_autofree char *url = g_strconcat("//", text, NULL);
    g_autofree char *host = NULL, *path = NULL;
    if (!*text ||
        !g_uri_split(url, G_URI_FLAGS_NONE, NULL, NULL, &host, port, &path, NULL, NULL, NULL) ||
        *path) {
        error_usage(error, "'%s' is not an address. Write HOST or HOST:PORT, with a port up to %d.",
                    text, G_MAXUINT16);
        return NULL;
    }
    *port = *port < 0 ? default_port : *port;
    return g_strdup(host && *host ? host : "127.0.0.1");
}

AddressList *address_resolve(const char *text, int default_port, GError **error) {
    int port = 0;
    g_autofree char *host = address_split(text, default_port, &port, error);
    if (!host)
        return NULL;
    g_autofree char *service = g_strdup_printf("%d", port);
    AddressList wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found = NULL;
    int status = getaddrinfo(host, service, &wanted, &found);
    if (status != 0)
        error_failure(error, "Cannot find the host '%s': %s.", host, gai_strerror(status));
    return found;
}

int address_listen(const char *text, int default_port, GError **error) {
    g_autoptr(AddressList) list = address_resolve(text, default_port, error);
    if (!list)
        return -1;
    int listener = socket(list->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, list->ai_addr, list->ai_addrlen) == 0 &&
        listen(listener, LISTEN_BACKLOG) == 0)
        return listener;
    error_failure(error, "Cannot listen on %s: %s.", text,
                  errno == EADDRINUSE ? "the port is already in use" : g_strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

char *address_of_socket(int descriptor) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(descriptor, (struct sockaddr *)&address, &size);
    getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return g_strdup_printf(address.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

int address_port_of_socket(int descriptor) {
    g_autofree char *text = address_of_socket(descriptor);
    return (int)g_ascii_strtoll(strrchr(text, ':') + 1, NULL, 10);
}

in_addr_t address_loopback_alias(const char *peer) {
    uint32_t hash[crypto_generichash_BYTES_MIN / sizeof(uint32_t)];
    crypto_generichash((uint8_t *)hash, sizeof hash, (const uint8_t *)peer, strlen(peer), NULL, 0);
    return htonl(FIRST_LOOPBACK_ALIAS + hash[0] % LOOPBACK_ALIASES);
}

bool address_is_loopback(const struct sockaddr *address) {
    if (address->sa_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> IN_CLASSA_NSHIFT ==
               IN_LOOPBACKNET;
    if (address->sa_family != AF_INET6)
        return address->sa_family == AF_UNIX;
    const struct in6_addr *six = &((const struct sockaddr_in6 *)address)->sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(six) ||
           (IN6_IS_ADDR_V4MAPPED(six) && six->s6_addr[MAPPED_IPV4_OFFSET] == IN_LOOPBACKNET);
}

bool address_peer_is_loopback(int descriptor) {
    struct sockaddr_storage peer = {0};
    getpeername(descriptor, (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
    return address_is_loopback((struct sockaddr *)&peer);
}

bool address_socket_is_loopback(int descriptor) {
    struct sockaddr_storage own = {0};
    getsockname(descriptor, (struct sockaddr *)&own, &(socklen_t){sizeof own});
    return address_is_loopback((struct sockaddr *)&own);
}

GStrv address_list_lan(void) {
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    struct ifaddrs *interfaces = NULL;
    getifaddrs(&interfaces);
    for (struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        unsigned state = each->ifa_flags & (IFF_UP | IFF_RUNNING | IFF_LOOPBACK);
        char text[INET_ADDRSTRLEN];
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            state == (IFF_UP | IFF_RUNNING))
            g_strv_builder_add(list,
                               inet_ntop(AF_INET, &((struct sockaddr_in *)each->ifa_addr)->sin_addr,
                                         text, sizeof text));
    }
    freeifaddrs(interfaces);
    return g_strv_builder_end(list);
}
