// A web site as two tables: routes, and files that are built into the program. Before either is
// served, other origins, wrong methods and bodies that are not JSON are refused, and plain HTTP
// from another machine is sent on to HTTPS.
#pragma once

#include "common/http/site_address.h"

typedef struct Site Site;

// One request on its way through a route.
typedef struct {
    void *context; // the site's
    Request *request;
    void *caller; // whoever the route's `admit` found
    json_t *body; // of a POST; it lives until `serve` returns
} Call;

typedef struct {
    const char *path; // NULL ends a table
    // It must answer, hold or stream the request.
    void (*serve)(const Call *call);
    bool is_post;
    // Optional; runs before the body is parsed. It sets `caller`, or refuses and returns false.
    bool (*admit)(Call *call);
    // The route reads the body itself. As another site's form could send one, `admit` must ask for
    // a header.
    bool takes_any_body;
    bool is_prefix; // of the paths that it serves
} Route;

// What these point to must outlive the site.
typedef struct {
    const Route *routes;
    void *context;
    const HttpLimits *limits;
    char *const *host_names; // as in origin_objection
} SiteOptions;

// Takes over the listening socket. The address must outlive the site.
Site *site_new(struct event_base *loop, const SiteAddress *address, const SiteOptions *options);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

// Takes over the body. The path and the media type are static texts.
void site_add_file(Site *site, const char *path, const char *type, GString *body);

// A text of the call's JSON object, or "" if it has none by that key.
const char *call_text(const Call *call, const char *key);
