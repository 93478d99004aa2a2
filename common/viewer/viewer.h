// The scripts and styles that draw games in a browser, and the parts that all pages share.
#pragma once

#include <glib.h>

void viewer_append_script(GString *out);
void viewer_append_style(GString *out);
// Parlor's icon as SVG, for the caller to free.
GString *viewer_icon(void);
