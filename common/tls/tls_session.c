#include "common/tls/tls_session.h"

#include <errno.h>
#include <sys/socket.h>

#include "common/tls/openssl.h"

struct TlsSession {
    SSL *ssl;
    int socket;
    bool has_input, ended, output_broken;
    const char *failure;
    Fingerprint fingerprint;
};

const char tls_not_spoken[] = "it does not use encryption";

// OpenSSL's own socket BIO raises SIGPIPE, and its read and write cost more than these calls.
static int receive_bytes(BIO *bio, char *bytes, int size) {
    TlsSession *session = BIO_get_data(bio);
    ssize_t count = recv(session->socket, bytes, (size_t)size, 0);
    BIO_clear_retry_flags(bio);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        BIO_set_retry_read(bio);
    else if (count < 0)
        session->failure = g_strerror(errno);
    return (int)count;
}

// Bytes for a broken socket are dropped, so that what the peer had still sent can be read.
static int send_bytes(BIO *bio, const char *bytes, int size) {
    const TlsSession *session = BIO_get_data(bio);
    ssize_t count = send(session->socket, bytes, (size_t)size, MSG_NOSIGNAL);
    BIO_clear_retry_flags(bio);
    if (count < 0 && errno != EAGAIN)
        return size;
    if (count < 0)
        BIO_set_retry_write(bio);
    return (int)count;
}

static long control(BIO *bio G_GNUC_UNUSED, int command, long number G_GNUC_UNUSED,
                    void *pointer G_GNUC_UNUSED) {
    return command == BIO_CTRL_FLUSH;
}

static TlsSession *session_new(SSL_CTX *context, int socket) {
    static BIO_METHOD *method;
    if (!method) {
        method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "socket");
        BIO_meth_set_read(method, receive_bytes);
        BIO_meth_set_write(method, send_bytes);
        BIO_meth_set_ctrl(method, control);
    }
    TlsSession *session = g_new(TlsSession, 1);
    *session = (TlsSession){.ssl = SSL_new(context), .socket = socket};
    BIO *bio = BIO_new(method);
    if (!session->ssl || !bio)
        g_error("OpenSSL cannot begin a connection: %s", openssl_take_error());
    BIO_set_data(bio, session);
    BIO_set_init(bio, 1);
    SSL_set_bio(session->ssl, bio, bio);
    return session;
}

TlsSession *tls_session_accept(const TlsIdentity *identity, int socket) {
    TlsSession *session = session_new(identity->context, socket);
    session->fingerprint = identity->fingerprint;
    SSL_set_accept_state(session->ssl);
    return session;
}

TlsSession *tls_session_connect(const char *host, int socket) {
    static SSL_CTX *context;
    context = context ? context : openssl_context_new(TLS_client_method());
    TlsSession *session = session_new(context, socket);
    if (host && !g_hostname_is_ip_address(host))
        SSL_set_tlsext_host_name(session->ssl, host);
    SSL_set_connect_state(session->ssl);
    return session;
}

void tls_session_free(TlsSession *session) {
    SSL_free(session->ssl);
    g_free(session);
}

// For a call that did not succeed.
static TlsProgress explain(TlsSession *session, int result) {
    int kind = SSL_get_error(session->ssl, result);
    if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE)
        return kind == SSL_ERROR_WANT_READ ? TLS_WANTS_INPUT : TLS_WANTS_ROOM;
    if (kind == SSL_ERROR_SSL)
        session->failure = ERR_GET_REASON(ERR_peek_error()) == SSL_R_WRONG_VERSION_NUMBER &&
                                   !*session->fingerprint.key
                               ? tls_not_spoken
                               : openssl_take_error();
    ERR_clear_error();
    session->ended = true;
    session->output_broken = kind != SSL_ERROR_ZERO_RETURN;
    return TLS_ENDED;
}

TlsProgress tls_session_shake_hands(TlsSession *session) {
    int result = SSL_do_handshake(session->ssl);
    if (result != 1)
        return explain(session, result);
    if (!SSL_is_server(session->ssl)) // every cipher that we offer needs a certificate
        session->fingerprint = fingerprint_of(SSL_get0_peer_certificate(session->ssl));
    session->has_input = SSL_has_pending(session->ssl);
    return TLS_DONE;
}

const Fingerprint *tls_session_fingerprint(const TlsSession *session) {
    return &session->fingerprint;
}

bool tls_session_is_certified(const TlsSession *session, const char *host) {
    g_autoptr(X509_STORE) authorities = X509_STORE_new();
    g_autoptr(X509_STORE_CTX) check = X509_STORE_CTX_new();
    bool is_certified =
        X509_STORE_set_default_paths(authorities) &&
        X509_STORE_CTX_init(check, authorities, SSL_get0_peer_certificate(session->ssl),
                            SSL_get_peer_cert_chain(session->ssl)) &&
        X509_STORE_CTX_set_default(check, "ssl_server") &&
        (g_hostname_is_ip_address(host)
             ? X509_VERIFY_PARAM_set1_ip_asc(X509_STORE_CTX_get0_param(check), host)
             : *host && X509_VERIFY_PARAM_set1_host(X509_STORE_CTX_get0_param(check), host, 0)) &&
        X509_verify_cert(check) == 1;
    ERR_clear_error();
    return is_certified;
}

ssize_t tls_session_read(TlsSession *session, void *bytes, size_t size) {
    size_t total = 0;
    bool has_more = !session->ended;
    while (has_more && total < size) {
        size_t count = 0;
        has_more = SSL_read_ex(session->ssl, (char *)bytes + total, size - total, &count);
        if (!has_more)
            explain(session, 0);
        has_more = has_more && SSL_has_pending(session->ssl);
        total += count;
    }
    session->has_input = has_more || session->ended;
    return total == 0 && session->ended ? -1 : (ssize_t)total;
}

bool tls_session_has_input(const TlsSession *session) {
    return session->has_input;
}

size_t tls_session_write(TlsSession *session, const void *bytes, size_t size) {
    size_t total = 0;
    while (total < size && !session->output_broken) {
        size_t count = 0;
        if (SSL_write_ex(session->ssl, (const char *)bytes + total, size - total, &count))
            total += count;
        else if (explain(session, 0) != TLS_ENDED)
            return total;
        else
            session->output_broken = session->has_input = true;
    }
    return size;
}

void tls_session_end_output(TlsSession *session) {
    if (!session->output_broken && SSL_shutdown(session->ssl) < 0)
        ERR_clear_error();
    session->output_broken = true;
}

const char *tls_session_failure(const TlsSession *session) {
    return session->failure;
}
