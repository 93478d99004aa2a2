#include "common/http/site_address.h"

#include <stdio.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/http/origin.h"
#include "common/http/qr_code.h"
#include "common/net/address.h"

SiteAddress *site_address_listen(const char *listen, bool lan, int default_port, GError **error) {
    if (lan && listen) {
        error_usage(error, "Give --listen or --lan, not both.");
        return NULL;
    }
    int socket = address_listen(listen ? listen
                                : lan  ? "0.0.0.0"
                                       : "127.0.0.1",
                                default_port, error);
    if (socket < 0)
        return NULL;
    SiteAddress *address = g_new(SiteAddress, 1);
    *address = (SiteAddress){socket, lan ? address_list_lan() : NULL};
    for (char **entry = address->lan_urls; entry && *entry; entry++) {
        g_autofree char *host = *entry;
        *entry = g_strdup_printf("http://%s:%d/", host, address_port_of_socket(socket));
    }
    return address;
}

void site_address_free(SiteAddress *address) {
    if (!address)
        return;
    g_strfreev(address->lan_urls);
    g_free(address);
}

static void print_qr_code(const char *url) {
    if (!g_get_charset(NULL))
        return;
    // A camera needs dark on light, whatever the terminal's own colours are.
    bool coloured = isatty(STDOUT_FILENO) && !g_getenv("NO_COLOR");
    g_auto(GStrv) lines = qr_code_lines(url);
    for (char **line = lines; line && *line; line++)
        printf("%s%s%s\n", coloured ? "\033[97;40m" : "", *line, coloured ? "\033[0m" : "");
}

void site_address_print_urls(const SiteAddress *address) {
    char *const *urls = address->lan_urls;
    if (!urls) {
        g_autofree char *own = address_of_socket(address->socket);
        printf("Open http://%s/ in a browser.\n", own);
    } else if (!*urls) {
        printf("This machine is on no network, so only it can open the page, at port %d.\n",
               address_port_of_socket(address->socket));
    } else {
        printf("Open %s in a browser.\n", *urls);
        print_qr_code(*urls);
        while (*++urls)
            printf("On another network: %s\n", *urls);
    }
}

char *site_address_shared_url(const SiteAddress *address, const Request *request) {
    // The host's own browser may have come by an address that is no use to others.
    if (address->lan_urls && *address->lan_urls && origin_is_loopback(request))
        return g_strdup(*address->lan_urls);
    bool secure = g_strcmp0(request_header(request, "X-Forwarded-Proto"), "https") == 0;
    return g_strdup_printf("%s://%s/", secure ? "https" : "http", request_header(request, "Host"));
}
