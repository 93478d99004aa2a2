#include "client/web/game_list.h"

#include "common/base/child.h"
#include "common/base/error.h"
#include "common/base/message_json.h"
#include "common/rules/presets.h"
#include "common/rules/registry.h"

static json_t *list_bots(GError **error) {
    g_autofree char *program = child_find_program("parlor-bot", error), *output = NULL;
    if (!program || !g_spawn_sync(NULL, (char *[]){program, "--list", "--json", NULL}, NULL,
                                  G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, NULL, error))
        return NULL;
    g_autoptr(json_t) listing = json_loads(output, 0, NULL);
    json_t *bots = json_incref(json_object_get(listing, "bots"));
    if (!bots)
        error_failure(error, "%s did not list its bots.", program);
    return bots;
}

static bool has_text(const json_t *object, const char *key, const char *text) {
    return g_strcmp0(json_string_value(json_object_get(object, key)), text) == 0;
}

static json_t *describe_bots(const Game *game, const json_t *bots) {
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(bots); i++) {
        json_t *bot = json_array_get(bots, i);
        if (has_text(bot, "game", game->name))
            json_array_append(list, bot);
    }
    return list;
}

static json_t *describe_setting(const Setting *setting) {
    if (setting->kind == SETTING_NUMBER)
        return json_pack("{sssssisisi}", "key", setting->key, "help", setting->help, "min",
                         setting->min, "max", setting->max, "value", setting->for_people);
    json_t *choices = setting->kind == SETTING_FILE ? json_array() : NULL;
    for (int i = 0; choices && setting->built_in && setting->built_in(i); i++)
        json_array_append_new(choices, json_string(setting->built_in(i)));
    const char *text = setting->text_for_people ? setting->text_for_people : setting->default_text;
    return json_pack("{ssssssso*}", "key", setting->key, "help", setting->help, "value",
                     text ? text : "", "choices", choices);
}

static json_t *describe_presets(const Game *game) {
    json_t *list = json_array();
    const Preset *preset;
    for (int i = 0; (preset = presets_entry(game, i)); i++) {
        g_autofree char *summary = presets_describe(game, preset);
        json_array_append_new(list, json_pack("{ssssss}", "name", preset->name, "settings",
                                              preset->settings, "summary", summary));
    }
    return list;
}

static json_t *describe_game(const Game *game, const json_t *bots) {
    json_t *settings = json_array();
    const Setting *entry;
    for (int i = 0; (entry = settings_entry(game, i)); i++) {
        if (!entry->help)
            continue;
        json_t *told = describe_setting(entry);
        json_object_set_new(told, "label", json_string(entry->label ? entry->label : entry->key));
        json_array_append_new(settings, told);
    }
    Pacing pacing = game->pacing ? *game->pacing : (Pacing){0};
    return json_pack("{sssssssisisbss*ss*ss*soso}", "name", game->name, "title", game->title,
                     "rules", game->rules, "min_seats", game->min_seats, "max_seats",
                     game->max_seats, "fewer_is_better", game->fewer_is_better, "tick_key",
                     pacing.tick_key, "countdown_key", pacing.countdown_key, "missed_move",
                     game->pacing ? game->move_text(pacing.missed_move) : NULL, "settings",
                     settings, "bots", describe_bots(game, bots));
}

json_t *game_list_load(GError **error) {
    g_autoptr(json_t) bots = list_bots(error);
    if (!bots)
        return NULL;
    json_t *games = json_array();
    for (const Game *const *game = registry_games; *game; game++) {
        json_t *told = describe_game(*game, bots);
        json_object_set_new(told, "presets", describe_presets(*game));
        json_array_append_new(games, told);
    }
    return games;
}

static const json_t *find_named(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (has_text(json_array_get(list, i), "name", name))
            return json_array_get(list, i);
    return NULL;
}

bool game_list_has_bot(const json_t *games, const char *game, const char *bot) {
    return find_named(json_object_get(find_named(games, game), "bots"), bot);
}
