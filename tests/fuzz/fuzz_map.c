// Any bytes as a map. It is refused with a harmless sentence, or else its clean text reads back
// as itself and can be played.
#include <string.h>

#include "common/games/sheep/map.h"
#include "common/rules/registry.h"
#include "tests/fuzz/sample.h"
#include "tests/fuzz/world.h"

enum {
    TICKS = 8
};

static void play_on(const char *text, int seats) {
    g_auto(Sample) sample = {.settings = settings_new(registry_find("sheep", NULL)),
                             .dice = random_from_number(0)};
    REQUIRE(settings_set(sample.settings, "map", text, NULL));
    REQUIRE(settings_resolve(sample.settings, 1, &sample.seed, NULL));
    sample.play = play_new(sample.settings, seats, &sample.seed);
    sample_play(&sample, TICKS);
    g_autoptr(Scratch) scratch = scratch_new();
    REQUIRE(play_view(sample.play, SPECTATOR, scratch));
}

void fuzz(Choices *choices) {
    g_autoptr(GError) error = NULL;
    g_autofree SheepMap *map =
        sheep_map_read("map", (const char *)choices->bytes, choices->left, NULL, &error);
    if (!map) {
        world_require_harmless(error->message);
        return;
    }
    g_autofree char *text = sheep_map_text(map);
    g_autofree SheepMap *again = sheep_map_read("clean", text, strlen(text), NULL, NULL);
    REQUIRE(again);
    g_autofree char *text_again = sheep_map_text(again);
    REQUIRE(strcmp(text, text_again) == 0);
    play_on(text, 1 + (int)(choices->left % MAX_SEATS));
}
