// Plays games through play.h, as the server does, for the tests of rules and bots.
#pragma once

#include "bot/strategies/strategy.h"
#include "common/rules/play.h"

// `pairs` is "key=value" separated by "|". NULL, with the error set, if they are refused.
Settings *playing_settings(const Game *game, const char *pairs, const Seed *seed, GError **error);
Play *playing_start(const Game *game, int seats, const char *pairs, const char *seed_text);
// Applies one turn; `moves` has a word for each waiting seat, separated by spaces.
void playing_turn(Play *play, const char *moves);

// The caller frees these. Outcomes are "SCORE #RANK FAULT" for each seat, separated by commas.
char *playing_view_json(const Play *play, int seat);
char *playing_outcomes(const Play *play);
char *playing_narration(const Play *play);

// Runs a cmocka test once for each registered game, and returns the number of failures.
int playing_test_each_game(const char *group, void (*test)(void **game));

// A built-in bot in one match.
typedef struct {
    const Strategy *strategy;
    int parameter;
    Question question;
    Random dice;
    void *memory;
} LocalBot;

LocalBot local_bot_new(const Game *game, const Strategy *strategy, int parameter, uint32_t seed);
void local_bot_clear(LocalBot *player);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LocalBot, local_bot_clear)
const char *local_bot_answer(LocalBot *player, const ProtobufCMessage *view);

#define assert_text_freed(text, expected)                                                          \
    do {                                                                                           \
        g_autofree char *owned = (text);                                                           \
        assert_string_equal(owned, expected);                                                      \
    } while (0)
