#include "common/rules/presets.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

const Preset *presets_entry(const Game *game, int index) {
    return game->presets && game->presets[index].name ? &game->presets[index] : NULL;
}

void presets_apply(const Preset *preset, Settings *settings, bool keep_given) {
    g_auto(GStrv) words = g_strsplit_set(preset->settings, " =", -1);
    for (char **word = words; *word; word += 2) {
        // A mere default stays ungiven, as another setting may overrule it: a list has its own
        // size.
        const Setting *entry = settings_find(settings_game(settings), word[0], NULL);
        long value = strtol(word[1], NULL, 10);
        bool is_default = value == entry->for_bots && value == entry->for_people;
        if (settings_is_given(settings, word[0]) ? !keep_given : !is_default)
            settings_set(settings, word[0], word[1], NULL);
    }
}

static bool agrees(const Preset *preset, const Settings *settings) {
    g_auto(GStrv) words = g_strsplit_set(preset->settings, " =", -1);
    for (char **word = words; *word; word += 2)
        if (settings_number(settings, word[0]) != strtol(word[1], NULL, 10))
            return false;
    return true;
}

const Preset *presets_find(const Settings *settings) {
    const Preset *preset;
    for (int i = 0; (preset = presets_entry(settings_game(settings), i)); i++)
        if (agrees(preset, settings))
            break;
    return preset;
}

static char *spell_value(const Settings *settings, const Setting *entry) {
    if (entry->kind == SETTING_NUMBER) {
        int number = settings_number(settings, entry->key);
        return number == 0                           ? g_strdup("")
               : g_str_has_suffix(entry->key, "_ms") ? g_strdup_printf("%g s", number / 1000.0)
                                                     : g_strdup_printf("%d", number);
    }
    const char *text = settings_text(settings, entry->key);
    if (entry->kind == SETTING_FILE && strchr(text, '\n')) {
        g_autofree char *name_key = g_strconcat(entry->key, "_name", NULL);
        text = *settings_text(settings, name_key) ? settings_text(settings, name_key) : "custom";
    }
    return text_plain(text, MAX_NAME_CHARACTERS);
}

static char *summarise(const Settings *settings, char **only_keys) {
    GString *summary = g_string_new("");
    const Setting *entry;
    for (int i = 0; (entry = settings_entry(settings_game(settings), i)); i++) {
        g_autofree char *value = entry->phrase ? spell_value(settings, entry) : NULL;
        if (!value || !*value ||
            (only_keys && !g_strv_contains((const char *const *)only_keys, entry->key)))
            continue;
        g_autoptr(GString) phrase = g_string_new(entry->phrase);
        g_string_replace(phrase, "(s)", g_str_equal(value, "1") ? "" : "s", 1);
        g_string_replace(phrase, "{}", value, 1);
        g_string_append_printf(summary, "%s%s", summary->len ? ", " : "", phrase->str);
    }
    return g_string_free(summary, false);
}

char *presets_summarise(const Settings *settings) {
    return summarise(settings, NULL);
}

char *presets_describe(const Game *game, const Preset *preset) {
    g_autoptr(Settings) settings = settings_new(game);
    presets_apply(preset, settings, false);
    g_auto(GStrv) words = g_strsplit_set(preset->settings, " =", -1);
    return summarise(settings, words);
}
