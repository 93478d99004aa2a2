#include "client/web/gateway.h"

#include <string.h>
#include <unistd.h>

#include "client/web/game_list.h"
#include "client/web/page_files.h"
#include "client/web/visitor/visitors.h"
#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/message_json.h"
#include "common/http/qr_code.h"
#include "common/net/address.h"
#include "common/net/frame.h"

struct Gateway {
    const GatewayOptions *options;
    const SiteAddress *address;
    json_t *games;
    Visitors *visitors;
    Scratch *scratch;
    Site *site;
};

static const char WATCH_ONLY[] = "This gateway is only for watching.";
static const char SLOW_DOWN[] = "You are sending too much. Slow down.";

static void answer_done(const Call *call) {
    request_answer_json(call->request, STATUS_OK, json_object());
}

static void serve_about(const Call *call) {
    const Gateway *gateway = call->context;
    g_autofree char *url = site_address_shared_url(gateway->address, call->request);
    request_answer_json(
        call->request, STATUS_OK,
        json_pack("{sssssssbsO}", "release", PARLOR_VERSION, "url", url, "warning_help",
                  site_address_warning_help(gateway->address, call->request), "watch_only",
                  gateway->options->watch_only, "games", gateway->games));
}

static void serve_qr_code(const Call *call) {
    const Gateway *gateway = call->context;
    g_autofree char *url = site_address_shared_url(gateway->address, call->request),
                    *match = request_parameter(call->request, "match");
    bool is_code = match && strlen(match) == CODE_LENGTH;
    g_autofree char *link = g_strconcat(url, is_code ? "#join/" : NULL, match, NULL);
    char *picture = qr_code_svg(link);
    if (!picture) {
        request_refuse(call->request, STATUS_BAD_REQUEST, "request", "The address is too long.");
        return;
    }
    g_autoptr(GBytes) body = g_bytes_new_take(picture, strlen(picture));
    request_answer(call->request, STATUS_OK, "image/svg+xml", body);
}

static void serve_enter(const Call *call) {
    const Gateway *gateway = call->context;
    Arrival arrival = {.name = call_text(call, "name"),
                       .password = call_text(call, "password"),
                       .secret = call_text(call, "secret"),
                       .bot = json_is_true(json_object_get(call->body, "bot")),
                       .any_name = json_is_true(json_object_get(call->body, "any_name"))};
    // An onlooker must not be able to take a name that the host's programs are about to use.
    if (gateway->options->watch_only)
        arrival = (Arrival){
            .name = "Spectator", .password = arrival.password, .secret = "", .any_name = true};
    if (g_utf8_strlen(arrival.name, -1) > MAX_NAME_CHARACTERS) {
        g_autofree char *why =
            g_strdup_printf("A name has at most %d characters.", MAX_NAME_CHARACTERS);
        request_refuse(call->request, STATUS_BAD_REQUEST, "name", why);
    } else if (*arrival.password && request_is_exposed(call->request)) {
        admission_refuse_password(call->request);
    } else if (strlen(arrival.password) > MAX_ROOM_PASSWORD_BYTES) {
        request_refuse(call->request, STATUS_BAD_REQUEST, "password", "That password is too long.");
    } else if (*arrival.secret && strlen(arrival.secret) < MIN_SECRET_BYTES) {
        request_refuse(call->request, STATUS_BAD_REQUEST, "request",
                       "A secret has at least 32 characters.");
    } else {
        visitors_admit(gateway->visitors, &arrival, call->request);
    }
}

static void serve_visitor(const Call *call) {
    request_answer_json(call->request, STATUS_OK, visitor_describe(call->caller));
}

static void serve_events(const Call *call) {
    visitor_attach_stream(call->caller, call->request);
}

static void serve_exit(const Call *call) {
    visitor_go_out(call->caller);
    answer_done(call);
}

