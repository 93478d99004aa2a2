#include "tests/unit/recorded_match.h"

#include "bot/strategies/registry.h"
#include "common/base/message.h"
#include "common/rules/registry.h"

static Settings *settings_of(const Game *game, const char *pairs, int seats, const Seed *seed) {
    Settings *settings = settings_new(game);
    g_auto(GStrv) list = g_strsplit(pairs, "|", -1);
    for (char **pair = list; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        if (!settings_set(settings, parts[0], parts[1], NULL))
            g_error("refused: %s", *pair);
    }
    g_autoptr(GError) error = NULL;
    if (!settings_resolve(settings, seats, seed, &error))
        g_error("%s", error->message);
    return settings;
}

static void take_turn(Play *play, int seat, const char *player, StrategyRun *bot,
                      const Seed *seed) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_auto(GStrv) script = g_strsplit(player, ",", -1);
    Question question = {.game = play_game(play), .seat = seat, .seed = seed_for_seat(seed, seat)};
    question_take_state(&question, play_state(play, seat, scratch));
    const char *why, *word = bot->choice.strategy
                                 ? strategy_run_choose(bot, &question)
                                 : script[(question.turn - 1) % g_strv_length(script)];
    Move move = play_read_move(play, seat, word, &why);
    if (move < 0)
        play_out(play, seat, FAULT_RESIGNED);
    else
        play_move(play, seat, move);
}

Record *recorded_match(const char *game_name, const char *pairs, const char *players, int number) {
    const Game *game = registry_find(game_name, NULL);
    g_auto(GStrv) names = g_strsplit(players, " ", -1);
    int seats = (int)g_strv_length(names);
    Seed seed = seed_derive(&(Seed){0}, "match", (uint64_t)number), hash = seed_hash(&seed);
    g_autoptr(Settings) settings = settings_of(game, pairs, seats, &seed);
    g_autoptr(Play) play = play_new(settings, seats, &seed);
    StrategyRun bots[MAX_SEATS] = {0};
    for (int seat = 0; seat < seats; seat++)
        strategy_choose(&bots[seat].choice, names[seat], game, NULL);
    while (!play_is_over(play)) {
        while (play_waiting(play)) {
            int seat = __builtin_ctz(play_waiting(play));
            take_turn(play, seat, names[seat], &bots[seat], &seed);
        }
        play_advance(play);
    }
    for (int seat = 0; seat < seats; seat++)
        strategy_run_clear(&bots[seat]);

    g_autoptr(Scratch) scratch = scratch_new();
    Record record = PARLOR__RECORD__INIT;
    record.game = (char *)game->name;
    record.rules_version = RULES_VERSION;
    record.settings = settings_to_wire(settings, SETTINGS_ALL, scratch, &record.n_settings);
    record.seed = (ProtobufCBinaryData){SEED_BYTES, seed.bytes};
    record.seed_hash = (ProtobufCBinaryData){SEED_BYTES, hash.bytes};
    record.events = (ProtobufCBinaryData){play_events(play)->len, play_events(play)->data};
    record.outcomes = play_outcomes(play, scratch);
    record.n_outcomes = (size_t)seats;
    return message_copy(&record);
}
