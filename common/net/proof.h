// Proves a password without sending it: a signing key is derived from it, and signs a nonce.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SERVER_ID_BYTES = 16,
    NONCE_BYTES = 32,
    PUBLIC_KEY_BYTES = 32,
    SIGNATURE_BYTES = 64
};

// The secret from which an Ed25519 key pair follows.
typedef struct {
    uint8_t bytes[32];
} ProofKey;

#define PROOF_ROOM "room"
#define PROOF_LOGIN "login"
#define PROOF_ENROL "enrol"

// What a signature is for. It is worth nothing for another purpose, server, name or connection.
typedef struct {
    const char *purpose;
    const uint8_t *server_id;
    const char *name;
    const uint8_t *nonce;
    // The hash of the server's certificate; NULL without TLS. A go-between has to show another.
    const uint8_t *certificate;
} Claim;

// Takes about 200 ms and 64 MiB; safe on any thread. The name is "" for a room's key.
ProofKey proof_derive_key(const char *password, const uint8_t *server_id, const char *name);
void proof_public_key(const ProofKey *key, uint8_t public_key[PUBLIC_KEY_BYTES]);

void proof_sign(const ProofKey *key, const Claim *claim, uint8_t signature[SIGNATURE_BYTES]);
bool proof_verify(const uint8_t public_key[PUBLIC_KEY_BYTES], const Claim *claim,
                  const uint8_t *signature, size_t signature_size);
