#include "common/base/random.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

Seed seed_draw(void) {
    Seed seed;
    randombytes_buf(seed.bytes, SEED_BYTES);
    return seed;
}

Seed seed_from_text(const char *text) {
    Seed seed;
    crypto_hash_sha256(seed.bytes, (const uint8_t *)text, strlen(text));
    return seed;
}

Seed seed_hash(const Seed *seed) {
    Seed hash;
    crypto_hash_sha256(hash.bytes, seed->bytes, SEED_BYTES);
    return hash;
}

Seed seed_derive(const Seed *seed, const char *label, uint64_t number) {
    uint64_t little_endian = GUINT64_TO_LE(number);
    crypto_generichash_state state;
    crypto_generichash_init(&state, seed->bytes, SEED_BYTES, SEED_BYTES);
    crypto_generichash_update(&state, (const uint8_t *)&little_endian, sizeof little_endian);
    crypto_generichash_update(&state, (const uint8_t *)label, strlen(label));
    Seed derived;
    crypto_generichash_final(&state, derived.bytes, SEED_BYTES);
    return derived;
}

uint32_t seed_for_seat(const Seed *seed, int seat) {
    Seed derived = seed_derive(seed, "seat", (uint64_t)seat);
    uint32_t word;
    memcpy(&word, derived.bytes, sizeof word);
    return GUINT32_FROM_LE(word) >> 1;
}

char *seed_to_hex(const Seed *seed) {
    size_t size = 2 * SEED_BYTES + 1;
    return sodium_bin2hex(g_malloc(size), size, seed->bytes, SEED_BYTES);
}

Random random_stream(const Seed *seed, const char *label) {
    return (Random){.key = seed_derive(seed, label, 0)};
}

Random random_from_number(uint64_t number) {
    return (Random){.key = seed_derive(&(Seed){{0}}, "number", number)};
}

uint32_t random_next(Random *random) {
    if (random->words_left == 0) {
        uint64_t nonce = GUINT64_TO_LE(random->block);
        random->block++;
        crypto_stream_chacha20((uint8_t *)random->words, sizeof random->words,
                               (const uint8_t *)&nonce, random->key.bytes);
        random->words_left = G_N_ELEMENTS(random->words);
    }
    uint32_t word = random->words[--random->words_left];
    return GUINT32_FROM_LE(word);
}

int random_below(Random *random, int bound) {
    uint32_t range = (uint32_t)bound;
    uint32_t biased = -range % range; // this many low words would favour small results
    uint32_t word;
    do
        word = random_next(random);
    while (word < biased);
    return (int)(word % range);
}

double random_unit(Random *random) {
    return random_next(random) / 4294967296.0;
}

void random_shuffle(Random *random, uint8_t *items, int count) {
    for (int last = count - 1; last > 0; last--) {
        int other = random_below(random, last + 1);
        uint8_t item = items[last];
        items[last] = items[other];
        items[other] = item;
    }
}
