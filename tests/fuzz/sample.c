#include "tests/fuzz/sample.h"

#include "common/rules/registry.h"

enum {
    MAX_TURNS = 64
};

static char *choose_value(const Setting *entry, Choices *choices, Scratch *scratch) {
    if (entry->kind == SETTING_NUMBER)
        return g_strdup_printf("%d", entry->min + choose(choices, 16));
    int names = 0;
    while (entry->built_in && entry->built_in(names))
        names++;
    int name = choose(choices, (size_t)names + 1);
    bool is_built_in = entry->built_in && name < names;
    return g_strdup(is_built_in ? entry->built_in(name) : choose_text(choices, scratch));
}

Settings *sample_settings(Choices *choices) {
    size_t games = 0;
    while (registry_games[games])
        games++;
    const Game *game = registry_games[choose(choices, games)];
    Settings *settings = settings_new(game);
    g_autoptr(Scratch) scratch = scratch_new();
    int given = choose(choices, 256);
    for (int i = 0; settings_entry(game, i); i++) {
        const Setting *entry = settings_entry(game, i);
        g_autofree char *value = given & 1 << i ? choose_value(entry, choices, scratch) : NULL;
        if (value)
            settings_set(settings, entry->key, value, NULL);
    }
    return settings;
}

Sample sample_start(Choices *choices) {
    Sample sample = {.settings = sample_settings(choices)};
    const Game *game = settings_game(sample.settings);
    sample.seed.bytes[0] = (uint8_t)choose(choices, 256);
    sample.dice = random_stream(&sample.seed, "moves");
    int more_seats = game->max_seats - game->min_seats;
    int seats = game->min_seats + choose(choices, (size_t)more_seats + 1);
    if (!settings_resolve(sample.settings, seats, &sample.seed, NULL)) {
        settings_free(sample.settings);
        sample.settings = settings_new(game);
        settings_resolve(sample.settings, seats, &sample.seed, NULL);
    }
    sample.play = play_new(sample.settings, seats, &sample.seed);
    return sample;
}

void sample_clear(Sample *sample) {
    play_free(sample->play);
    settings_free(sample->settings);
}

void sample_play(Sample *sample, int turns) {
    Play *play = sample->play;
    for (; turns > 0 && !play_is_over(play); turns--) {
        SeatSet waiting = play_waiting(play);
        FOR_EACH_SEAT (seat, waiting) {
            Move legal[MAX_LEGAL_MOVES];
            int count = play_game(play)->legal(play_rules_state(play), seat, legal);
            play_move(play, seat, legal[random_below(&sample->dice, count)]);
        }
        play_advance(play);
    }
}

void sample_finish(Sample *sample, Choices *choices) {
    Play *play = sample->play;
    sample_play(sample, choose(choices, MAX_TURNS));
    while (!play_is_over(play)) {
        if (play_waiting(play))
            play_out(play, __builtin_ctz(play_waiting(play)),
                     (Fault)(1 + choose(choices, FAULT_COUNT - 1)));
        else
            play_advance(play);
    }
}

Record sample_record(const Sample *sample, Scratch *scratch) {
    const Game *game = play_game(sample->play);
    const GByteArray *events = play_events(sample->play);
    Seed *hash = SCRATCH_ARRAY(scratch, Seed, 1);
    *hash = seed_hash(&sample->seed);
    Record record = PARLOR__RECORD__INIT;
    record.game = (char *)game->name;
    record.rules_version = RULES_VERSION;
    record.settings = settings_to_wire(sample->settings, SETTINGS_ALL, scratch, &record.n_settings);
    record.seed = (ProtobufCBinaryData){SEED_BYTES, (uint8_t *)sample->seed.bytes};
    record.seed_hash = (ProtobufCBinaryData){SEED_BYTES, hash->bytes};
    record.events = (ProtobufCBinaryData){events->len, events->data};
    record.outcomes = play_outcomes(sample->play, scratch);
    record.n_outcomes = (size_t)play_seats(sample->play);
    return record;
}
