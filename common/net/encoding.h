// Pieces of protobuf's encoding, for the few places where the library is too slow. Each `put`
// returns the end of what it wrote, and the caller has made room.
#pragma once

#include <protobuf-c/protobuf-c.h>
#include <string.h>

enum {
    MAX_FIELD_HEAD_BYTES = 10 // a tag, and a length or a number of 32 bits
};

static inline size_t encoding_varint_size(size_t number) {
    size_t size = 1;
    while (number >>= 7)
        size++;
    return size;
}

static inline uint8_t *encoding_put_varint(uint8_t *at, size_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

// A zero is left out, as proto3 does.
static inline uint8_t *encoding_put_number(uint8_t *at, uint32_t id, uint32_t number) {
    return number ? encoding_put_varint(encoding_put_varint(at, id << 3), number) : at;
}

// What goes before a string or message of that size.
static inline uint8_t *encoding_put_head(uint8_t *at, uint32_t id, size_t size) {
    at = encoding_put_varint(at, id << 3 | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED);
    return encoding_put_varint(at, size);
}

// With its head.
static inline size_t encoding_field_size(uint32_t id, size_t size) {
    return encoding_varint_size(id << 3) + encoding_varint_size(size) + size;
}

static inline uint8_t *encoding_put_bytes(uint8_t *at, uint32_t id, const void *bytes,
                                          size_t size) {
    return mempcpy(encoding_put_head(at, id, size), bytes, size);
}
