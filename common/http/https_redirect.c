#include "common/http/https_redirect.h"

#include <string.h>

#include "common/http/origin.h"

bool https_redirect(Request *request) {
    if (!request_needs_tls(request))
        return false;
    const char *host = request_header(request, "Host"), *target = request_target(request);
    g_autofree char *name = origin_host_name(request);
    // A proxy would be sent round in a circle.
    if (!name || *target != '/' || request_is_post(request) ||
        request_header(request, "X-Forwarded-Proto")) {
        request_refuse(request, STATUS_FORBIDDEN, "tls",
                       "This site takes only HTTPS from other machines. Use https:// in its "
                       "address, and in a proxy's too.");
        return true;
    }
    bool has_port = strchr(host, ':') && !g_str_has_suffix(host, "]");
    g_autofree char *url = g_strconcat("https://", host, has_port ? "" : ":80", target, NULL);
    request_add_header(request, "Location", url);
    // Not for good: another day, the host may choose --no-tls.
    request_refuse(request, STATUS_MOVED_FOR_NOW, "tls",
                   "This site takes only HTTPS from other machines. Open it in a browser, and save "
                   "any program that you got from it again.");
    return true;
}
