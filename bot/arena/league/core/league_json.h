// Small helpers for the JSON that the league stores and answers with.
#pragma once

#include <stdint.h>

#include "common/base/message_json.h"

// Milliseconds since 1970.
static inline int64_t league_now(void) {
    return g_get_real_time() / 1000;
}

// Null for 0, which stands for no time and no version.
static inline json_t *json_integer_or_null(int64_t number) {
    return number ? json_integer(number) : json_null();
}

// From any bytes; null for NULL.
static inline json_t *json_any_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

// NULL if the member is absent or no text.
static inline const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline int64_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

// For the caller to free; NULL for NULL.
static inline char *json_compact(const json_t *json) {
    return json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}
