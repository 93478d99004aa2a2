#include "common/tls/tls_identity.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/file.h"
#include "common/tls/openssl.h"

enum {
    MAX_PEM_BYTES = 256 * 1024,
    SERIAL_BITS = 127,
    // A new certificate would bring the browsers' warning back, and clocks may be wrong.
    VALID_FROM_DAYS = -30,
    VALID_UNTIL_DAYS = 30 * 365,
};

static void add_extension(X509 *certificate, int kind, const char *value) {
    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, NULL, kind, value);
    X509_add_ext(certificate, extension, -1);
    X509_EXTENSION_free(extension);
}

static X509 *describe(EVP_PKEY *key) {
    X509 *certificate = X509_new();
    X509_set_version(certificate, X509_VERSION_3);
    // Firefox refuses outright a second certificate with the same issuer and serial number.
    BIGNUM *serial = BN_new();
    BN_rand(serial, SERIAL_BITS, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY);
    BN_to_ASN1_INTEGER(serial, X509_get_serialNumber(certificate));
    BN_free(serial);
    X509_time_adj_ex(X509_getm_notBefore(certificate), VALID_FROM_DAYS, 0, NULL);
    X509_time_adj_ex(X509_getm_notAfter(certificate), VALID_UNTIL_DAYS, 0, NULL);
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"Parlor", -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_set_pubkey(certificate, key);
    add_extension(certificate, NID_subject_alt_name, "DNS:parlor.invalid");
    add_extension(certificate, NID_ext_key_usage, "serverAuth");
    return certificate;
}

char *tls_identity_make_pem(void) {
    g_autoptr(EVP_PKEY) key = EVP_EC_gen("P-256"); // browsers do not take Ed25519
    g_autoptr(X509) certificate = key ? describe(key) : NULL;
    g_autoptr(BIO) out = BIO_new(BIO_s_mem());
    if (!key || !X509_sign(certificate, key, EVP_sha256()) ||
        !PEM_write_bio_PrivateKey(out, key, NULL, NULL, 0, NULL, NULL) ||
        !PEM_write_bio_X509(out, certificate))
        g_error("OpenSSL cannot make a key: %s", openssl_take_error());
    char *text = NULL;
    size_t size = (size_t)BIO_get_mem_data(out, &text);
    return g_strndup(text, size);
}

typedef struct {
    const char *text, *origin;
} Pem;

static bool use_certificates(SSL_CTX *context, Pem pem, GError **error) {
    g_autoptr(BIO) in = BIO_new_mem_buf(pem.text, -1);
    g_autoptr(X509) own = PEM_read_bio_X509(in, NULL, NULL, "");
    if (!own)
        return error_failure(error, "%s holds no certificate in PEM form.", pem.origin);
    bool is_usable = SSL_CTX_use_certificate(context, own);
    while (is_usable) {
        g_autoptr(X509) issuer = PEM_read_bio_X509(in, NULL, NULL, "");
        if (!issuer)
            return true;
        is_usable = SSL_CTX_add1_chain_cert(context, issuer);
    }
    return error_failure(error, "The certificate in %s cannot be used: %s.", pem.origin,
                         openssl_take_error());
}

static bool use_key(SSL_CTX *context, Pem pem, GError **error) {
    g_autoptr(BIO) in = BIO_new_mem_buf(pem.text, -1);
    // The empty passphrase keeps OpenSSL from asking for one at the terminal.
    g_autoptr(EVP_PKEY) key = PEM_read_bio_PrivateKey(in, NULL, NULL, "");
    if (!key && strstr(pem.text, "ENCRYPTED"))
        return error_failure(error,
                             "The key in %s has a passphrase. Make a copy without one: "
                             "openssl pkey -in OLD -out NEW",
                             pem.origin);
    if (!key)
        return error_failure(error, "%s holds no private key in PEM form.", pem.origin);
    return (X509_check_private_key(SSL_CTX_get0_certificate(context), key) &&
            SSL_CTX_use_PrivateKey(context, key)) ||
           error_failure(error, "The key in %s does not belong to the certificate.", pem.origin);
}

static TlsIdentity *load(Pem certificates, Pem key, GError **error) {
    g_autoptr(SSL_CTX) context = openssl_context_new(TLS_server_method());
    TlsIdentity *identity = NULL;
    if (use_certificates(context, certificates, error) && use_key(context, key, error)) {
        X509 *own = SSL_CTX_get0_certificate(context);
        SSL_CTX_set_mode(context, SSL_MODE_NO_AUTO_CHAIN); // else sought anew in each handshake
        identity = g_new(TlsIdentity, 1);
        *identity = (TlsIdentity){g_steal_pointer(&context), fingerprint_of(own),
                                  X509_self_signed(own, 0) == 1};
    }
    ERR_clear_error();
    return identity;
}

TlsIdentity *tls_identity_from_pem(const char *pem, const char *origin, GError **error) {
    return load((Pem){pem, origin}, (Pem){pem, origin}, error);
}

TlsIdentity *tls_identity_from_files(const char *certificate, const char *key, GError **error) {
    g_autofree char *certificates = file_read(certificate, MAX_PEM_BYTES, NULL, error);
    g_autofree char *secret = certificates ? file_read(key, MAX_PEM_BYTES, NULL, error) : NULL;
    return secret ? load((Pem){certificates, certificate}, (Pem){secret, key}, error) : NULL;
}

TlsIdentity *tls_identity_kept_in(const char *path, GError **error) {
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *pem = tls_identity_make_pem();
        if (!path)
            return tls_identity_from_pem(pem, "A new key", error);
        if (!file_create_private(path, pem, strlen(pem), error))
            return NULL;
    }
    return tls_identity_from_files(path, path, error);
}

void tls_identity_free(TlsIdentity *identity) {
    if (!identity)
        return;
    SSL_CTX_free(identity->context);
    g_free(identity);
}
