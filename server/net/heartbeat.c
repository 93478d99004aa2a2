#include "server/net/heartbeat.h"

#include "server/net/connection.h"

enum {
    PASSWORD_TYPING_FACTOR = 12,
    DEAD_AFTER_HEARTBEATS = 3,
};

void heartbeat_check(Connection *connection) {
    const ServerLimits *limits = &connection->context->options.limits;
    int64_t silence = connection->context->now_ms - connection->heard_at_ms;
    int64_t to_log_in = (int64_t)limits->hello_ms *
                        (connection->state == CONNECTION_NEW ? 1 : PASSWORD_TYPING_FACTOR);
    if (connection->pool->paused) {
        if (silence > HEARTBEAT_MS)
            connection_tell_paused(connection); // or the client would take us for dead
    } else if (connection->state == CONNECTION_LINGERING) {
        if (silence > LINGER_MS)
            connection_lose(connection, "It lingered.");
    } else if (connection->state != CONNECTION_LOGGED_IN) {
        if (silence > to_log_in)
            connection_close(connection, REFUSAL(LIMIT), "No login came within %.3g seconds.",
                             (double)to_log_in / 1000);
    } else if (silence > (int64_t)limits->heartbeat_ms * DEAD_AFTER_HEARTBEATS) {
        connection_close(connection, REFUSAL(LIMIT), "A ping got no answer.");
    } else if (silence > limits->heartbeat_ms && !connection->pinged) {
        connection->pinged = true;
        connection_send(connection, &((Parlor__Ping)PARLOR__PING__INIT).base);
    }
}
