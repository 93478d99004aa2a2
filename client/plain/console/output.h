// Plain mode's one way to stdout. Whatever passes through it is made harmless to a terminal.
#pragma once

#include <glib.h>
#include <stdbool.h>

// One line.
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Our own text of several lines.
void say_lines(const char *text);
// A question. At a terminal the answer is typed on the same line; elsewhere the line is ended.
void output_prompt(const char *text);
// The user has ended the prompt's line; without `echoed` the terminal did not show that.
void output_prompt_answered(bool echoed);
// Shows the question again if other lines have come after it, at a terminal.
void output_repeat_prompt(void);
// Ends the prompt's line, before something is written to stderr.
void output_close_prompt(void);
// Only at a terminal.
void output_ring_bell(void);
// False if stdout cannot be written.
bool output_flush(GError **error);

// Rows of cells, printed in columns that line up.
typedef struct TextTable TextTable;

// Takes the headings, ending with NULL.
TextTable *text_table_new(const char *heading, ...) G_GNUC_NULL_TERMINATED;
// Adds the next cell; a row ends when it is full.
void text_table_add(TextTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void text_table_print_and_free(TextTable *table);
