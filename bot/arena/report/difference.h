// The difference between two JSON texts, itself as JSON; film.js applies it. It is one of:
//   N                  add N to a number
//   {KEY: DIFFERENCE}  change these members of an object or array
//   [VALUE]            replace the value
//   [INDEXES, ITEMS]   drop these items of an array, then append those
#pragma once

#include <glib.h>

// Both texts must be well-formed and free of spaces, as message_json_append writes them. Working
// on the text saves building two trees for each of a competition's half a million views.
void difference_append(const GString *before, const GString *after, GString *out);
