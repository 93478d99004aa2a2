#include "common/session/link.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/net/channel.h"
#include "common/session/login.h"
#include "common/session/server_target.h"

enum {
    FIRST_RETRY_MS = 50,
    SLOWEST_RETRY_MS = 2000,
    MAX_REASON_CHARACTERS = 400,
    MAX_PASSWORD_FILE_BYTES = 4096,
};

// How the link gets back into a match after a lost connection.
typedef enum {
    PLACE_SEATED = 1,
    PLACE_WATCHING,
    PLACE_ENTERED, // in a tournament, as is the next
    PLACE_FOLLOWING,
} Place;

struct Link {
    struct event_base *loop;
    LinkHandlers handlers;
    void *context;
    char *address;
    AddressList *addresses;
    StreamTarget target;
    Login *login;
    Channel *channel;
    bool bot, reconnects, resumes, short_views;
    bool ready, was_ready;
    char *server_name;
    GHashTable *places; // by the code of a match or tournament
    uint32_t last_request;
    Parlor__Error__Code refusal;
    const Frame *frame;
    struct event *retry;
    int retry_ms;
    int64_t lost_at; // 0 unless it is trying to come back
};

static void open_channel(Link *link);

static void close_channel(Link *link) {
    g_clear_pointer(&link->channel, channel_free);
    link->ready = false;
}

static void lose(Link *link, const char *why, bool may_pass) {
    g_autofree char *plain = text_plain(why, MAX_REASON_CHARACTERS);
    close_channel(link);
    bool is_news = link->lost_at == 0;
    if (is_news) {
        link->lost_at = clock_now_ms();
        link->retry_ms = FIRST_RETRY_MS;
    }
    bool retrying = may_pass && link->reconnects && link->was_ready &&
                    clock_now_ms() - link->lost_at < GRACE_MS;
    if (retrying) {
        // Spread out, so that a roomful does not come back in the same instant.
        clock_arm(link->retry, g_random_int_range(link->retry_ms / 2, link->retry_ms));
        link->retry_ms = MIN(2 * link->retry_ms, SLOWEST_RETRY_MS);
    }
    if (is_news || !retrying)
        link->handlers.lost(link->context, plain, retrying);
}

static void on_broken(void *context, const char *cause, bool reached) {
    Link *link = context;
    g_autofree char *why = server_target_explain(&link->target, link->address, cause, reached);
    lose(link, why, !link_key_has_changed(link));
}

static void on_closing(Link *link, const Parlor__Error *error) {
    Parlor__Error__Code code = link->refusal = error->code;
    bool key_is_stale =
        (code == PARLOR__ERROR__CODE__DENIED && login_denied(link->login, LINK_ROOM_PASSWORD)) ||
        (code == PARLOR__ERROR__CODE__NAME_TAKEN &&
         login_denied(link->login, LINK_ACCOUNT_PASSWORD));
    if (key_is_stale || server_target_upgrade(&link->target, code)) {
        close_channel(link);
        open_channel(link);
        return;
    }
    lose(link, error->text,
         code == PARLOR__ERROR__CODE__STOPPING || code == PARLOR__ERROR__CODE__PAUSED ||
             code == PARLOR__ERROR__CODE__LIMIT || code == PARLOR__ERROR__CODE__TOO_FAST);
}

static void on_greeting(Link *link, const Parlor__Greeting *greeting) {
    g_free(link->server_name);
    link->server_name = text_plain(greeting->server_name, MAX_REASON_CHARACTERS);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    Parlor__Login *answer = login_answer(link->login, greeting, channel_certificate(link->channel),
                                         link->target.trust, scratch, &error);
    if (!answer) {
        bool is_in_room = !greeting->locked || login_has_key(link->login, LINK_ROOM_PASSWORD);
        link->refusal = greeting->registered && is_in_room ? PARLOR__ERROR__CODE__NAME_TAKEN
                                                           : PARLOR__ERROR__CODE__DENIED;
        lose(link, error->message, false);
        return;
    }
    // A bot may have been given a seat in the moment that it was lost.
    answer->resume |= link->resumes || (link->bot && link->was_ready);
    answer->short_views = link->short_views;
    channel_send(link->channel, 0, &answer->base);
}

