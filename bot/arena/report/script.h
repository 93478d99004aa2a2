// Values as JavaScript.
#pragma once

#include <glib.h>

// Any bytes; NULL is the empty string.
void script_append_text(const char *text, GString *out);
// A NULL-terminated list, or NULL for an empty one.
void script_append_texts(const char *const *texts, GString *out);
// Anything but a finite number is null.
void script_append_number(double number, GString *out);
// Appends a script element whose data cannot end it. `<` may stand only inside its strings.
void script_append_element(const GString *script, GString *out);
