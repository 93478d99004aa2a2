#include "common/http/origin.h"

#include <string.h>

char *origin_host_name(const Request *request) {
    const char *header = request_header(request, "Host");
    if (!header || strpbrk(header, "/@?#%\\"))
        return NULL;
    g_autofree char *address = g_strconcat("http://", header, NULL);
    char *name = NULL;
    g_uri_split_network(address, G_URI_FLAGS_NONE, NULL, &name, NULL, NULL);
    return name;
}

static bool is_ours(const char *name, char *const *names) {
    for (; names && *names; names++)
        if (g_ascii_strcasecmp(name, *names) == 0)
            return true;
    g_autofree char *multicast_name = g_strconcat(g_get_host_name(), ".local", NULL);
    return g_hostname_is_ip_address(name) || g_ascii_strcasecmp(name, "localhost") == 0 ||
           g_ascii_strcasecmp(name, g_get_host_name()) == 0 ||
           g_ascii_strcasecmp(name, multicast_name) == 0;
}

static bool comes_from_elsewhere(const Request *request) {
    const char *origin = request_header(request, "Origin");
    const char *authority = origin ? strstr(origin, "://") : NULL;
    if (origin)
        return !authority || g_ascii_strcasecmp(authority + 3, request_header(request, "Host"));
    // Following a link from another site is the one thing that it may do.
    const char *site = request_header(request, "Sec-Fetch-Site");
    return site && g_str_has_suffix(site, "-site") &&
           g_strcmp0(request_header(request, "Sec-Fetch-Dest"), "document") != 0;
}

const char *origin_objection(const Request *request, char *const *names) {
    g_autofree char *name = origin_host_name(request);
    if (!name || !is_ours(name, names))
        return "This site does not go by that host name. Use its address, or have its host "
               "start it with --host NAME.";
    if (comes_from_elsewhere(request))
        return "Pages from other sites may not use this one.";
    return NULL;
}

bool origin_is_loopback(const Request *request) {
    g_autofree char *name = origin_host_name(request);
    return g_str_has_prefix(name, "127.") || g_str_equal(name, "::1") ||
           g_ascii_strcasecmp(name, "localhost") == 0;
}
