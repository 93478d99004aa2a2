#include "common/games/reverse/list.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum {
    QUOTED_CHARACTERS = 20
};

ReverseList reverse_list_in_order(int size) {
    ReverseList list = {.size = size};
    for (int place = 0; place <= size; place++)
        list.numbers[place] = (uint8_t)(place + 1);
    return list;
}

static bool refuse_size(GError **error) {
    return error_usage(error, "The list must have %d to %d numbers, as in list=3,1,2.",
                       REVERSE_MIN_SIZE, REVERSE_MAX_SIZE);
}

bool reverse_list_from_numbers(ReverseList *list, const int32_t *numbers, size_t count,
                               GError **error) {
    if (count < REVERSE_MIN_SIZE || count > REVERSE_MAX_SIZE)
        return refuse_size(error);
    *list = reverse_list_in_order((int)count);
    bool seen[REVERSE_MAX_SIZE + 1] = {false};
    for (int place = 0; place < list->size; place++) {
        int number = numbers[place];
        if (number < 1 || number > list->size)
            return error_usage(error, "The list has %d numbers, so they must be 1 to %d, not %d.",
                               list->size, list->size, number);
        if (seen[number])
            return error_usage(error, "The list has the number %d twice.", number);
        seen[number] = true;
        list->numbers[place] = (uint8_t)number;
    }
    return true;
}

bool reverse_list_from_text(ReverseList *list, const char *text, GError **error) {
    g_auto(GStrv) words = g_strsplit_set(text, ",; []()", -1);
    int32_t numbers[REVERSE_MAX_SIZE] = {0};
    size_t count = 0;
    for (char **word = words; *word; word++) {
        if (**word == '\0')
            continue;
        gint64 number;
        if (!g_ascii_string_to_signed(*word, 10, INT32_MIN, INT32_MAX, &number, NULL)) {
            g_autofree char *quoted = text_plain(*word, QUOTED_CHARACTERS);
            return error_usage(error, "The list has '%s', which is not a number from 1 to %d.",
                               quoted, REVERSE_MAX_SIZE);
        }
        if (count == REVERSE_MAX_SIZE)
            return refuse_size(error);
        numbers[count++] = (int32_t)number;
    }
    return reverse_list_from_numbers(list, numbers, count, error);
}

void reverse_list_append(const ReverseList *list, char separator, GString *out) {
    for (int place = 0; place < list->size; place++) {
        if (place > 0)
            g_string_append_c(out, separator);
        g_string_append_printf(out, "%d", list->numbers[place]);
    }
}

void reverse_list_flip(ReverseList *list, int count) {
    uint8_t *low = list->numbers;
    uint8_t *high = list->numbers + count;
    // Searches spend most of their time here, so it swaps a word from each end where it can.
    for (; high - low >= 8; low += 8, high -= 8) {
        uint64_t first, last;
        memcpy(&first, low, 8);
        memcpy(&last, high - 8, 8);
        first = GUINT64_SWAP_LE_BE(first);
        last = GUINT64_SWAP_LE_BE(last);
        memcpy(low, &last, 8);
        memcpy(high - 8, &first, 8);
    }
    for (; high - low >= 2; low++) {
        uint8_t number = *low;
        *low = *--high;
        *high = number;
    }
}

int reverse_list_find(const ReverseList *list, int number) {
    const uint8_t *found = memchr(list->numbers, number, (size_t)list->size + 1);
    return (int)(found - list->numbers);
}

int reverse_list_gaps(const ReverseList *list) {
    int gaps = 0;
    for (int place = 1; place <= list->size; place++)
        gaps += reverse_list_gap_at(list, place);
    return gaps;
}
