#include "bot/arena/league/core/league_setup.h"

#include <string.h>

#include "bot/arena/entrants/maps.h"
#include "bot/arena/league/core/limits.h"
#include "bot/strategies/registry.h"
#include "common/base/error.h"

static Contest *new_contest(const Game *game) {
    Contest *contest = contest_new(game, game->min_seats > 1 ? FORMAT_ROUND_ROBIN : FORMAT_SOLO);
    contest->rank_by = contest_default_ranking(contest);
    contest->sandboxed = true;
    return contest;
}

static json_t *describe_maps(const Contest *contest) {
    json_t *maps = json_array();
    g_autoptr(Scratch) scratch = scratch_new();
    for (int map = 0; contest && map < (int)contest->maps->len; map++) {
        size_t count;
        Parlor__Setting **given =
            settings_to_wire(contest_map(contest, map)->settings, SETTINGS_GIVEN, scratch, &count);
        json_t *values = json_object();
        for (size_t index = 0; index < count; index++)
            json_object_set_new(values, given[index]->key, json_any_text(given[index]->value));
        json_array_append_new(maps, values);
    }
    return maps;
}

// NULL if there are no maps.
static Contest *read_maps(const Game *game, const json_t *maps) {
    Contest *contest = json_array_size(maps) ? new_contest(game) : NULL;
    for (size_t map = 0; map < json_array_size(maps); map++) {
        Settings *settings = settings_new(game);
        const Setting *entry;
        for (int index = 0; (entry = settings_entry(game, index)); index++)
            if (json_text_at(json_array_get(maps, map), entry->key))
                settings_put(settings, entry->key,
                             json_text_at(json_array_get(maps, map), entry->key));
        contest_add_map(contest, settings);
    }
    return contest;
}

// A map in --set is a public one.
static GStrv without_map(const Game *game, char *const *settings) {
    g_autoptr(GStrvBuilder) rest = g_strv_builder_new();
    for (; settings && *settings; settings++) {
        g_autofree char *key = g_ascii_strdown(*settings, (gssize)strcspn(*settings, "="));
        if (!contest_setting_is_of_map(game, g_strstrip(key)))
            g_strv_builder_add(rest, *settings);
    }
    return g_strv_builder_end(rest);
}

// Hidden maps are played with the settings of the public ones.
static void take_numbers(const Contest *hidden, const Settings *from) {
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(hidden->game, index)); index++) {
        if (entry->kind != SETTING_NUMBER || !settings_is_given(from, entry->key))
            continue;
        g_autofree char *value = g_strdup_printf("%d", settings_number(from, entry->key));
        for (int map = 0; map < (int)hidden->maps->len; map++)
            settings_put(contest_map(hidden, map)->settings, entry->key, value);
    }
}

static Settings *resolved(const LeagueSetup *setup, const ContestMap *map, const char *seed_text) {
    Settings *settings = settings_copy(map->settings);
    Seed seed = seed_from_text(seed_text);
    settings_resolve(settings, setup->seats, &seed, NULL);
    return settings;
}

char *league_setup_fixed_map(const LeagueSetup *setup, const ContestMap *map) {
    const char *key = contest_map_setting(setup->game)->key;
    g_autoptr(Settings) one = resolved(setup, map, "one");
    g_autoptr(Settings) other = resolved(setup, map, "other");
    const char *text = settings_text(one, key);
    return g_str_equal(text, settings_text(other, key)) ? g_strdup(text) : NULL;
}

// The close may well play the public maps too, but not those alone under the name of hidden ones.
static bool check_hidden(const LeagueSetup *setup, GError **error) {
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int map = 0; map < (int)setup->open->maps->len; map++) {
        char *text = league_setup_fixed_map(setup, contest_map(setup->open, map));
        if (text)
            g_hash_table_add(shown, text);
    }
    bool hides_any = false;
    for (int map = 0; map < (int)setup->hidden->maps->len; map++) {
        const ContestMap *hidden = contest_map(setup->hidden, map);
        g_autofree char *text = league_setup_fixed_map(setup, hidden);
        if (text && g_hash_table_contains(shown, text))
            contest_warn(setup->hidden->warnings,
                         "The hidden map %s is also a public one, so students see it.",
                         hidden->label);
        else
            hides_any = true;
    }
    return hides_any ||
           error_usage(error,
                       "The hidden map %s is also among the public ones, so nothing would be "
                       "hidden. Keep the hidden maps out of --maps.",
                       contest_map(setup->hidden, 0)->label);
}

