// A list of the game reverse: the numbers 1 to `size`, each once. Plain data.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    REVERSE_MIN_SIZE = 2,
    REVERSE_MAX_SIZE = 64,
};

typedef struct {
    int size;
    // After the list comes size + 1, so that the last number has a neighbour too, and then
    // zeros, so that lists can be hashed and compared as strings.
    uint8_t numbers[REVERSE_MAX_SIZE + 2];
} ReverseList;

ReverseList reverse_list_in_order(int size);
// Both return false unless the numbers are 1 to their count, each once.
bool reverse_list_from_numbers(ReverseList *list, const int32_t *numbers, size_t count,
                               GError **error);
bool reverse_list_from_text(ReverseList *list, const char *text, GError **error);
void reverse_list_append(const ReverseList *list, char separator, GString *out);

// Reverses the first `count` numbers.
void reverse_list_flip(ReverseList *list, int count);
// The place of a number from 1 to size + 1, counted from 0.
int reverse_list_find(const ReverseList *list, int number);

// Whether a number and the one before it at this place (1 to size) differ by more than one.
static inline bool reverse_list_gap_at(const ReverseList *list, int place) {
    return (unsigned)(list->numbers[place] - list->numbers[place - 1] + 1) > 2;
}

// A move closes at most one gap, and only a list in order has none.
int reverse_list_gaps(const ReverseList *list);
