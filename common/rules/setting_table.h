// A row of a game's table of settings, which drives parsing, checking, defaults and help.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SETTING_NUMBER,
    SETTING_TEXT,
    // A built-in name or a file's text. The table must also have a text setting "KEY_name".
    SETTING_FILE,
} SettingKind;

typedef struct {
    const char *key;
    SettingKind kind;
    const char *help;  // NULL for one that Parlor sets by itself
    const char *label; // for a form; NULL is the key
    // For a table's summary, with "{}" for the value; NULL leaves it out, as does 0 or "".
    const char *phrase;

    int min, max;
    // A number's defaults: bots alone, and where a person sits. Records from before the setting
    // get `for_bots`, or `default_text`, so those mean the game as it was without it.
    int for_bots, for_people;
    // Set it on every number that a game gains: 1.0.0 does not know them.
    bool is_added;

    const char *default_text;    // NULL is ""
    const char *text_for_people; // NULL is `default_text`
    // The built-in names of a file setting: the one at `index`, or NULL past the last.
    const char *(*built_in)(int index);
    // Checks a file's bytes and returns them as clean UTF-8 for the caller to free, or NULL with
    // the error "FILE:LINE: cause". `notes`, if given, gets lines on how the file was read.
    char *(*read_file)(const char *file_name, const char *bytes, size_t size, GString *notes,
                       GError **error);
    // Whether a file that cannot be read was meant as one of these all the same.
    bool (*is_resembled_by)(const char *bytes, size_t size);
} Setting;

// Settings that people choose by a name. They count as standard.
typedef struct {
    const char *name;
    const char *settings; // such as "size=6 move_ms=0"
} Preset;

// The values of one match: see settings.h.
typedef struct Settings Settings;
