#include "common/rules/settings.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum {
    DAY_MS = 24 * 60 * 60 * 1000,
    MAX_TEXT_BYTES = 1024,
    SHOWN_CHARACTERS = 40
};

static const Setting clock_settings[] = {
    {.key = "move_ms",
     .label = "Time a move (ms)",
     .phrase = "{} a move",
     .help = "free time for each move; there is no clock if this and bank_ms are 0",
     .max = DAY_MS,
     .for_bots = 1000},
    {.key = "bank_ms",
     .label = "Spare time (ms)",
     .phrase = "{} of spare time",
     .help = "spare time for the whole match, used once a move's free time is gone",
     .max = DAY_MS,
     .for_bots = 5000},
};

typedef struct {
    const Setting *entry;
    char *text; // NULL for the default
    int number;
    bool given, for_people;
} Value;

struct Settings {
    const Game *game;
    int count;
    Value values[];
};

const Setting *settings_entry(const Game *game, int index) {
    int own = 0;
    while (game->settings && game->settings[own].key)
        own++;
    if (index < own)
        return &game->settings[index];
    return index - own < (int)G_N_ELEMENTS(clock_settings) ? &clock_settings[index - own] : NULL;
}

Settings *settings_new(const Game *game) {
    int count = 0;
    while (settings_entry(game, count))
        count++;
    Settings *settings = g_malloc(sizeof *settings + (size_t)count * sizeof(Value));
    settings->game = game;
    settings->count = count;
    for (int i = 0; i < count; i++) {
        const Setting *entry = settings_entry(game, i);
        settings->values[i] = (Value){.entry = entry, .number = entry->for_bots};
    }
    return settings;
}

Settings *settings_copy(const Settings *settings) {
    Settings *copy = g_memdup2(settings, sizeof *copy + (size_t)settings->count * sizeof(Value));
    for (int i = 0; i < copy->count; i++)
        copy->values[i].text = g_strdup(copy->values[i].text);
    return copy;
}

void settings_free(Settings *settings) {
    for (int i = 0; settings && i < settings->count; i++)
        g_free(settings->values[i].text);
    g_free(settings);
}

const Game *settings_game(const Settings *settings) {
    return settings->game;
}

const Setting *settings_find(const Game *game, const char *key, GError **error) {
    const Setting *entry;
    for (int i = 0; (entry = settings_entry(game, i)); i++)
        if (g_ascii_strcasecmp(key, entry->key) == 0)
            return entry;
    g_autoptr(GString) keys = g_string_new("");
    for (int i = 0; (entry = settings_entry(game, i)); i++)
        if (entry->help)
            g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", entry->key);
    g_autofree char *shown = text_plain(key, SHOWN_CHARACTERS);
    error_usage(error, "%s has no setting called '%s'. Its settings are %s.", game->name, shown,
                keys->str);
    return NULL;
}

static Value *value_of(const Settings *settings, const char *key) {
    for (int i = 0; i < settings->count; i++)
        if (strcmp(key, settings->values[i].entry->key) == 0)
            return (Value *)&settings->values[i];
    return NULL;
}

static bool check_value(const Setting *entry, const char *value, GError **error) {
    size_t limit = entry->kind == SETTING_FILE ? MAX_SETTING_BYTES : MAX_TEXT_BYTES;
    if (strlen(value) > limit)
        return error_usage(error, "The setting %s is longer than %zu bytes.", entry->key, limit);
    if (entry->kind == SETTING_FILE ? !g_utf8_validate(value, -1, NULL) : !text_is_plain(value))
        return error_usage(error, "The setting %s is not plain UTF-8 text.", entry->key);
    if (entry->kind != SETTING_NUMBER ||
        g_ascii_string_to_signed(value, 10, entry->min, entry->max, NULL, NULL))
        return true;
    g_autofree char *shown = text_plain(value, SHOWN_CHARACTERS);
    return error_usage(error, "The setting %s takes a whole number from %d to %d, not '%s'.",
                       entry->key, entry->min, entry->max, shown);
}

bool settings_set(Settings *settings, const char *key, const char *value, GError **error) {
    const Setting *entry = settings_find(settings->game, key, error);
    if (!entry)
        return false;
    g_autofree char *trimmed = g_strdup(value);
    if (entry->kind != SETTING_FILE)
        g_strstrip(trimmed);
    if (!check_value(entry, trimmed, error))
        return false;
    settings_put(settings, entry->key, trimmed);
    return true;
}

