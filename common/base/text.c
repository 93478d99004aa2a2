#include "common/base/text.h"

#include <glib.h>

static bool is_plain(gunichar character) {
    bool changes_direction = (character >= 0x202A && character <= 0x202E) ||
                             (character >= 0x2066 && character <= 0x2069) || character == 0x200E ||
                             character == 0x200F || character == 0x061C;
    bool breaks_line = character == 0x2028 || character == 0x2029;
    return !g_unichar_iscntrl(character) && !changes_direction && !breaks_line;
}

bool text_is_plain(const char *text) {
    if (!g_utf8_validate(text, -1, NULL))
        return false;
    for (; *text; text = g_utf8_next_char(text))
        if (!is_plain(g_utf8_get_char(text)))
            return false;
    return true;
}

static char *plain_copy(const char *text, size_t max_characters, bool keep_lines) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    bool cut = (size_t)g_utf8_strlen(valid, -1) > max_characters;
    size_t left = cut && max_characters > 3 ? max_characters - 3 : max_characters;
    GString *copy = g_string_new("");
    for (const char *at = valid; *at && left > 0; at = g_utf8_next_char(at), left--) {
        gunichar character = g_utf8_get_char(at);
        if (is_plain(character) || (keep_lines && (character == '\n' || character == '\t')))
            g_string_append_unichar(copy, character);
        else
            g_string_append_c(copy, g_unichar_isspace(character) ? ' ' : '?');
    }
    if (cut && max_characters > 3)
        g_string_append(copy, "...");
    return g_string_free(copy, false);
}

char *text_plain(const char *text, size_t max_characters) {
    return plain_copy(text, max_characters, false);
}

char *text_plain_lines(const char *text) {
    return plain_copy(text, G_MAXSIZE, true);
}

int text_width(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

char *text_name_key(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    GString *key = g_string_new("");
    // Invisible characters would let one name pass for another.
    for (const char *at = folded; *at; at = g_utf8_next_char(at))
        if (g_unichar_type(g_utf8_get_char(at)) != G_UNICODE_FORMAT)
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_strstrip(g_string_free(key, false));
}
