// Asks for the moves of our seats, and turns the lines that are typed into moves.
#pragma once

#include "client/core/own_seats.h"
#include "client/drawing/plain_drawing.h"
#include "client/plain/console/input.h"

enum {
    NOBODY = -1
};

// Set the first five; it owns none of them. The rest starts as zeros.
typedef struct {
    const MatchModel *match;
    const PlainDrawing *drawing;
    OwnSeats *seats;
    Input *input;
    int asked; // the seat that the next line is for, or NOBODY
    bool has_told_of_waiting;
    SeatSet steered; // on this tick, so that piped lines get one each
    int refusals;    // since the last accepted move
} MovePrompt;

// Asks for the next move that is due, or says who is awaited.
void move_prompt_ask(MovePrompt *prompt);
// Asks for a line that is no move.
void move_prompt_ask_for_command(MovePrompt *prompt);
// A move, `help` or `resign`, for the seat that was asked.
void move_prompt_take_line(MovePrompt *prompt, const char *line);
void move_prompt_resign_all(MovePrompt *prompt);

void move_prompt_note_step(MovePrompt *prompt, bool is_new_turn);
void move_prompt_note_refusal(MovePrompt *prompt);
