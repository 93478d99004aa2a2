// What the menu keeps from one run to the next, in the user's state folder.
#pragma once

typedef enum {
    REMEMBERED_NAME,       // one that the user typed
    REMEMBERED_SERVER,     // the last one, unless it was our own
    REMEMBERED_GIVEN_NAME, // the name that this server gave, such as "ada 2"
} Remembered;

// NULL if there is none. The caller frees it.
char *remembered_get(Remembered what);
// NULL forgets it. A state folder that cannot be written only forgets.
void remembered_set(Remembered what, const char *value);