static bool load_maps(LeagueSetup *setup, const SetupArguments *given, const json_t *kept,
                      GError **error) {
    const Game *game = setup->game;
    g_autoptr(Contest) open = read_maps(game, json_object_get(kept, "maps"));
    g_autoptr(Contest) hidden = read_maps(game, json_object_get(kept, "hidden_maps"));
    if (!maps_load_over(setup->open, open, given->settings, given->maps, error))
        return false;
    if (!hidden && !given->hidden_maps)
        return true;
    if (!contest_map_setting(game))
        return error_usage(error, "--hidden-maps does not apply: %s has no maps.", game->name);
    g_auto(GStrv) settings = without_map(game, given->settings);
    setup->hidden = new_contest(game);
    if (!maps_load_over(setup->hidden, hidden, settings, given->hidden_maps, error))
        return false;
    take_numbers(setup->hidden, contest_map(setup->open, 0)->settings);
    return check_hidden(setup, error);
}

static GStrv list_bots(const SetupArguments *given, const json_t *kept) {
    if (given->bots && *given->bots)
        return g_strdupv(given->bots);
    g_autoptr(GStrvBuilder) bots = g_strv_builder_new();
    const json_t *kept_bots = json_object_get(kept, "bots");
    for (size_t index = 0; index < json_array_size(kept_bots); index++)
        g_strv_builder_add(bots, json_string_value(json_array_get(kept_bots, index)));
    for (int index = 0; !kept_bots && strategy_at(given->game, index); index++)
        g_strv_builder_add(bots, strategy_at(given->game, index)->name);
    return g_strv_builder_end(bots);
}

static bool open_bots(Contest *contest, char *const *arguments, GError **error) {
    for (; *arguments; arguments++) {
        g_autoptr(Bot) bot = bot_open(*arguments, contest->game, error);
        g_autofree char *digest = bot ? bot_digest(bot, error) : NULL;
        if (!digest)
            return false;
        for (int index = 0; index < (int)contest->entrants->len; index++)
            if (g_str_equal(contest_entrant(contest, index)->digest, digest))
                return error_usage(error, "The bot %s is given twice.", *arguments);
        contest_add_entrant(contest, bot_ref(bot), bot_name(bot))->digest =
            g_steal_pointer(&digest);
    }
    return true;
}

static bool choose_deals(LeagueSetup *setup, int games, GError **error) {
    int maps = (int)setup->open->maps->len;
    setup->given_games = games;
    setup->deals = games ? games : MIN(DEFAULT_LEAGUE_DEALS, MAX_LADDER_GAMES / maps);
    return setup->deals * maps <= MAX_LADDER_GAMES ||
           error_usage(error,
                       "That makes %d games for each version, and the most is %d. Give a "
                       "smaller --games.",
                       setup->deals * maps, MAX_LADDER_GAMES);
}

LeagueSetup *league_setup_new(const SetupArguments *arguments, const json_t *kept, GError **error) {
    const Game *game = arguments->game;
    if (kept && g_strcmp0(json_text_at(kept, "game"), game->name) != 0) {
        error_usage(error, "That folder holds a league of %s. Give another --out.",
                    json_text_at(kept, "game"));
        return NULL;
    }
    g_autoptr(LeagueSetup) setup = g_new(LeagueSetup, 1);
    *setup = (LeagueSetup){.game = game, .open = new_contest(game), .seats = game->min_seats};
    g_auto(GStrv) bots = list_bots(arguments, kept);
    int games = arguments->games ? arguments->games : (int)json_integer_at(kept, "games");
    return open_bots(setup->open, bots, error) && load_maps(setup, arguments, kept, error) &&
                   choose_deals(setup, games, error)
               ? g_steal_pointer(&setup)
               : NULL;
}

void league_setup_free(LeagueSetup *setup) {
    contest_free(setup->open);
    g_clear_pointer(&setup->hidden, contest_free);
    g_free(setup);
}

char *league_setup_bot_argument(const Entrant *bot_to_beat) {
    const Bot *bot = bot_to_beat->bot;
    return g_strjoin(":", bot_path(bot) ? bot_path(bot) : bot_argument(bot), bot_class(bot), NULL);
}

json_t *league_setup_describe(const LeagueSetup *setup) {
    json_t *bots = json_array();
    for (int index = 0; index < (int)setup->open->entrants->len; index++) {
        g_autofree char *argument = league_setup_bot_argument(contest_entrant(setup->open, index));
        json_array_append_new(bots, json_any_text(argument));
    }
    return json_pack("{ss si so so so}", "game", setup->game->name, "games", setup->given_games,
                     "bots", bots, "maps", describe_maps(setup->open), "hidden_maps",
                     describe_maps(setup->hidden));
}

int league_setup_find_map(const LeagueSetup *setup, const char *label) {
    for (int map = 0; map < (int)setup->open->maps->len; map++)
        if (g_str_equal(contest_map(setup->open, map)->label, label))
            return map;
    return -1;
}
