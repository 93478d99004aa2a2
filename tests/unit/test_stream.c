#include <errno.h>
#include <unistd.h>

#include "common/base/loop.h"
#include "common/net/stream.h"
#include "tests/unit/unit.h"

enum {
    MORE_THAN_A_SOCKET_HOLDS = 4 * 1024 * 1024
};

typedef struct {
    int readable, writable;
} Calls;

static void on_readable(void *calls) {
    ((Calls *)calls)->readable++;
}

static void on_writable(void *calls) {
    ((Calls *)calls)->writable++;
}

static const StreamHandlers handlers = {on_readable, on_writable};

static Stream *open_pair(EventLoop *loop, Calls *calls, int *peer) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    *peer = ends[1];
    static const StreamAcceptOptions plain = {0};
    return stream_accept(loop, ends[0], &plain, &handlers, calls);
}

static void a_full_stream_takes_nothing_until_it_is_writable(void **state G_GNUC_UNUSED) {
    g_autoptr(EventLoop) loop = event_base_new();
    g_autofree char *bytes = g_malloc0(MORE_THAN_A_SOCKET_HOLDS);
    Calls calls = {0};
    int peer;
    Stream *stream = open_pair(loop, &calls, &peer);
    size_t taken = stream_write(stream, bytes, MORE_THAN_A_SOCKET_HOLDS);
    assert_in_range(taken, 1, MORE_THAN_A_SOCKET_HOLDS - 1);
    assert_int_equal(read(peer, bytes, MORE_THAN_A_SOCKET_HOLDS), taken);
    assert_int_equal(stream_write(stream, bytes, 1), 0);
    event_base_loop(loop, EVLOOP_ONCE);
    assert_int_equal(calls.writable, 1);
    assert_int_equal(stream_write(stream, bytes, 1), 1);
    stream_free(stream);
    close(peer);
}

static void input_waits_through_a_pause_and_comes_before_the_end(void **state G_GNUC_UNUSED) {
    g_autoptr(EventLoop) loop = event_base_new();
    Calls calls = {0};
    int peer;
    char bytes[8];
    Stream *stream = open_pair(loop, &calls, &peer);
    assert_int_equal(stream_read(stream, bytes, sizeof bytes), 0);
    stream_pause_reading(stream);
    assert_int_equal(write(peer, "bye", 3), 3);
    close(peer);
    event_base_loop(loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    assert_int_equal(calls.readable, 0);
    stream_resume_reading(stream);
    event_base_loop(loop, EVLOOP_ONCE);
    assert_int_equal(calls.readable, 1);
    assert_int_equal(stream_write(stream, "lost", 4), 4);
    assert_int_equal(stream_read(stream, bytes, sizeof bytes), 3);
    assert_int_equal(stream_read(stream, bytes, sizeof bytes), STREAM_ENDED);
    assert_null(stream_failure(stream));
    stream_free(stream);
}

static AddressList *address_of(int socket) {
    g_autofree char *text = address_of_socket(socket);
    return address_resolve(text, 0, NULL);
}

static void connecting_tries_each_address_and_names_the_failure(void **state G_GNUC_UNUSED) {
    g_autoptr(EventLoop) loop = event_base_new();
    g_autoptr(AddressList) any_port = address_resolve(":0", 0, NULL);
    int listening = address_listen(":0", 0, NULL), deaf = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(deaf, any_port->ai_addr, any_port->ai_addrlen), 0);
    g_autoptr(AddressList) good = address_of(listening), bad = address_of(deaf);
    AddressList both = *bad;
    both.ai_next = good;

    for (int has_good = 0; has_good <= 1; has_good++) {
        Calls calls = {0};
        StreamTarget target = {.addresses = has_good ? &both : bad};
        Stream *stream = stream_connect(loop, &target, &handlers, &calls);
        while (!calls.readable && !calls.writable)
            event_base_loop(loop, EVLOOP_ONCE);
        assert_int_equal(stream_has_connected(stream), has_good);
        assert_int_equal(calls.writable, has_good);
        assert_int_equal(stream_read(stream, &(char){0}, 1), has_good ? 0 : STREAM_ENDED);
        assert_ptr_equal(stream_failure(stream), has_good ? NULL : g_strerror(ECONNREFUSED));
        stream_free(stream);
    }
    close(listening);
    close(deaf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_stream_takes_nothing_until_it_is_writable),
        cmocka_unit_test(input_waits_through_a_pause_and_comes_before_the_end),
        cmocka_unit_test(connecting_tries_each_address_and_names_the_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
