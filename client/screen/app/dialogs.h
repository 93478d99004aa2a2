// Small pages that float over their owner: a question, a choice, and help.
#pragma once

#include "client/screen/app/app.h"

enum {
    DIALOG_WIDTH = 60
};

#define QUESTION_TO_END_ROOM "Quit, and end the room's server?"

// The texts are copied. All but the title, question and `answered` may be left out.
typedef struct {
    const char *title, *question;
    const char *initial;
    const char *complaint; // about an earlier answer
    int max_characters;
    bool secret;
    bool tells_of_cancel; // with a NULL answer
    // The dialog has closed by then. On false it opens again, and shows the error.
    bool (*answered)(Page *owner, const char *answer, GError **error);
} Prompt;

void dialog_prompt(Page *owner, const Prompt *prompt);

// No shell reads a path typed here, so this gives `~/` its meaning. The caller frees it.
char *dialog_expand_path(const char *answer);

typedef struct Choice Choice;
// The dialog has closed by then.
typedef void ChoiceHandler(Page *owner, int index, const char *label);

Choice *dialog_choice(Page *owner, const char *title, ChoiceHandler *chosen);
// The first nine can be picked by their number.
void choice_add(Choice *choice, const char *label, const char *help);

// Calls `confirmed` on y or Enter.
void dialog_confirm(Page *owner, const char *question, void (*confirmed)(Page *owner));

// Takes the text. A line that starts with "# " is a heading, and a tab follows a line's keys.
void dialog_help(App *app, char *text);