static void rejoin(void *code, void *place, void *data) {
    Parlor__Join join = PARLOR__JOIN__INIT;
    Parlor__Watch watch = PARLOR__WATCH__INIT;
    Parlor__EnterTournament enter = PARLOR__ENTER_TOURNAMENT__INIT;
    Parlor__WatchTournament follow = PARLOR__WATCH_TOURNAMENT__INIT;
    join.match = watch.match = enter.tournament = follow.tournament = code;
    join.resume = enter.resume = true;
    const ProtobufCMessage *const ways[] = {[PLACE_SEATED] = &join.base,
                                            [PLACE_WATCHING] = &watch.base,
                                            [PLACE_ENTERED] = &enter.base,
                                            [PLACE_FOLLOWING] = &follow.base};
    link_send(data, ways[GPOINTER_TO_INT(place)]);
}

static void on_welcome(Link *link, const Parlor__Welcome *welcome) {
    bool again = link->was_ready;
    login_accepted(link->login, welcome->name);
    link->ready = link->was_ready = true;
    link->resumes = false;
    link->lost_at = 0;
    link->refusal = PARLOR__ERROR__CODE__UNKNOWN;
    g_hash_table_foreach(link->places, rejoin, link);
    link->handlers.ready(link->context, again);
}

static void note_table(Link *link, const Parlor__Table *table) {
    Place place = PLACE_WATCHING;
    for (size_t seat = 0; seat < table->n_seats; seat++)
        if (table->seats[seat]->mine)
            place = PLACE_SEATED;
    if (table->phase == PARLOR__PHASE__WAITING || table->phase == PARLOR__PHASE__PLAYING)
        g_hash_table_insert(link->places, g_strdup(table->match), GINT_TO_POINTER(place));
    else if (table->phase != PARLOR__PHASE__OVER) // its Result may yet be lost
        g_hash_table_remove(link->places, table->match);
}

static void note_tournament(Link *link, const Parlor__Tournament *tournament) {
    Place place = tournament->playing ? PLACE_ENTERED : PLACE_FOLLOWING;
    if (tournament->following)
        g_hash_table_insert(link->places, g_strdup(tournament->tournament), GINT_TO_POINTER(place));
    else
        g_hash_table_remove(link->places, tournament->tournament);
}

static bool ends_place(Parlor__Error__Code code) {
    return code == PARLOR__ERROR__CODE__NO_SUCH_MATCH || code == PARLOR__ERROR__CODE__SEAT_MOVED;
}

static void pass_on(Link *link, const Parlor__ServerMessage *message) {
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TABLE)
        note_table(link, message->table);
    else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_TOURNAMENT)
        note_tournament(link, message->tournament);
    else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_RESULT)
        g_hash_table_remove(link->places, message->result->match);
    else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR &&
             ends_place(message->error->code))
        g_hash_table_remove(link->places, message->error->match);
    else if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ENROLLED)
        login_accepted(link->login, login_name(link->login));
    link->handlers.message(link->context, message);
}

static void on_message(void *context, const Parlor__ServerMessage *message, const Frame *frame) {
    Link *link = context;
    link->frame = frame;
    switch (message->body_case) {
    case PARLOR__SERVER_MESSAGE__BODY_GREETING:
        if (!link->ready)
            on_greeting(link, message->greeting);
        break;
    case PARLOR__SERVER_MESSAGE__BODY_WELCOME:
        if (!link->ready)
            on_welcome(link, message->welcome);
        break;
    case PARLOR__SERVER_MESSAGE__BODY_PING:
        channel_send(link->channel, message->request, &((Parlor__Pong)PARLOR__PONG__INIT).base);
        break;
    case PARLOR__SERVER_MESSAGE__BODY_PONG:
        if (link->ready && message->request) // the others are heartbeats
            pass_on(link, message);
        break;
    case PARLOR__SERVER_MESSAGE__BODY__NOT_SET: // something from a newer server
        break;
    default:
        if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR && message->error->closing)
            on_closing(link, message->error);
        else if (link->ready)
            pass_on(link, message);
    }
}

static void open_channel(Link *link) {
    g_autoptr(Scratch) scratch = scratch_new();
    link->channel =
        channel_open(link->loop, &link->target, &(ChannelHandlers){on_message, on_broken}, link);
    channel_send(link->channel, 0, &login_hello(link->login, scratch)->base);
}

static void on_retry(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *link) {
    open_channel(link);
}

