// The words that a host types for each HostAction.
#pragma once

#include <glib.h>

#include "room.pb-c.h"

#define HOST_WORDS                                                                                 \
    "name TEXT, lock, unlock, mute NAME, unmute NAME, remove NAME, end CODE, host NAME"

// NONE for any other word.
static inline Parlor__HostAction__Kind host_words_kind(const char *word) {
    static const char *const words[] = {[PARLOR__HOST_ACTION__KIND__RENAME] = "name",
                                        [PARLOR__HOST_ACTION__KIND__LOCK] = "lock",
                                        [PARLOR__HOST_ACTION__KIND__UNLOCK] = "unlock",
                                        [PARLOR__HOST_ACTION__KIND__MUTE] = "mute",
                                        [PARLOR__HOST_ACTION__KIND__UNMUTE] = "unmute",
                                        [PARLOR__HOST_ACTION__KIND__REMOVE] = "remove",
                                        [PARLOR__HOST_ACTION__KIND__END_MATCH] = "end",
                                        [PARLOR__HOST_ACTION__KIND__APPOINT] = "host"};
    for (size_t kind = 0; kind < G_N_ELEMENTS(words); kind++)
        if (words[kind] && g_ascii_strcasecmp(words[kind], word) == 0)
            return (Parlor__HostAction__Kind)kind;
    return PARLOR__HOST_ACTION__KIND__NONE;
}
