// The insides of a server and of its connections, for http.c and request.c alone.
#pragma once

#include "common/http/limits.h"
#include "common/http/tls_relay.h"

typedef struct Http Http;
typedef struct Request Request;

struct Http {
    struct event_base *loop;
    struct evhttp *server;
    const HttpLimits *limits;
    StreamAcceptOptions tls;
    void (*handler)(void *context, Request *request);
    void *context;
    GHashTable *requests; // by bufferevent
    GHashTable *by_address;
    size_t arriving_bytes;
};

// One for each connection, which carries one request at a time.
struct Request {
    Http *http;
    struct bufferevent *socket;
    struct evhttp_connection *connection; // NULL until it is adopted, and once it is closed
    struct evhttp_request *current;
    struct evbuffer_cb_entry *input_watch;
    struct event *deadline;
    char *peer;
    struct event *first_byte; // only until that has told HTTP from HTTPS
    TlsRelay *relay;
    bool cut_off, is_loopback;
    void (*gone)(void *context);
    void *gone_context;
    size_t arriving_bytes; // read since the last whole request
};

// It is closed from the loop, soon.
void request_cut_off(Request *request);
