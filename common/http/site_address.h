// Where a site listens, as `--listen` and `--lan` say, and the URLs that people are told.
#pragma once

#include "common/http/http.h"

// Plain data that owns its texts, but not the socket.
typedef struct {
    int socket;
    GStrv lan_urls; // one for each network of this machine; NULL without --lan
} SiteAddress;

// With neither option it listens on loopback.
SiteAddress *site_address_listen(const char *listen, bool lan, int default_port, GError **error);
void site_address_free(SiteAddress *address);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SiteAddress, site_address_free)

// Prints what to open in a browser; on a LAN, with its QR code.
void site_address_print_urls(const SiteAddress *address);
// The URL that the sender of a checked request can pass on to others. The caller frees it.
char *site_address_shared_url(const SiteAddress *address, const Request *request);