Link *link_open(struct event_base *loop, const LinkOptions *options, const LinkHandlers *handlers,
                void *context, GError **error) {
    g_autoptr(AddressList) addresses = address_resolve(options->address, DEFAULT_PORT, error);
    Login *login = addresses ? login_new(options, handlers->ask_password, context, error) : NULL;
    if (!login)
        return NULL;
    Link *link = g_new(Link, 1);
    *link = (Link){.loop = loop,
                   .handlers = *handlers,
                   .context = context,
                   .address = g_strdup(options->address),
                   .addresses = g_steal_pointer(&addresses),
                   .target = server_target_new(options),
                   .resumes = options->resumes,
                   .was_ready = options->resumes,
                   .login = login,
                   .bot = options->bot,
                   .short_views = options->short_views,
                   // A private server that is gone does not come back.
                   .reconnects = !options->no_reconnect && !login_is_invited(login),
                   .server_name = g_strdup(""),
                   .places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .retry = evtimer_new(loop, on_retry, link)};
    link->target.addresses = link->addresses;
    open_channel(link);
    return link;
}

void link_free(Link *link) {
    if (!link)
        return;
    close_channel(link);
    event_free(link->retry);
    g_hash_table_unref(link->places);
    login_free(link->login);
    freeaddrinfo(link->addresses);
    server_trust_free(link->target.trust);
    g_free(link->server_name);
    g_free(link->address);
    g_free(link);
}

void link_send_numbered(Link *link, uint32_t request, const ProtobufCMessage *body) {
    if (body->descriptor == &parlor__leave__descriptor)
        g_hash_table_remove(link->places, ((const Parlor__Leave *)body)->match);
    if (body->descriptor == &parlor__leave_tournament__descriptor)
        g_hash_table_remove(link->places, ((const Parlor__LeaveTournament *)body)->tournament);
    if (link->ready)
        channel_send(link->channel, request, body);
}

void link_send(Link *link, const ProtobufCMessage *body) {
    link_send_numbered(link, 0, body);
}

static gboolean leave_place(void *code, void *place, void *data) {
    const Link *link = data;
    Parlor__Leave match = PARLOR__LEAVE__INIT;
    Parlor__LeaveTournament tournament = PARLOR__LEAVE_TOURNAMENT__INIT;
    match.match = tournament.tournament = code;
    bool is_tournament = GPOINTER_TO_INT(place) >= PLACE_ENTERED;
    if (link->ready)
        channel_send(link->channel, 0, is_tournament ? &tournament.base : &match.base);
    return true;
}

void link_leave_all(Link *link) {
    g_hash_table_foreach_remove(link->places, leave_place, link);
}

void link_set_patient(Link *link, bool is_patient) {
    if (link->channel)
        channel_set_patient(link->channel, is_patient);
}

uint32_t link_request(Link *link, const ProtobufCMessage *body) {
    link->last_request = link->last_request % UINT32_MAX + 1;
    link_send_numbered(link, link->last_request, body);
    return link->last_request;
}

uint32_t link_register(Link *link, const char *password) {
    g_autoptr(Scratch) scratch = scratch_new();
    return link_request(link, &login_enrol(link->login, password, scratch)->base);
}

struct event_base *link_loop(const Link *link) {
    return link->loop;
}

bool link_is_ready(const Link *link) {
    return link->ready;
}

const char *link_name(const Link *link) {
    return login_name(link->login);
}

const char *link_server_name(const Link *link) {
    return link->server_name;
}

const uint8_t *link_server_id(const Link *link) {
    return login_server_id(link->login);
}

const char *link_address(const Link *link) {
    return link->address;
}

Parlor__Error__Code link_refusal(const Link *link) {
    return link->refusal;
}

bool link_key_has_changed(const Link *link) {
    return server_trust_refusal(link->target.trust);
}

const uint8_t *link_message_bytes(const Link *link, size_t *size) {
    *size = link->frame->message_size;
    return link->frame->message;
}

GStrv link_child_environment(const Link *link) {
    return server_target_hand_down(&link->target, login_child_environment(link->login));
}

char *link_read_password_file(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, MAX_PASSWORD_FILE_BYTES, &size, error);
    if (!bytes)
        return NULL;
    if (!g_utf8_validate(bytes, (gssize)size, NULL)) {
        error_failure(error, "%s is not UTF-8 text. Save it as UTF-8.", path);
        return NULL;
    }
    char *line = bytes + (g_str_has_prefix(bytes, "\uFEFF") ? strlen("\uFEFF") : 0);
    line += strspn(line, " \t\r\n");
    line[strcspn(line, "\r\n")] = '\0';
    if (!*line) {
        error_failure(error, "%s holds no password.", path);
        return NULL;
    }
    return g_strdup(line);
}
