#include "common/http/site.h"

#include "common/http/https_redirect.h"
#include "common/http/origin.h"

struct Site {
    SiteOptions options;
    GHashTable *files; // ServedFile by path
    Http *http;
};

typedef struct {
    const char *type;
    GBytes *body;
} ServedFile;

static void free_file(void *pointer) {
    ServedFile *file = pointer;
    g_bytes_unref(file->body);
    g_free(file);
}

static bool leads_to(const Route *route, const char *path) {
    return route->is_prefix ? g_str_has_prefix(path, route->path) : g_str_equal(path, route->path);
}

static const Route *find_route(const Site *site, const Request *request, bool is_post) {
    for (const Route *route = site->options.routes; route->path; route++)
        if (route->is_post == is_post && leads_to(route, request_path(request)))
            return route;
    return NULL;
}

static void follow_route(const Site *site, const Route *route, Request *request) {
    Call call = {.context = site->options.context, .request = request};
    if (route->admit && !route->admit(&call))
        return;
    if (route->is_post && !route->takes_any_body && !(call.body = request_json(request)))
        request_refuse(request, STATUS_BAD_REQUEST, "request", "The body is not JSON.");
    else
        route->serve(&call);
    json_decref(call.body);
}

static void on_request(void *context, Request *request) {
    const Site *site = context;
    if (https_redirect(request))
        return;
    bool is_post = request_is_post(request);
    const char *objection = origin_objection(request, site->options.host_names);
    const Route *route = find_route(site, request, is_post);
    // No form can send this type, and no other site's script may without asking first.
    const char *type = request_header(request, "Content-Type");
    if (!objection && is_post && !(route && route->takes_any_body) &&
        !(type && g_str_has_prefix(type, "application/json")))
        objection = "A POST must have the Content-Type application/json.";
    const ServedFile *file = g_hash_table_lookup(site->files, request_path(request));
    if (objection)
        request_refuse(request, STATUS_FORBIDDEN, "origin", objection);
    else if (route)
        follow_route(site, route, request);
    else if (find_route(site, request, !is_post))
        request_refuse(request, STATUS_WRONG_METHOD, "request",
                       is_post ? "This address takes GET." : "This address takes POST.");
    else if (file && !is_post)
        request_answer(request, STATUS_OK, file->type, file->body);
    else
        request_refuse(request, STATUS_NOT_FOUND, "request", "There is nothing at this address.");
}

Site *site_new(struct event_base *loop, const SiteAddress *address, const SiteOptions *options) {
    Site *site = g_new(Site, 1);
    *site = (Site){
        .options = *options,
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_file),
        .http = http_new(loop, address->socket,
                         &(HttpOptions){.limits = options->limits, .identity = address->identity},
                         on_request, site)};
    return site;
}

void site_free(Site *site) {
    if (!site)
        return;
    http_free(site->http);
    g_hash_table_unref(site->files);
    g_free(site);
}

void site_add_file(Site *site, const char *path, const char *type, GString *body) {
    ServedFile file = {type, g_string_free_to_bytes(body)};
    g_hash_table_insert(site->files, (char *)path, g_memdup2(&file, sizeof file));
}

const char *call_text(const Call *call, const char *key) {
    const char *text = json_string_value(json_object_get(call->body, key));
    return text ? text : "";
}
