#include "common/cli/columns.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

static int column_width(const GPtrArray *rows, size_t column) {
    int width = 0;
    for (guint row = 1; row < rows->len; row++)
        width = MAX(width, text_width(((char **)rows->pdata[row])[column]));
    return width ? MAX(width, text_width(((char **)rows->pdata[0])[column])) : 0;
}

static void print_row(char **cells, const int *widths, const char *alignment) {
    g_autoptr(GString) line = g_string_new("");
    for (size_t column = 0; alignment[column]; column++) {
        if (widths[column] == 0)
            continue;
        int padding = widths[column] - text_width(cells[column]);
        int before = alignment[column] == 'r' ? padding : 0;
        g_string_append_printf(line, "%*s%s%*s  ", before, "", cells[column], padding - before, "");
    }
    puts(g_strchomp(line->str));
}

void columns_print(const char *lines, const char *alignment) {
    g_auto(GStrv) split = g_strsplit(lines, "\n", -1);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = split; *line && **line; line++)
        g_ptr_array_add(rows, g_strsplit(*line, "\t", -1));
    g_autofree int *widths = g_new0(int, strlen(alignment));
    for (size_t column = 0; alignment[column]; column++)
        widths[column] = column_width(rows, column);
    for (guint row = 0; row < rows->len; row++)
        print_row(rows->pdata[row], widths, alignment);
}
