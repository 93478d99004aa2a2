#include "tests/fuzz/choices.h"

#include <string.h>

enum {
    MAX_SHORT_TEXT_BYTES = 48,
    MAX_LONG_TEXT_BYTES = 8192
};

static const char *const words[] = {
    "",        "ada",      "BOB",    "0",       "1",        "-1",           "2147483648",
    "timeout", "crashed",  "resign", "left",    "resigned", "illegal",      "random",
    "3,1,2",   "S*\n.W",   " ",      "%s%n",    "\033[2J",  "\xff\xfe",     "\xe2\x80\xae",
    "\r\n",    "\xc2\x9b", "羊",     "e\u0301", "\xc3",     "\xef\xbb\xbf", "move_ms",
};

int choose(Choices *choices, size_t count) {
    size_t number = 0;
    for (size_t range = 1; range < count && choices->left > 0; range <<= 8, choices->left--)
        number = number << 8 | *choices->bytes++;
    return count ? (int)(number % count) : 0;
}

bool choose_rarely(Choices *choices) {
    return choose(choices, 256) >= 240;
}

uint64_t choose_number(Choices *choices) {
    int kind = choose(choices, 4);
    if (kind < 2)
        return (uint64_t)choose(choices, kind ? 256 : 20) - 1;
    if (kind == 2)
        return ((uint64_t)1 << choose(choices, 64)) - (uint64_t)choose(choices, 2);
    uint64_t number = 0;
    for (size_t i = 0; i < sizeof number; i++)
        number = number << 8 | (uint64_t)choose(choices, 256);
    return number;
}

static char *repeat(const char *text, size_t size, Scratch *scratch) {
    size_t period = strlen(text);
    char *copy = scratch_take(scratch, size + 1);
    for (size_t i = 0; i < size; i++)
        copy[i] = text[period ? i % period : 0];
    copy[size] = '\0';
    return copy;
}

char *choose_text(Choices *choices, Scratch *scratch) {
    char any[MAX_SHORT_TEXT_BYTES] = "";
    const char *text = any;
    if (choose(choices, 2) == 0)
        text = CHOOSE_FROM(choices, words);
    else
        for (int i = choose(choices, sizeof any); i-- > 0;)
            any[i] = (char)choose(choices, 256);
    size_t size =
        choose_rarely(choices) ? (size_t)choose(choices, MAX_LONG_TEXT_BYTES) : strlen(text);
    return repeat(text, size, scratch);
}
