#include "bot/arena/report/script.h"

#include <math.h>

#include "common/base/message_json.h"

void script_append_text(const char *text, GString *out) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    message_json_append_text(valid, out);
}

void script_append_texts(const char *const *texts, GString *out) {
    g_string_append_c(out, '[');
    for (; texts && *texts; texts++) {
        script_append_text(*texts, out);
        g_string_append_c(out, ',');
    }
    g_string_append_c(out, ']');
}

void script_append_number(double number, GString *out) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, isfinite(number) ? g_ascii_formatd(digits, sizeof digits, "%.10g", number)
                                          : "null");
}

void script_append_element(const GString *script, GString *out) {
    g_string_append(out, "<script>\n");
    for (const char *at = script->str; *at; at++) {
        if (*at == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *at);
    }
    g_string_append(out, "</script>\n");
}
