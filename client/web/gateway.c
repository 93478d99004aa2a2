#include "client/web/gateway.h"

#include <string.h>
#include <unistd.h>

#include "client/web/catalogue.h"
#include "client/web/files.h"
#include "client/web/origin.h"
#include "client/web/qr.h"
#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/message_json.h"
#include "common/net/frame.h"

struct Gateway {
    const GatewayOptions *options;
    json_t *catalogue;
    GHashTable *files;
    Visitors *visitors;
    Scratch *scratch;
    Http *http;
};

typedef struct {
    Gateway *gateway;
    Request *request;
    Visitor *visitor; // where the route needs one
    json_t *body;     // of a POST
} Call;

static const char WATCH_ONLY[] = "This gateway is only for watching.";
static const char SLOW_DOWN[] = "You are sending too much. Slow down.";

static const char *text_in(const Call *call, const char *key) {
    const char *text = json_string_value(json_object_get(call->body, key));
    return text ? text : "";
}

static void answer_done(const Call *call) {
    request_answer_json(call->request, STATUS_OK, json_object());
}

// The address to pass on. The host's own browser may have come by one that is no use to others.
static char *shared_url(const Call *call) {
    const char *lan_url = call->gateway->options->lan_url;
    if (lan_url && origin_is_loopback(call->request))
        return g_strdup(lan_url);
    bool secure = g_strcmp0(request_header(call->request, "X-Forwarded-Proto"), "https") == 0;
    return g_strdup_printf("%s://%s/", secure ? "https" : "http",
                           request_header(call->request, "Host"));
}

static void serve_about(const Call *call) {
    g_autofree char *url = shared_url(call);
    request_answer_json(call->request, STATUS_OK,
                        json_pack("{sssssbsO}", "release", PARLOR_VERSION, "url", url, "watch_only",
                                  call->gateway->options->watch_only, "games",
                                  call->gateway->catalogue));
}

static void serve_qr_code(const Call *call) {
    g_autofree char *url = shared_url(call), *match = request_parameter(call->request, "match");
    bool is_code = match && strlen(match) == CODE_LENGTH;
    g_autofree char *link = g_strconcat(url, is_code ? "#join/" : NULL, match, NULL);
    char *picture = qr_svg(link);
    if (!picture) {
        request_refuse(call->request, STATUS_BAD_REQUEST, "request", "The address is too long.");
        return;
    }
    g_autoptr(GBytes) body = g_bytes_new_take(picture, strlen(picture));
    request_answer(call->request, STATUS_OK, "image/svg+xml", body);
}

static void serve_enter(const Call *call) {
    Arrival arrival = {.name = text_in(call, "name"),
                       .password = text_in(call, "password"),
                       .bot = json_is_true(json_object_get(call->body, "bot")),
                       .any_name = json_is_true(json_object_get(call->body, "any_name"))};
    // An onlooker must not be able to take a name that the host's programs are about to use.
    if (call->gateway->options->watch_only)
        arrival = (Arrival){.name = "Spectator", .password = arrival.password, .any_name = true};
    if (g_utf8_strlen(arrival.name, -1) > MAX_NAME_CHARACTERS) {
        g_autofree char *why =
            g_strdup_printf("A name has at most %d characters.", MAX_NAME_CHARACTERS);
        request_refuse(call->request, STATUS_BAD_REQUEST, "name", why);
    } else if (strlen(arrival.password) > MAX_ROOM_PASSWORD_BYTES) {
        request_refuse(call->request, STATUS_BAD_REQUEST, "password", "That password is too long.");
    } else {
        visitors_admit(call->gateway->visitors, &arrival, call->request);
    }
}

static void serve_visitor(const Call *call) {
    request_answer_json(call->request, STATUS_OK, visitor_describe(call->visitor));
}

static void serve_events(const Call *call) {
    visitor_attach_stream(call->visitor, call->request);
}

static void serve_exit(const Call *call) {
    visitor_remove(call->visitor, "You have left the room.");
    answer_done(call);
}

static bool check_message(const Gateway *gateway, const Parlor__ClientMessage *message,
                          GError **error) {
    static const char *const OURS[] = {"hello", "login", "enrol", "ping", "pong", NULL};
    static const char *const LOOKING[] = {"watch", "leave", "get_lobby", "get_views", NULL};
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(message->base.descriptor, message->body_case);
    if (!field || !frame_body(&message->base))
        return error_usage(error, "That is no message that the server knows.");
    if (g_strv_contains(OURS, field->name))
        return error_usage(error, "Visitors are guests, and cannot send '%s'.", field->name);
    if (gateway->options->watch_only && !g_strv_contains(LOOKING, field->name))
        return error_usage(error, WATCH_ONLY);
    return true;
}

