// What a bot is asked on one turn, whether it is built in or a program.
#pragma once

#include "common/rules/game.h"
#include "parlor.pb-c.h"

// Plain data; what it points to lives only during the call that passes it.
typedef struct {
    const Game *game;
    uint32_t turn;
    int seat;
    uint32_t seed;
    int time_ms;
    size_t legal_count;
    char *const *legal;
    const ProtobufCMessage *view; // of the game's view_type
    bool asks_for_errors;         // of a course brain, which tells them after its move
} Question;

// Sets what is the same on every turn. False if we do not know the table's game.
bool question_take_table(Question *question, const Parlor__Table *table, int seat);
// Again, for a later Table: the settings are final only once the match is on.
void question_take_settings(Question *question, const Parlor__Table *table);
// Sets the rest, which points into the State. False if that has no view of the game.
bool question_take_state(Question *question, const Parlor__State *state);

// Appends the question as the JSON line that a bot program gets, newline included.
void question_append_line(const Question *question, GString *out);
// Reads a whole line. What the question points to lives in the scratch.
bool question_read_line(Question *question, const char *line, size_t size, Scratch *scratch,
                        GError **error);
