// QR codes with their quiet border. The caller frees what these return; NULL for too long a text.
#pragma once

#include <glib.h>

// Lines of block characters, two rows to a line. The light modules are the ones drawn.
GStrv qr_code_lines(const char *text);
char *qr_code_svg(const char *text);
