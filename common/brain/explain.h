// A bot program's faults in a beginner's words. The caller frees each sentence.
// connect_explain.py has the same words, and one set of cases tests both.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define EXPLAIN_UNASKED_ANSWERS                                                                    \
    "The program answers more often than it is asked, so its moves are played on later turns "     \
    "than they were meant for. Print exactly one line for each line that it reads."

// What a program was doing when its time ran out.
typedef enum {
    SILENCE_THINKING,
    SILENCE_UNFLUSHED,  // its answer came out once its input was closed
    SILENCE_NO_NEWLINE, // it wrote something, and waits for the next question
    SILENCE_NO_ANSWER,  // it wrote nothing, and waits for the next question
} Silence;

// `allowed_ms` is 0 if the clock was somebody else's.
char *explain_silence(Silence silence, uint32_t turn, int64_t allowed_ms);
// `last_error` and `rule` may be NULL.
char *explain_exit(int wait_status, uint32_t turn, const char *last_error, const char *rule);
// `legal` lists the legal moves.
char *explain_illegal(const char *answer, uint32_t turn, const char *legal, bool answers_unasked);
