// What a game's reviewer works with. It is GAME_review, in bot/strategies/GAME/review.c.
#pragma once

#include "common/base/message_json.h"
#include "common/rules/record.h"

typedef enum {
    REVIEW_FULL,
    // For a competition, which makes hundreds: the same sentences, but the champion plays on
    // only once and briefly, and cells are shaded only around a capture.
    REVIEW_BRIEF,
} ReviewDetail;

typedef struct {
    const Record *record; // verified
    Replay *replay;       // at the start; the reviewer's to step through
    int seat;
    ReviewDetail detail;
    json_t *json;
} Review;

typedef void Reviewer(Review *review);

typedef struct {
    const char *kind; // one word, for programs
    uint32_t turn;    // the seat's own
    uint32_t step;    // the turns applied before it, which is where a replay shows it
    const char *played;
    const char *better[MAX_LEGAL_MOVES + 1]; // ends with NULL
    double cost;                             // in the game's own unit
    bool is_fatal;
} Moment;

// The seat's move in the replay's coming step, or MOVE_NOT_YET if it makes none.
Move review_coming_move(const Review *review, int seat);
// The seat's view of the replay as it stands, which lasts until the next step.
const void *review_view(const Review *review, Scratch *scratch);

void review_add_summary(Review *review, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Returns the moment's JSON, which belongs to the review.
json_t *review_add_moment(Review *review, const Moment *moment, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline const char *review_plural(long count) {
    return count == 1 ? "" : "s";
}
