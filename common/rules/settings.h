// A match's settings: a value for each row of its game's table.
#pragma once

#include "common/rules/game.h"
#include "record.pb-c.h"

// Every setting starts at its default for bots.
Settings *settings_new(const Game *game);
Settings *settings_copy(const Settings *settings);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

const Game *settings_game(const Settings *settings);
// The game's settings and then the clock's: the one at `index`, or NULL past the last.
const Setting *settings_entry(const Game *game, int index);
// In any letter case. The error lists the game's settings.
const Setting *settings_find(const Game *game, const char *key, GError **error);

// Takes a user's value, checked against the table.
bool settings_set(Settings *settings, const char *key, const char *value, GError **error);
// For a game's `resolve`: takes a value unchecked.
void settings_put(Settings *settings, const char *key, const char *value);
bool settings_is_given(const Settings *settings, const char *key);

// Switches every setting that was not given to the default for people, or for bots.
void settings_use_defaults(Settings *settings, bool for_people);
// Runs the game's own checks, and replaces a built-in or random map by its text. The map may
// depend on the seats, so give the number that really play.
bool settings_resolve(Settings *settings, int seats, const Seed *seed, GError **error);
// Whether settings_resolve would pass, without changing anything.
bool settings_check(const Settings *settings, GError **error);

// 0 and "" for a key that the game does not have. The text belongs to the settings.
int settings_number(const Settings *settings, const char *key);
const char *settings_text(const Settings *settings, const char *key);

// Milliseconds a tick; 0 unless the match is paced.
int game_tick_ms(const Settings *settings);
// Extra milliseconds before the first tick; 0 unless the match is paced.
int game_countdown_ms(const Settings *settings);

typedef enum {
    SETTINGS_GIVEN, // for Create and Queue
    SETTINGS_ALL,
    SETTINGS_WITHOUT_FILES,
    // Without added settings that change nothing, so that earlier releases can read the record.
    SETTINGS_FOR_RECORD,
    SETTINGS_WITHOUT_ADDED, // for a client that cannot skip a key
} SettingsChoice;

// The list lives in the scratch, and may point into the settings.
Parlor__Setting **settings_to_wire(const Settings *settings, SettingsChoice choice,
                                   Scratch *scratch, size_t *count);
Settings *settings_from_wire(const Game *game, Parlor__Setting *const *list, size_t count,
                             GError **error);
// For showing a table, whose server may be of a later release: skips what it cannot take.
Settings *settings_from_table(const Game *game, Parlor__Setting *const *list, size_t count);
