#include "common/http/site_address.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/http/origin.h"
#include "common/http/qr_code.h"
#include "common/net/address.h"

SiteAddress *site_address_listen(const SiteArguments *arguments, int default_port,
                                 const char *own_key_path, GError **error) {
    if (arguments->lan && arguments->listen) {
        error_usage(error, "Give --listen or --lan, not both.");
        return NULL;
    }
    if (!tls_arguments_check(&arguments->tls, error))
        return NULL;
    const char *usual = arguments->lan ? "0.0.0.0" : "127.0.0.1";
    int socket = address_listen(arguments->listen ? arguments->listen : usual, default_port, error);
    if (socket < 0)
        return NULL;
    TlsIdentity *identity = NULL;
    if (!tls_arguments_load(&arguments->tls, own_key_path, address_socket_is_loopback(socket),
                            &identity, error)) {
        close(socket);
        return NULL;
    }
    SiteAddress *address = g_new(SiteAddress, 1);
    *address = (SiteAddress){socket, identity, arguments->lan ? address_list_lan() : NULL};
    for (char **entry = address->lan_urls; entry && *entry; entry++) {
        g_autofree char *host = *entry;
        *entry = g_strdup_printf("%s://%s:%d/", identity ? "https" : "http", host,
                                 address_port_of_socket(socket));
    }
    return address;
}

void site_address_free(SiteAddress *address) {
    if (!address)
        return;
    tls_identity_free(address->identity);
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

static void print_url(const SiteAddress *address, const char *url) {
    printf("Open %s in a browser.\n", url);
    if (address_socket_is_loopback(address->socket))
        return;
    if (!address->identity)
        printf("It is not encrypted, so it takes no password from other machines.\n");
    else if (address->identity->self_signed)
        printf("%s\n", BROWSER_WARNING_HELP);
}

char *site_address_own_url(const SiteAddress *address) {
    if (address->lan_urls && *address->lan_urls)
        return g_strdup(*address->lan_urls);
    bool is_https = address->identity && !address_socket_is_loopback(address->socket);
    g_autofree char *own = address_of_socket(address->socket);
    return g_strdup_printf("%s://%s/", is_https ? "https" : "http", own);
}

void site_address_print_urls(const SiteAddress *address) {
    char *const *urls = address->lan_urls;
    if (!urls) {
        g_autofree char *url = site_address_own_url(address);
        print_url(address, url);
    } else if (!*urls) {
        printf("This machine is on no network, so only it can open the page, at port %d.\n",
               address_port_of_socket(address->socket));
    } else {
        print_url(address, *urls);
        print_qr_code(*urls);
        while (*++urls)
            printf("On another network: %s\n", *urls);
    }
}

// The host's own browser may have come by an address that is no use to others.
static const char *lan_url_for(const SiteAddress *address, const Request *request) {
    return address->lan_urls && origin_is_loopback(request) ? *address->lan_urls : NULL;
}

// Only the page that asks knows for sure what a proxy has taken off the front of its path.
static char *asking_page_url(const Request *request) {
    const char *page = request_header(request, "Referer");
    g_autofree char *scheme = NULL, *path = NULL;
    if (!page ||
        !g_uri_split(page, G_URI_FLAGS_ENCODED, &scheme, NULL, NULL, NULL, &path, NULL, NULL,
                     NULL) ||
        (g_strcmp0(scheme, "http") != 0 && g_strcmp0(scheme, "https") != 0) || *path != '/' ||
        !g_str_is_ascii(page))
        return NULL;
    strrchr(path, '/')[1] = '\0';
    char *url = g_strconcat(scheme, "://", request_header(request, "Host"), path, NULL);
    if (!g_str_has_prefix(page, url))
        g_clear_pointer(&url, g_free);
    return url;
}

char *site_address_shared_url(const SiteAddress *address, const Request *request) {
    const char *lan_url = lan_url_for(address, request);
    char *url = lan_url ? g_strdup(lan_url) : asking_page_url(request);
    if (url)
        return url;
    const char *scheme = request_header(request, "X-Forwarded-Proto");
    const char *prefix = request_header(request, "X-Forwarded-Prefix");
    bool is_https = scheme ? g_str_equal(scheme, "https") : request_is_tls(request);
    g_autofree char *path = prefix && prefix[strspn(prefix, "/")]
                                ? g_build_path("/", "/", prefix, "/", NULL)
                                : g_strdup("/");
    g_autofree char *escaped = g_uri_escape_string(path, "/%", false);
    return g_strconcat(is_https ? "https://" : "http://", request_header(request, "Host"), escaped,
                       NULL);
}

const char *site_address_warning_help(const SiteAddress *address, const Request *request) {
    bool meets_our_key = lan_url_for(address, request) ||
                         (request_is_tls(request) && !request_header(request, "X-Forwarded-Proto"));
    return meets_our_key && address->identity && address->identity->self_signed
               ? BROWSER_WARNING_HELP
               : "";
}
