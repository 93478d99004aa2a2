// Lines up a table for the terminal.
#pragma once

// Prints lines of tab-separated plain text. `alignment` has an 'l' or an 'r' for each column.
// A column that is empty in every line but the first, its heading, is left out.
void columns_print(const char *lines, const char *alignment);
