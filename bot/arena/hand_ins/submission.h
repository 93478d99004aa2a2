// All that one student or group handed in, and the choice of the delivery that counts.
#pragma once

#include "bot/arena/hand_ins/layout.h"
#include "bot/runtime/bot.h"

// Plain data that it owns.
typedef struct {
    char *name;
    char *id;     // the platform's, or NULL
    char *source; // where the organiser finds it
    GPtrArray *deliveries;
    GPtrArray *remarks; // sentences on what was taken and what was not

    // Once it has been chosen from, it has either a bot or a reason.
    Bot *bot;
    char *delivery; // which one the bot is from, where there could be others; or NULL
    char *reason;
} Submission;

Submission *submission_new(const char *name, const char *id, const char *source);
void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)

// Notes a file on the disk as what `place` says. With a `problem`, it is named as left out.
void submission_add(Submission *submission, const LayoutPath *place, const char *path,
                    const char *problem);

// Takes the latest delivery that came in time, or with `admits_late` at all, and holds a bot. That
// is unpacked somewhere in `folder`. Only the machine's failure is an error.
bool submission_choose(Submission *submission, const Game *game, bool admits_late,
                       const char *folder, GError **error);
