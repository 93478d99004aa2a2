// The gateway beside a real server, with browsers that send sensible requests, spoiled ones and any
// bytes, plainly or in TLS, and that stall, read and hang up at will.
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "client/web/gateway.h"
#include "common/base/error.h"
#include "common/base/loop.h"
#include "common/tls/tls_session.h"
#include "server/app/server.h"
#include "server/store/schema.h"
#include "tests/fuzz/world.h"

enum {
    BROWSERS = 3,
    MAX_ACTS = 40,
    PASSES = 6, // enough for a handshake or a login
    TOKEN_DIGITS = 2 * SEED_BYTES,
};

typedef struct {
    int socket;
    TlsSession *tls;
    GString *heard;
} Browser;

static struct {
    Choices *choices;
    Scratch *scratch;
    EventLoop *loop;
    Server *server;
    struct sockaddr_un address;
    socklen_t address_size;
    bool is_far; // whether the next browser seems to be on another machine
    Browser browsers[BROWSERS];
    char token[TOKEN_DIGITS + 1];
} room;

// The linker puts these in the place of the real ones.
// NOLINTBEGIN(bugprone-reserved-identifier)
int __real_connect(int socket, const struct sockaddr *address, socklen_t size);

int __wrap_connect(int socket, const struct sockaddr *address G_GNUC_UNUSED,
                   socklen_t size G_GNUC_UNUSED) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    dup2(ends[0], socket);
    close(ends[0]);
    server_admit(room.server, ends[1], "127.0.0.1");
    return 0;
}

bool __wrap_address_peer_is_loopback(int socket G_GNUC_UNUSED) {
    return !room.is_far;
}

json_t *__wrap_game_list_load(GError **error G_GNUC_UNUSED) {
    return json_pack("[{sss[{ss}]}]", "name", "rps", "bots", "name", "random");
}

