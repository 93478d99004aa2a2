#include "bot/arena/report/difference.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start, *end;
} Span;

typedef struct {
    Span key; // with its quotes and colon; empty in an array
    Span value;
} Member;

static void append_change(Span before, Span after, GString *out);

static bool spans_equal(Span one, Span other) {
    return one.end - one.start == other.end - other.start &&
           memcmp(one.start, other.start, (size_t)(one.end - one.start)) == 0;
}

static void append_span(Span span, GString *out) {
    g_string_append_len(out, span.start, span.end - span.start);
}

// Just past the string whose opening quote is at `at`.
static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

// Just past the array that opens at `at`, or NULL if it may hold another. Such arrays are most of a
// frame, and this reads them many bytes at a time.
static const char *skip_plain_array(const char *at) {
    enum {
        BLOCK = 32
    };
    const char *end = at + 1 + strcspn(at + 1, "[]\\");
    uint8_t is_in_string = 0;
    for (; end - at >= BLOCK; at += BLOCK)
        for (int i = 0; i < BLOCK; i++)
            is_in_string ^= at[i] == '"';
    for (; at < end; at++)
        is_in_string ^= *at == '"';
    return *end == ']' && !is_in_string ? end + 1 : NULL;
}

// The comma or bracket that follows the value at `at`.
static const char *skip_value(const char *at) {
    for (int depth = 0;;) {
        const char *next = *at == '"' ? skip_string(at) : *at == '[' ? skip_plain_array(at) : NULL;
        if (next) {
            at = next;
            continue;
        }
        bool closes = *at == '}' || *at == ']';
        if (depth == 0 && (closes || *at == ','))
            return at;
        depth += (*at == '{' || *at == '[') - closes;
        at++;
    }
}

static GArray *list_members(Span container) {
    GArray *members = g_array_sized_new(false, false, sizeof(Member), 16);
    for (const char *at = container.start + 1; at < container.end - 1;) {
        const char *value = *container.start == '{' ? skip_string(at) + 1 : at;
        Member member = {{at, value}, {value, skip_value(value)}};
        g_array_append_val(members, member);
        at = member.value.end + 1;
    }
    return members;
}

static Member member_at(const GArray *members, guint index) {
    return g_array_index(members, Member, index);
}

static bool have_same_keys(const GArray *before, const GArray *after) {
    if (before->len != after->len)
        return false;
    for (guint i = 0; i < before->len; i++)
        if (!spans_equal(member_at(before, i).key, member_at(after, i).key))
            return false;
    return true;
}

// Replaces the comma after the last item, if there was one.
static void close_list(GString *out, const char *bracket) {
    if (out->str[out->len - 1] == ',')
        g_string_truncate(out, out->len - 1);
    g_string_append(out, bracket);
}

static void append_changed_members(const GArray *before, const GArray *after, GString *out) {
    g_string_append_c(out, '{');
    for (guint i = 0; i < before->len; i++) {
        Member old = member_at(before, i), new = member_at(after, i);
        if (spans_equal(old.value, new.value))
            continue;
        if (new.key.start == new.key.end)
            g_string_append_printf(out, "\"%u\":", i);
        append_span(new.key, out);
        append_change(old.value, new.value, out);
        g_string_append_c(out, ',');
    }
    close_list(out, "}");
}

static void append_dropped_and_added(const GArray *before, const GArray *after, GString *out) {
    guint kept = 0;
    g_string_append(out, "[[");
    for (guint i = 0; i < before->len; i++) {
        if (kept < after->len &&
            spans_equal(member_at(before, i).value, member_at(after, kept).value))
            kept++;
        else
            g_string_append_printf(out, "%u,", i);
    }
    close_list(out, "],[");
    for (; kept < after->len; kept++) {
        append_span(member_at(after, kept).value, out);
        g_string_append_c(out, ',');
    }
    close_list(out, "]]");
}

static bool append_container_change(Span before, Span after, GString *out) {
    char bracket = *before.start;
    if (bracket != *after.start || (bracket != '{' && bracket != '['))
        return false;
    g_autoptr(GArray) old = list_members(before);
    g_autoptr(GArray) new = list_members(after);
    if (have_same_keys(old, new))
        append_changed_members(old, new, out);
    else if (bracket == '[')
        append_dropped_and_added(old, new, out);
    else
        return false;
    return true;
}

static bool is_number(Span span) {
    return *span.start == '-' || g_ascii_isdigit(*span.start);
}

static bool append_increase(Span before, Span after, GString *out) {
    if (!is_number(before) || !is_number(after))
        return false;
    double old = g_ascii_strtod(before.start, NULL), new = g_ascii_strtod(after.start, NULL);
    if (old + (new - old) != new)
        return false;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_dtostr(digits, sizeof digits, new - old));
    return true;
}

static void append_change(Span before, Span after, GString *out) {
    if (append_increase(before, after, out) || append_container_change(before, after, out))
        return;
    g_string_append_c(out, '[');
    append_span(after, out);
    g_string_append_c(out, ']');
}

void difference_append(const GString *before, const GString *after, GString *out) {
    append_change((Span){before->str, before->str + before->len},
                  (Span){after->str, after->str + after->len}, out);
}
