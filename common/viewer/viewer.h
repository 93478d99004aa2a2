// The scripts and styles that draw games in a browser, for the report and the live page.
#pragma once

#include <glib.h>

void viewer_append_script(GString *out);
void viewer_append_style(GString *out);
