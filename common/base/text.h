// Keeps other people's text harmless: valid UTF-8 with nothing that steers a terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Valid UTF-8 with no control characters, line breaks or changes of writing direction.
bool text_is_plain(const char *text);

// A plain copy of at most `max_characters`, ending in "..." if cut. The caller frees it.
char *text_plain(const char *text, size_t max_characters);

// As text_plain, but of any length, and it keeps newlines and tabs.
char *text_plain_lines(const char *text);

// The columns that plain text takes in a terminal.
int text_width(const char *text);

// The form in which names are compared: "ADA" and "ada" are one name. The caller frees it.
char *text_name_key(const char *name);
