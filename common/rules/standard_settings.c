#include "common/rules/standard_settings.h"

#include "common/rules/presets.h"

// The name is the creator's word, so it only says which built-in file to compare with.
static void choose_same_built_in(Settings *standard, const Settings *chosen, const Setting *entry) {
    g_autofree char *name_key = g_strconcat(entry->key, "_name", NULL);
    for (int i = 0; entry->built_in && entry->built_in(i); i++)
        if (g_str_equal(entry->built_in(i), settings_text(chosen, name_key)))
            settings_put(standard, entry->key, entry->built_in(i));
}

static bool is_same(const Settings *one, const Settings *other, const Setting *entry) {
    return entry->kind == SETTING_NUMBER
               ? settings_number(one, entry->key) == settings_number(other, entry->key)
               : g_str_equal(settings_text(one, entry->key), settings_text(other, entry->key));
}

bool settings_are_standard(const Settings *settings, int seats, bool for_people, const Seed *seed) {
    const Game *game = settings_game(settings);
    g_autoptr(Settings) chosen = settings_copy(settings);
    g_autoptr(Settings) standard = settings_new(game);
    settings_use_defaults(chosen, for_people);
    settings_use_defaults(standard, for_people);
    if (!settings_resolve(chosen, seats, seed, NULL))
        return false;
    const Preset *preset = for_people ? presets_find(chosen) : NULL;
    if (preset)
        presets_apply(preset, standard, false);
    const Setting *entry;
    for (int i = 0; (entry = settings_entry(game, i)); i++)
        if (entry->kind == SETTING_FILE)
            choose_same_built_in(standard, chosen, entry);
    if (!settings_resolve(standard, seats, seed, NULL))
        return false;
    const char *countdown_key = game->pacing ? game->pacing->countdown_key : "";
    for (int i = 0; (entry = settings_entry(game, i)); i++)
        if (!g_str_equal(entry->key, countdown_key) && !is_same(chosen, standard, entry))
            return false;
    return true;
}