char *__wrap_child_find_program(const char *name, GError **error) {
    error_failure(error, "There is no %s here.", name);
    return NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

static void run_passes(void) {
    for (int i = 0; i < PASSES; i++) {
        event_base_loop(room.loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
        server_pass(room.server, false);
    }
}

static void hang_up(Browser *browser) {
    if (!browser->heard)
        return;
    g_clear_pointer(&browser->tls, tls_session_free);
    close(browser->socket);
    g_string_free(g_steal_pointer(&browser->heard), true);
}

static void come(Browser *browser, bool tls, bool is_far) {
    hang_up(browser);
    browser->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    browser->heard = g_string_new("");
    room.is_far = is_far;
    REQUIRE(__real_connect(browser->socket, (struct sockaddr *)&room.address, room.address_size) ==
            0);
    run_passes();
    browser->tls = tls ? tls_session_connect(NULL, browser->socket) : NULL;
    for (int i = 0; tls && i < PASSES && tls_session_shake_hands(browser->tls) == TLS_WANTS_INPUT;
         i++)
        run_passes();
    if (tls && tls_session_shake_hands(browser->tls) != TLS_DONE)
        hang_up(browser); // it is over a limit
}

static void listen_to(Browser *browser) {
    char bytes[4096];
    ssize_t count = 1;
    while (browser->heard && count > 0) {
        count = browser->tls ? tls_session_read(browser->tls, bytes, sizeof bytes)
                             : recv(browser->socket, bytes, sizeof bytes, 0);
        g_string_append_len(browser->heard, bytes, MAX(count, 0));
    }
    if (!browser->heard)
        return;
    const char *token = g_strrstr(browser->heard->str, "{\"token\":\"");
    if (token)
        g_strlcpy(room.token, token + strlen("{\"token\":\""), sizeof room.token);
    REQUIRE(!strstr(browser->heard->str, "\r\nInjected:"));
    if (count == (browser->tls ? -1 : 0))
        hang_up(browser);
}

static void say(Browser *browser, const GString *text) {
    if (browser->tls && tls_session_write(browser->tls, text->str, text->len) < text->len)
        hang_up(browser);
    else if (browser->heard && !browser->tls)
        send(browser->socket, text->str, text->len, MSG_NOSIGNAL);
    run_passes();
}

static const char *usually(const char *text) {
    return choose_rarely(room.choices) ? choose_text(room.choices, room.scratch) : text;
}

static GString *compose_request(void) {
    static const char *const REQUESTS[][2] = {
        {"/api/enter", "{\"name\":\"ada\",\"any_name\":true,\"password\":\"\"}"},
        {"/api/send", "{\"create\":{\"game\":\"rps\",\"seats\":[{\"mine\":true},{}]}}"},
        {"/api/send", "[{\"join\":{}},{\"request\":2,\"get_lobby\":{}}]"},
        {"/api/add-bot", "{\"match\":\"ABCDEF\",\"bot\":\"random\"}"},
        {"/api/dismiss-bots", "{\"match\":\"ABCDEF\"}"},
        {"/api/exit", "{}"},
        {"/api/events"},
        {"/api/visitor"},
        {"/api/about"},
        {"/qr.svg"},
        {"/page.js"},
        {"/%0d%0aInjected:%20yes"}};
    static const char *const HEADERS[][2] = {
        {"Connection", "keep-alive"},     {"Connection", "close"},
        {"Origin", "http://localhost"},   {"Referer", "https://localhost/a/b?c"},
        {"X-Forwarded-Proto", "http"},    {"X-Forwarded-Prefix", "/a"},
        {"Sec-Fetch-Site", "cross-site"}, {"Transfer-Encoding", "chunked"},
        {"Expect", "100-continue"}};
    const char *const *request = CHOOSE_FROM(room.choices, REQUESTS);
    const char *body = usually(request[1] ? request[1] : "");
    GString *text = g_string_new(usually(request[1] ? "POST" : "GET"));
    g_string_append_printf(text, " %s", usually(request[0]));
    g_string_append_printf(text, "?visitor=%s", usually(room.token));
    g_string_append_printf(text, "&match=%s HTTP/1.1\r\n", usually("ABCDEF"));
    g_string_append_printf(text, "Host: %s\r\n", usually("localhost"));
    for (int count = choose(room.choices, 3); count > 0; count--) {
        const char *const *header = CHOOSE_FROM(room.choices, HEADERS);
        g_string_append_printf(text, "%s: %s\r\n", header[0], usually(header[1]));
    }
    g_string_append_printf(text, "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                           strlen(body), body);
    return text;
}

static void ask(Browser *browser) {
    if (!browser->heard)
        come(browser, choose(room.choices, 8) == 1, choose(room.choices, 4) == 1);
    g_autoptr(GString) text = compose_request();
    while (choose_rarely(room.choices))
        text->str[choose(room.choices, text->len)] = (char)choose(room.choices, 256);
    if (choose_rarely(room.choices))
        g_string_truncate(text, (size_t)choose(room.choices, text->len));
    if (choose_rarely(room.choices))
        g_string_prepend(text, usually(TLS_FIRST_BYTES));
    say(browser, text);
    if (!choose_rarely(room.choices))
        listen_to(browser);
}

static void pass_time(Browser *browser G_GNUC_UNUSED) {
    world_pass_time(1 << choose(room.choices, 20));
    run_passes();
}

// Whatever went before, every place is free again once its browser has gone.
static void require_service(Browser *browser) {
    for (int i = 0; i < BROWSERS; i++)
        hang_up(&room.browsers[i]);
    run_passes();
    world_pass_time(G_MAXINT / 2);
    run_passes();
    come(browser, false, false);
    g_autoptr(GString) text = g_string_new("GET /api/about HTTP/1.1\r\nHost: localhost\r\n\r\n");
    say(browser, text);
    listen_to(browser);
    REQUIRE(browser->heard && g_str_has_prefix(browser->heard->str, "HTTP/1.1 200"));
    hang_up(browser);
}

// On a name that the kernel picks, which no network reaches.
static int open_listener(void) {
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    room.address = (struct sockaddr_un){.sun_family = AF_UNIX};
    room.address_size = sizeof room.address;
    REQUIRE(bind(listener, (struct sockaddr *)&room.address, sizeof(sa_family_t)) == 0 &&
            listen(listener, BROWSERS) == 0 &&
            getsockname(listener, (struct sockaddr *)&room.address, &room.address_size) == 0);
    return listener;
}

void fuzz(Choices *choices) {
    static void (*const acts[])(Browser *) = {ask, ask, ask, ask, listen_to, hang_up, pass_time};
    static TlsIdentity *identity;
    identity = identity ? identity : tls_identity_kept_in(NULL, NULL);
    g_autoptr(Scratch) scratch = room.scratch = scratch_new();
    g_autoptr(EventLoop) loop = room.loop = event_base_new();
    room.choices = choices;
    room.token[0] = '\0';
    ServerOptions server = {"fuzzed", .quiet = true, .limits = server_limits_default(false)};
    g_autoptr(GError) error = NULL;
    room.server = server_new(&server, store_open(NULL, &server_schema, &error), &error);
    REQUIRE(room.server);
    GatewayOptions options = {.server = {.address = "127.0.0.1", .invite = "any", .no_tls = true},
                              .watch_only = choose_rarely(choices)};
    web_limits_parse(NULL, &options.limits, NULL);
    options.limits.http.connections = options.limits.visitors = BROWSERS - choose(choices, 3);
    SiteAddress address = {open_listener(), choose_rarely(choices) ? NULL : identity, NULL};
    Gateway *gateway = gateway_new(loop, &address, &options, NULL);
    for (int i = 0; i < MAX_ACTS && choices->left; i++) {
        Browser *browser = &CHOOSE_FROM(choices, room.browsers);
        CHOOSE_FROM(choices, acts)(browser);
    }
    require_service(room.browsers);
    gateway_free(gateway);
    server_free(room.server);
}