// The body is one ClientMessage or a list of them. Either all are sent, or none.
static bool relay(const Call *call, GError **error) {
    bool is_list = json_is_array(call->body);
    size_t count = is_list ? json_array_size(call->body) : 1;
    if (count > MAX_MESSAGES_PER_POST)
        return error_usage(error, "Send at most %d messages at once.", MAX_MESSAGES_PER_POST);
    Parlor__ClientMessage *messages[MAX_MESSAGES_PER_POST];
    for (size_t i = 0; i < count; i++) {
        messages[i] = (Parlor__ClientMessage *)message_json_read(
            &parlor__client_message__descriptor,
            is_list ? json_array_get(call->body, i) : call->body, call->gateway->scratch, error);
        if (!messages[i] || !check_message(call->gateway, messages[i], error))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        visitor_relay(call->visitor, messages[i]->request, frame_body(&messages[i]->base));
    return true;
}

static void serve_send(const Call *call) {
    g_autoptr(GError) error = NULL;
    if (relay(call, &error))
        answer_done(call);
    else
        request_refuse(call->request, STATUS_BAD_REQUEST, "request", error->message);
    scratch_reset(call->gateway->scratch);
}

static void serve_add_bot(const Call *call) {
    const char *match = text_in(call, "match"), *bot = text_in(call, "bot");
    const char *game = visitor_awaited_game(call->visitor, match);
    g_autoptr(GError) error = NULL;
    if (call->gateway->options->watch_only)
        request_refuse(call->request, STATUS_FORBIDDEN, "request", WATCH_ONLY);
    else if (!game)
        request_refuse(call->request, STATUS_CONFLICT, "request",
                       "A bot can join only the match at which you are waiting.");
    else if (!catalogue_has_bot(call->gateway->catalogue, game, bot))
        request_refuse(call->request, STATUS_BAD_REQUEST, "request",
                       "This game has no built-in bot of that name.");
    else if (!visitor_spend(call->visitor, BOT_COST_BYTES))
        request_refuse(call->request, STATUS_TOO_MANY, "busy", SLOW_DOWN);
    else if (!visitor_start_bot(call->visitor, bot, match, &error))
        request_refuse(call->request, STATUS_UNAVAILABLE, "full", error->message);
    else
        answer_done(call);
}

static void serve_dismiss_bots(const Call *call) {
    visitor_dismiss_bots(call->visitor, text_in(call, "match"));
    answer_done(call);
}

typedef struct {
    const char *path;
    void (*serve)(const Call *call);
    bool is_post, needs_visitor;
} Route;

static const Route ROUTES[] = {
    {"/api/about", serve_about, .is_post = false},
    {"/qr.svg", serve_qr_code, .is_post = false},
    {"/api/enter", serve_enter, .is_post = true},
    {"/api/visitor", serve_visitor, .needs_visitor = true},
    {"/api/events", serve_events, .needs_visitor = true},
    {"/api/send", serve_send, .is_post = true, .needs_visitor = true},
    {"/api/add-bot", serve_add_bot, .is_post = true, .needs_visitor = true},
    {"/api/dismiss-bots", serve_dismiss_bots, .is_post = true, .needs_visitor = true},
    {"/api/exit", serve_exit, .is_post = true, .needs_visitor = true},
};

static void follow_route(Gateway *gateway, const Route *route, Request *request) {
    g_autofree char *token = request_parameter(request, "visitor");
    Call call = {gateway, request, visitors_find(gateway->visitors, token), NULL};
    if (route->is_post != request_is_post(request))
        request_refuse(request, STATUS_WRONG_METHOD, "request",
                       route->is_post ? "This address takes POST." : "This address takes GET.");
    else if (route->needs_visitor && !call.visitor)
        request_refuse(request, STATUS_UNAUTHORIZED, "visitor", "This visit has ended.");
    else if (call.visitor && !visitor_spend(call.visitor, request_body_size(request)))
        request_refuse(request, STATUS_TOO_MANY, "busy", SLOW_DOWN);
    else if (route->is_post && !(call.body = request_json(request)))
        request_refuse(request, STATUS_BAD_REQUEST, "request", "The body is not JSON.");
    else
        route->serve(&call);
    json_decref(call.body);
}

static const Route *find_route(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROUTES); i++)
        if (g_str_equal(ROUTES[i].path, path))
            return &ROUTES[i];
    return NULL;
}

static void on_request(void *context, Request *request) {
    Gateway *gateway = context;
    const char *objection = origin_objection(request, gateway->options->host_names);
    const Route *route = find_route(request_path(request));
    const ServedFile *file = g_hash_table_lookup(gateway->files, request_path(request));
    if (objection)
        request_refuse(request, STATUS_FORBIDDEN, "origin", objection);
    else if (route)
        follow_route(gateway, route, request);
    else if (file && !request_is_post(request))
        request_answer(request, STATUS_OK, file->type, file->body);
    else
        request_refuse(request, STATUS_NOT_FOUND, "request", "There is nothing at this address.");
}

Gateway *gateway_new(struct event_base *loop, int socket, const GatewayOptions *options,
                     GError **error) {
    json_t *catalogue = catalogue_load(error);
    if (!catalogue) {
        close(socket);
        return NULL;
    }
    Gateway *gateway = g_new(Gateway, 1);
    *gateway = (Gateway){.options = options,
                         .catalogue = catalogue,
                         .files = files_compose(),
                         .visitors = visitors_new(loop, options),
                         .scratch = scratch_new(),
                         .http = http_new(loop, socket, &options->limits, on_request, gateway)};
    return gateway;
}

void gateway_free(Gateway *gateway) {
    if (!gateway)
        return;
    visitors_free(gateway->visitors);
    http_free(gateway->http);
    scratch_free(gateway->scratch);
    g_hash_table_unref(gateway->files);
    json_decref(gateway->catalogue);
    g_free(gateway);
}
