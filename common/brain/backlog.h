// The questions that a program has yet to be sent, as lines, and the one that it was sent last.
#pragma once

#include "common/brain/question.h"

typedef struct Backlog Backlog;

typedef struct {
    uint32_t turn;
    int time_ms;
    bool asks_for_errors;
    GString *line;
    GString *legal; // as a list for people
} Asked;

Backlog *backlog_new(bool has_short_lines);
void backlog_free(Backlog *backlog);

void backlog_add(Backlog *backlog, const Question *question);
bool backlog_is_empty(const Backlog *backlog);
size_t backlog_bytes(const Backlog *backlog);
// The oldest question, of which there must be one. It lives until the next is taken.
const Asked *backlog_take(Backlog *backlog);

// How many lines of the text would be legal answers to it.
int backlog_count_legal_lines(const Asked *asked, const char *text);
