// Where and how a site listens, as its options say, and the URLs that people are told.
#pragma once

#include "common/http/http.h"
#include "common/tls/tls_arguments.h"

#define BROWSER_WARNING_HELP                                                                       \
    "The first time, the browser warns that the connection is not private. Choose Advanced or "    \
    "Show Details, and go on to the site."

// --listen, --lan, --cert, --key and --no-tls.
typedef struct {
    char *listen;
    bool lan;
    TlsArguments tls;
} SiteArguments;

// Plain data that owns all but the socket.
typedef struct {
    int socket;
    TlsIdentity *identity; // NULL with --no-tls
    GStrv lan_urls;        // one for each network of this machine; NULL without --lan
} SiteAddress;

// By default it listens on loopback. With no --cert, its key is kept in `own_key_path`.
SiteAddress *site_address_listen(const SiteArguments *arguments, int default_port,
                                 const char *own_key_path, GError **error);
void site_address_free(SiteAddress *address);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SiteAddress, site_address_free)

// The first URL that is printed. The caller frees it.
char *site_address_own_url(const SiteAddress *address);
// Prints what to open in a browser, and how to pass its warning; on a LAN, with its QR code.
void site_address_print_urls(const SiteAddress *address);
// The URL that the sender of a checked request can pass on to others, with the prefix of any proxy
// in between. The request is from a page at the site's top. The caller frees it.
char *site_address_shared_url(const SiteAddress *address, const Request *request);
// What to show with that URL: BROWSER_WARNING_HELP, or "" if there will be no warning.
const char *site_address_warning_help(const SiteAddress *address, const Request *request);
