// What libevent's listener lacks.
#pragma once

#include <event2/listener.h>

// Has it rest for a moment when it cannot accept. With no file descriptors left, it would spin.
void listener_rest_on_errors(struct evconnlistener *listener);
