// A bot to start from. Try it with: parlor-arena check rps starter.c
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[1 << 20]; // the question: one line of JSON, with no spaces in it

// What follows the first `key` in the question, or "".
static char *after(const char *key) {
    char *found = strstr(line, key);
    return found ? found + strlen(key) : "";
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
        char theirs = *after("\"theirs\":\""); // in rps: how the opponent's last move begins
        if (theirs)
            puts(theirs == 'r' ? "paper" : theirs == 'p' ? "scissors" : "rock");
        else if (*after("\"game\":\"reverse\""))
            printf("%ld\n", flip(after("\"list\":[")));
        else
            puts(strtok(after("\"legal\":[\""), "\"")); // the first legal move
        fflush(stdout); // or the move would wait in a buffer; stderr is for anything else
    }
}
