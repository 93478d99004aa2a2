#include "common/games/sheep/options.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/games/sheep/atlas.h"
#include "common/games/sheep/field.h"
#include "common/games/sheep/map.h"
#include "common/rules/settings.h"

#define TICK_KEY "tick_ms"
#define COUNTDOWN_KEY "countdown_ms"

const Pacing sheep_pacing = {
    .tick_key = TICK_KEY, .countdown_key = COUNTDOWN_KEY, .missed_move = SHEEP_STAY};

static char *read_map_file(const char *file_name, const char *bytes, size_t size, GString *notes,
                           GError **error) {
    g_autofree SheepMap *map = sheep_map_read(file_name, bytes, size, notes, error);
    return map ? sheep_map_text(map) : NULL;
}

const Setting sheep_options[] = {
    {.key = "map",
     .label = "Map",
     .phrase = "the map {}",
     .kind = SETTING_FILE,
     .help = "a built-in map's name, or a map file",
     .default_text = "meadow",
     .text_for_people = "flock",
     .built_in = sheep_atlas_name,
     .read_file = read_map_file,
     .is_resembled_by = sheep_map_is_resembled_by},
    {.key = "map_name", .kind = SETTING_TEXT},
    {.key = "ticks",
     .label = "Ticks",
     .phrase = "{} tick(s)",
     .kind = SETTING_NUMBER,
     .help = "the length of the game",
     .min = 1,
     .max = SHEEP_MAX_TICKS,
     .for_bots = 300,
     .for_people = 300},
    {.key = "regrow",
     .label = "Grass regrows",
     .phrase = "grass grows back",
     .help = "ticks until eaten grass grows back; 0 for never",
     .max = SHEEP_MAX_TICKS,
     .for_people = 40,
     .is_added = true},
    {.key = "respawn",
     .label = "Sheep return",
     .phrase = "caught sheep return",
     .help = "ticks until a caught sheep returns; 0 for never",
     .max = SHEEP_MAX_TICKS,
     .for_people = 15,
     .is_added = true},
    {.key = "own_starts",
     .label = "Own starts",
     .help = "1 gives each sheep its own start, even if the map has too few",
     .max = 1,
     .for_people = 1,
     .is_added = true},
    {.key = TICK_KEY,
     .label = "Time a tick (ms)",
     .phrase = "{} a tick",
     .kind = SETTING_NUMBER,
     .help = "milliseconds a tick; 0 waits for every move",
     .max = SHEEP_MAX_TICK_MS,
     .for_people = 200},
    {.key = COUNTDOWN_KEY,
     .label = "Countdown (ms)",
     .kind = SETTING_NUMBER,
     .help = "extra milliseconds before the first paced tick",
     .max = SHEEP_MAX_COUNTDOWN_MS},
    {0},
};

const Preset sheep_presets[] = {
    {"Standard", "ticks=300"}, {"Quick", "ticks=150"}, {"Long", "ticks=600"}, {0}};

// One word, unless it spells a row of a picture.
static bool looks_like_name(const char *text) {
    return g_ascii_isalpha(text[0]) && !strpbrk(text, " \t\r\n,;") &&
           text[strspn(text, ".*XxSsWw")];
}

static bool refuse_name(const char *name, GError **error) {
    g_autofree char *shown = text_plain(name, MAX_NAME_CHARACTERS);
    g_autoptr(GString) names = g_string_new("");
    for (int i = 0; sheep_atlas_name(i); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", sheep_atlas_name(i));
    return error_usage(error, "There is no built-in map called '%s'. Built in are %s.", shown,
                       names->str);
}

bool sheep_options_resolve(Settings *settings, int seats, const Seed *seed, GError **error) {
    const char *given = settings_text(settings, "map");
    int index = sheep_atlas_find(given);
    if (index < 0 && looks_like_name(given))
        return refuse_name(given, error);
    g_autofree char *built_in = index >= 0 ? sheep_atlas_text(index, seats, seed) : NULL;
    if (built_in)
        settings_put(settings, "map_name", sheep_atlas_name(index));
    else if (!*settings_text(settings, "map_name"))
        settings_put(settings, "map_name", "custom");

    const char *text = built_in ? built_in : given;
    g_autofree char *clean =
        read_map_file(settings_text(settings, "map_name"), text, strlen(text), NULL, error);
    if (clean)
        settings_put(settings, "map", clean);
    return clean != NULL;
}
