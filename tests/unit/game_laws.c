#include "tests/unit/game_laws.h"

GameLaw *game_law(const Game *game) {
#define FIND_LAW(id)                                                                               \
    if (g_str_equal(game->name, #id))                                                              \
        return id##_law;
    EACH_GAME_WITH_LAW(FIND_LAW)
    return NULL;
}
