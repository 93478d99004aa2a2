#include "common/brain/bot_errors.h"

#include <string.h>

#include "common/base/limits.h"
#include "common/base/text.h"

static void keep_first(char **kept, const char *text) {
    if (!**kept && *text)
        *kept = text_plain(text, MAX_DETAIL_CHARACTERS);
}

void bot_errors_add(BotErrors **errors, const BotErrors *more) {
    if (!more)
        return;
    if (!*errors) {
        *errors = g_new(BotErrors, 1);
        parlor__bot_errors__init(*errors);
    }
    (*errors)->lost_moves += more->lost_moves;
    (*errors)->harmless += more->harmless;
    keep_first(&(*errors)->first_lost, more->first_lost);
    keep_first(&(*errors)->first_harmless, more->first_harmless);
    keep_first(&(*errors)->warning, more->warning);
}

BotErrors *bot_errors_copy(const BotErrors *errors) {
    BotErrors *copy = NULL;
    bot_errors_add(&copy, errors);
    return copy;
}

void bot_errors_free(BotErrors *errors) {
    if (errors)
        parlor__bot_errors__free_unpacked(errors, NULL);
}

void bot_errors_warn(BotErrors **errors, const char *warning) {
    BotErrors more = PARLOR__BOT_ERRORS__INIT;
    more.warning = (char *)warning;
    bot_errors_add(errors, &more);
}

char *bot_errors_take_from_answer(BotErrors **errors, GString *answer) {
    const char *tab = strchr(answer->str, '\t');
    if (!tab)
        return NULL;
    const char *crash = NULL;
    BotErrors more = PARLOR__BOT_ERRORS__INIT;
    g_auto(GStrv) fields = g_strsplit(tab + 1, "\t", -1);
    for (char **kind = fields; kind[0] && kind[1]; kind += 2) {
        if (g_str_equal(*kind, "lost")) {
            more.lost_moves = 1;
            more.first_lost = kind[1];
        } else if (g_str_equal(*kind, "harmless")) {
            more.harmless = 1;
            more.first_harmless = kind[1];
        } else if (g_str_equal(*kind, "crashed")) {
            crash = kind[1];
        } else {
            more.warning = kind[1];
        }
    }
    bot_errors_add(errors, &more);
    g_string_truncate(answer, (size_t)(tab - answer->str));
    return g_strdup(crash);
}

char *bot_errors_describe_lost(const BotErrors *errors) {
    if (!errors || errors->lost_moves == 0)
        return NULL;
    return g_strdup_printf("%u move%s lost to errors, and the sheep stood still. The first: %s",
                           errors->lost_moves, errors->lost_moves == 1 ? " was" : "s were",
                           errors->first_lost);
}

char *bot_errors_describe_harmless(const BotErrors *errors) {
    if (!errors || errors->harmless == 0)
        return NULL;
    return g_strdup_printf("%u error%s came when no grass was left within reach, which is not "
                           "counted. The first: %s",
                           errors->harmless, errors->harmless == 1 ? "" : "s",
                           errors->first_harmless);
}
