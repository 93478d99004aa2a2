#include "common/brain/explain.h"

#include <glib.h>
#include <string.h>

#include "common/base/child.h"
#include "common/base/text.h"

// These leave room for the hint within MAX_DETAIL_CHARACTERS.
enum {
    SHOWN_ANSWER_CHARACTERS = 40,
    SHOWN_LEGAL_CHARACTERS = 110,
    SHOWN_LAST_ERROR_CHARACTERS = 130,
};

char *explain_silence(Silence silence, uint32_t turn, int64_t allowed_ms) {
    static const char *const causes[] = {
        [SILENCE_THINKING] = "the program was still busy. It is too slow, asleep, or in a loop "
                             "that never ends.",
        [SILENCE_UNFLUSHED] = "the program printed its move but did not flush it. Use "
                              "print(move, flush=True) in Python, or fflush(stdout) in C.",
        [SILENCE_NO_NEWLINE] = "the program wrote its move but no newline after it.",
        [SILENCE_NO_ANSWER] = "the program read the question and waited for more. Read one line "
                              "at a time; for each, print one move and flush it.",
    };
    if (allowed_ms == 0)
        return g_strdup_printf("No answer to turn %u in time: %s", turn, causes[silence]);
    return g_strdup_printf("No answer to turn %u in %" G_GINT64_FORMAT " ms: %s", turn, allowed_ms,
                           causes[silence]);
}

char *explain_exit(int wait_status, uint32_t turn, const char *last_error, const char *rule) {
    g_autofree char *status = child_describe_status(wait_status);
    GString *why = g_string_new("");
    g_string_printf(why, "The program %s before it answered turn %u.", status, turn);
    if (rule)
        g_string_append_printf(why, " %s", rule);
    else if (wait_status == 0)
        g_string_append(why, " It must keep answering, line by line, until its input ends.");
    if (last_error) {
        g_autofree char *shown = text_plain(last_error, SHOWN_LAST_ERROR_CHARACTERS);
        g_string_append_printf(why, " It said: %s", shown);
    }
    return g_string_free(why, FALSE);
}

static const char *illegal_hint(const char *answer, uint32_t turn, bool answers_unasked) {
    if (*answer && strchr("\"'{[", *answer))
        return " Print the bare move, with no quotes or JSON around it.";
    bool may_be_greeting = turn == 1;
    if (may_be_greeting || !*answer || strpbrk(answer, " :=") ||
        strlen(answer) > SHOWN_ANSWER_CHARACTERS)
        return " Every line on stdout counts as a move: print anything else to stderr.";
    return answers_unasked ? " It answers more often than it is asked." : "";
}

char *explain_illegal(const char *answer, uint32_t turn, const char *legal, bool answers_unasked) {
    g_autofree char *shown = text_plain(answer, SHOWN_ANSWER_CHARACTERS);
    g_autofree char *moves = text_plain(legal, SHOWN_LEGAL_CHARACTERS);
    return g_strdup_printf("The answer to turn %u was \"%s\", but the legal moves were: %s.%s",
                           turn, shown, moves, illegal_hint(answer, turn, answers_unasked));
}
