// Seeds, and the repeatable random streams derived one-way from them.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    SEED_BYTES = 32
};

typedef struct {
    uint8_t bytes[SEED_BYTES];
} Seed;

Seed seed_draw(void);
// The SHA-256 of the text.
Seed seed_from_text(const char *text);
// The SHA-256 of the seed: what players are told before the match.
Seed seed_hash(const Seed *seed);
// A seed that tells nothing of its parent, nor of those with another label or number.
Seed seed_derive(const Seed *seed, const char *label, uint64_t number);
// The dice of the bot in that seat: below 2^31.
uint32_t seed_for_seat(const Seed *seed, int seat);
// 64 hexadecimal digits, which the caller frees.
char *seed_to_hex(const Seed *seed);

// A ChaCha20 stream, so the numbers seen so far do not give away the rest. Plain data.
typedef struct {
    Seed key;
    uint64_t block;
    uint32_t words[16];
    uint32_t words_left;
} Random;

Random random_stream(const Seed *seed, const char *label);
Random random_from_number(uint64_t number);

uint32_t random_next(Random *random);
// Uniform from 0 to bound - 1; bound is at least 1.
int random_below(Random *random, int bound);
// Uniform in [0, 1).
double random_unit(Random *random);
void random_shuffle(Random *random, uint8_t *items, int count);
