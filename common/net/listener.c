#include "common/net/listener.h"

#include <glib.h>

enum {
    REST_MS = 200
};

static void resume(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *listener) {
    evconnlistener_enable(listener);
}

static void rest(struct evconnlistener *listener, void *context G_GNUC_UNUSED) {
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, resume, listener,
                    &(struct timeval){.tv_usec = REST_MS * 1000L});
}

void listener_rest_on_errors(struct evconnlistener *listener) {
    evconnlistener_set_error_cb(listener, rest);
}