static bool check_message(const Gateway *gateway, const Parlor__ClientMessage *message,
                          GError **error) {
    static const char *const OURS[] = {"hello", "login", "enrol", "ping", "pong", NULL};
    static const char *const LOOKING[] = {"watch",
                                          "leave",
                                          "get_lobby",
                                          "get_views",
                                          "watch_tournament",
                                          "leave_tournament",
                                          "get_tournament",
                                          "get_tournaments",
                                          NULL};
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
    const Gateway *gateway = call->context;
    bool is_list = json_is_array(call->body);
    size_t count = is_list ? json_array_size(call->body) : 1;
    if (count > MAX_MESSAGES_PER_POST)
        return error_usage(error, "Send at most %d messages at once.", MAX_MESSAGES_PER_POST);
    Parlor__ClientMessage *messages[MAX_MESSAGES_PER_POST];
    for (size_t i = 0; i < count; i++) {
        messages[i] = (Parlor__ClientMessage *)message_json_read(
            &parlor__client_message__descriptor,
            is_list ? json_array_get(call->body, i) : call->body, gateway->scratch, error);
        if (!messages[i] || !check_message(gateway, messages[i], error))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        visitor_relay(call->caller, messages[i]->request, frame_body(&messages[i]->base));
    return true;
}

static void serve_send(const Call *call) {
    const Gateway *gateway = call->context;
    g_autoptr(GError) error = NULL;
    if (relay(call, &error))
        answer_done(call);
    else
        request_refuse(call->request, STATUS_BAD_REQUEST, "request", error->message);
    scratch_reset(gateway->scratch);
}

static void serve_add_bot(const Call *call) {
    const Gateway *gateway = call->context;
    const char *match = call_text(call, "match"), *bot = call_text(call, "bot");
    const char *game = visitor_awaited_game(call->caller, match);
    g_autoptr(GError) error = NULL;
    if (gateway->options->watch_only)
        request_refuse(call->request, STATUS_FORBIDDEN, "request", WATCH_ONLY);
    else if (!game)
        request_refuse(call->request, STATUS_CONFLICT, "request",
                       "A bot can join only the match at which you are waiting.");
    else if (!game_list_has_bot(gateway->games, game, bot))
        request_refuse(call->request, STATUS_BAD_REQUEST, "request",
                       "This game has no built-in bot of that name.");
    else if (!visitor_spend(call->caller, BOT_COST_BYTES))
        request_refuse(call->request, STATUS_TOO_MANY, "busy", SLOW_DOWN);
    else if (!visitors_start_bot(gateway->visitors, call->caller, bot, match, &error))
        request_refuse(call->request, STATUS_UNAVAILABLE, "full", error->message);
    else
        answer_done(call);
}

static void serve_dismiss_bots(const Call *call) {
    visitor_dismiss_bots(call->caller, call_text(call, "match"));
    answer_done(call);
}

static void serve_review(const Call *call) {
    const char *match = call_text(call, "match");
    const json_t *given = json_object_get(call->body, "seat");
    json_int_t seat = json_is_integer(given) ? json_integer_value(given) : -1;
    if (strlen(match) != CODE_LENGTH || seat < 0 || seat >= MAX_SEATS)
        request_refuse(call->request, STATUS_BAD_REQUEST, "request",
                       "A review needs the code of a match, and a seat counted from 0.");
    else if (!visitor_spend(call->caller, REVIEW_COST_BYTES))
        request_refuse(call->request, STATUS_TOO_MANY, "busy", SLOW_DOWN);
    else
        visitor_ask_for_review(call->caller, match, (int)seat, call->request);
}

static bool admit_visitor(Call *call) {
    const Gateway *gateway = call->context;
    g_autofree char *token = request_parameter(call->request, "visitor");
    call->caller = visitors_find(gateway->visitors, token);
    if (!call->caller)
        request_refuse(call->request, STATUS_UNAUTHORIZED, "visitor", "This visit has ended.");
    else if (!visitor_spend(call->caller, request_body_size(call->request)))
        request_refuse(call->request, STATUS_TOO_MANY, "busy", SLOW_DOWN);
    else
        return true;
    return false;
}

static const Route ROUTES[] = {
    {"/api/about", serve_about, .is_post = false},
    {"/qr.svg", serve_qr_code, .is_post = false},
    {"/api/enter", serve_enter, .is_post = true},
    {"/api/visitor", serve_visitor, .admit = admit_visitor},
    {"/api/events", serve_events, .admit = admit_visitor},
    {"/api/send", serve_send, .is_post = true, .admit = admit_visitor},
    {"/api/add-bot", serve_add_bot, .is_post = true, .admit = admit_visitor},
    {"/api/dismiss-bots", serve_dismiss_bots, .is_post = true, .admit = admit_visitor},
    {"/api/review", serve_review, .is_post = true, .admit = admit_visitor},
    {"/api/exit", serve_exit, .is_post = true, .admit = admit_visitor},
    {0},
};

Gateway *gateway_new(struct event_base *loop, const SiteAddress *address,
                     const GatewayOptions *options, GError **error) {
    json_t *games = game_list_load(error);
    if (!games) {
        close(address->socket);
        return NULL;
    }
    Gateway *gateway = g_new(Gateway, 1);
    *gateway =
        (Gateway){.options = options,
                  .games = games,
                  .address = address,
                  .visitors = visitors_new(loop, options, address_port_of_socket(address->socket)),
                  .scratch = scratch_new()};
    gateway->site = site_new(
        loop, address, &(SiteOptions){ROUTES, gateway, &options->limits.http, options->host_names});
    page_files_add(gateway->site, address->identity);
    return gateway;
}

void gateway_free(Gateway *gateway) {
    if (!gateway)
        return;
    visitors_free(gateway->visitors);
    site_free(gateway->site);
    scratch_free(gateway->scratch);
    json_decref(gateway->games);
    g_free(gateway);
}