void settings_put(Settings *settings, const char *key, const char *value) {
    Value *stored = value_of(settings, key);
    g_assert(stored);
    stored->given = true;
    if (stored->entry->kind == SETTING_NUMBER) {
        stored->number = (int)g_ascii_strtoll(value, NULL, 10);
        return;
    }
    char *copy = g_strdup(value); // before the old text goes, as `value` may be it
    g_free(stored->text);
    stored->text = copy;
}

bool settings_is_given(const Settings *settings, const char *key) {
    const Value *value = value_of(settings, key);
    return value && value->given;
}

void settings_use_defaults(Settings *settings, bool for_people) {
    for (Value *value = settings->values; value < settings->values + settings->count; value++) {
        value->for_people = for_people;
        if (!value->given)
            value->number = for_people ? value->entry->for_people : value->entry->for_bots;
    }
}

bool settings_resolve(Settings *settings, int seats, const Seed *seed, GError **error) {
    return !settings->game->resolve || settings->game->resolve(settings, seats, seed, error);
}

bool settings_check(const Settings *settings, GError **error) {
    g_autoptr(Settings) copy = settings_copy(settings);
    return settings_resolve(copy, settings->game->min_seats, &(Seed){{0}}, error);
}

int settings_number(const Settings *settings, const char *key) {
    const Value *value = value_of(settings, key);
    return value ? value->number : 0;
}

int game_tick_ms(const Settings *settings) {
    const Pacing *pacing = settings->game->pacing;
    return pacing ? settings_number(settings, pacing->tick_key) : 0;
}

int game_countdown_ms(const Settings *settings) {
    const Pacing *pacing = settings->game->pacing;
    return game_tick_ms(settings) ? settings_number(settings, pacing->countdown_key) : 0;
}

static const char *text_of(const Value *value) {
    if (value->text)
        return value->text;
    if (value->for_people && value->entry->text_for_people)
        return value->entry->text_for_people;
    return value->entry->default_text ? value->entry->default_text : "";
}

const char *settings_text(const Settings *settings, const char *key) {
    const Value *value = value_of(settings, key);
    return value ? text_of(value) : "";
}

static Parlor__Setting *value_to_wire(const Value *value, Scratch *scratch) {
    Parlor__Setting *setting = SCRATCH_ARRAY(scratch, Parlor__Setting, 1);
    parlor__setting__init(setting);
    setting->key = (char *)value->entry->key;
    setting->value = (char *)text_of(value);
    if (value->entry->kind == SETTING_NUMBER) {
        char digits[16];
        g_snprintf(digits, sizeof digits, "%d", value->number);
        setting->value = scratch_copy_text(scratch, digits);
    }
    return setting;
}

static bool is_chosen(const Value *value, SettingsChoice choice) {
    switch (choice) {
    case SETTINGS_GIVEN:
        return value->given;
    case SETTINGS_WITHOUT_FILES:
        return value->entry->kind != SETTING_FILE;
    case SETTINGS_FOR_RECORD:
        return !value->entry->is_added || value->number != value->entry->for_bots;
    case SETTINGS_WITHOUT_ADDED:
        return !value->entry->is_added;
    case SETTINGS_ALL:
        break;
    }
    return true;
}

Parlor__Setting **settings_to_wire(const Settings *settings, SettingsChoice choice,
                                   Scratch *scratch, size_t *count) {
    Parlor__Setting **list = SCRATCH_ARRAY(scratch, Parlor__Setting *, (size_t)settings->count);
    *count = 0;
    for (int i = 0; i < settings->count; i++)
        if (is_chosen(&settings->values[i], choice))
            list[(*count)++] = value_to_wire(&settings->values[i], scratch);
    return list;
}

Settings *settings_from_wire(const Game *game, Parlor__Setting *const *list, size_t count,
                             GError **error) {
    if (count > MAX_SETTINGS) {
        error_usage(error, "A match takes at most %d settings.", MAX_SETTINGS);
        return NULL;
    }
    Settings *settings = settings_new(game);
    for (size_t i = 0; i < count; i++) {
        if (!settings_set(settings, list[i]->key, list[i]->value, error)) {
            settings_free(settings);
            return NULL;
        }
    }
    return settings;
}

Settings *settings_from_table(const Game *game, Parlor__Setting *const *list, size_t count) {
    Settings *settings = settings_new(game);
    for (size_t i = 0; i < count; i++)
        settings_set(settings, list[i]->key, list[i]->value, NULL);
    return settings;
}
