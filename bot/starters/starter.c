// A bot to start from. Try it with: parlor-arena check rps starter.c
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[1 << 20]; // the question: one line of JSON

// The value of the first `key` in the question, from inside any bracket or quote; or "".
static char *value(const char *key) {
    char *found = strstr(line, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "\": [") : "";
}

// For reverse: brings the largest misplaced number to the front, and from there to its place.
static long flip(char *list) {
    long largest = 0, where = 0;
    for (long place = 1, number; (number = strtol(list, &list, 10)); place++, list++)
        if (number != place && number > largest)
            largest = number, where = place;
    return where == 1 ? largest : where;
}

int main(void) {
    // A line comes whenever it is our move, until the match ends. Put your own ideas here.
    while (fgets(line, sizeof line, stdin)) {
        char theirs = *value("\"theirs"); // in rps: how the opponent's last move begins
        if (strstr(line, "\"rps\"") && theirs)
            puts(theirs == 'r' ? "paper" : theirs == 'p' ? "scissors" : "rock");
        else if (strstr(line, "\"reverse\""))
            printf("%ld\n", flip(value("\"list")));
        else
            puts(strtok(value("\"legal"), "\"")); // the first legal move
        fflush(stdout); // or the move would wait in a buffer; stderr is for anything else
    }
}
