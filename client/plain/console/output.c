#include "client/plain/console/output.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"

static bool prompt_is_open;
static char *unanswered_prompt; // at a terminal

void output_close_prompt(void) {
    if (prompt_is_open)
        putchar('\n');
    prompt_is_open = false;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *plain = text_plain(line, G_MAXSIZE);
    output_close_prompt();
    puts(g_strchomp(plain));
}

void say_lines(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && (**line || line[1]); line++)
        say("%s", *line);
}

void output_prompt(const char *text) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        say("%s", text);
        return;
    }
    g_free(unanswered_prompt);
    unanswered_prompt = text_plain(text, G_MAXSIZE);
    output_close_prompt();
    output_repeat_prompt();
}

void output_repeat_prompt(void) {
    if (!unanswered_prompt || prompt_is_open)
        return;
    printf("%s ", unanswered_prompt);
    prompt_is_open = true;
}

void output_prompt_answered(bool echoed) {
    if (!echoed)
        output_close_prompt();
    prompt_is_open = false;
    g_clear_pointer(&unanswered_prompt, g_free);
}

bool output_flush(GError **error) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return error_failure(error, "Cannot write the output: %s.", g_strerror(errno));
}

struct TextTable {
    guint count;
    GPtrArray *cells;
};

TextTable *text_table_new(const char *heading, ...) {
    TextTable *table = g_new(TextTable, 1);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    va_list headings;
    va_start(headings, heading);
    for (; heading; heading = va_arg(headings, const char *))
        text_table_add(table, "%s", heading);
    va_end(headings);
    table->count = table->cells->len;
    return table;
}

void text_table_add(TextTable *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cell = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(table->cells, text_plain(cell, G_MAXSIZE));
}

void text_table_print_and_free(TextTable *table) {
    char **cells = (char **)table->cells->pdata;
    g_autofree int *widths = g_new0(int, table->count);
    for (guint index = 0; index < table->cells->len; index++)
        widths[index % table->count] = MAX(widths[index % table->count], text_width(cells[index]));
    g_autoptr(GString) line = g_string_new("");
    for (guint index = 0; index < table->cells->len; index++) {
        guint column = index % table->count;
        g_string_append(line, cells[index]);
        if (column + 1 < table->count) {
            g_string_append_printf(line, "%*s", widths[column] - text_width(cells[index]) + 2, "");
        } else {
            say("%s", line->str);
            g_string_truncate(line, 0);
        }
    }
    g_ptr_array_unref(table->cells);
    g_free(table);
}

void output_ring_bell(void) {
    if (isatty(STDOUT_FILENO))
        putchar('\a');
}
