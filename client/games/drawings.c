#include "client/games/drawings.h"

#include "game_list.h"

#define DECLARE_PLAIN(name) extern const PlainDrawing name##_plain_drawing;
EACH_GAME_WITH_PLAIN(DECLARE_PLAIN)

const PlainDrawing *plain_drawing(const Game *game) {
#define FIND_PLAIN(id)                                                                             \
    if (g_str_equal(game->name, #id))                                                              \
        return &id##_plain_drawing;
    EACH_GAME_WITH_PLAIN(FIND_PLAIN)
    return &plain_any_game;
}

#define DECLARE_SCREEN(name) extern const ScreenDrawing name##_screen_drawing;
EACH_GAME_WITH_SCREEN(DECLARE_SCREEN)

const ScreenDrawing *screen_drawing(const Game *game) {
#define FIND_SCREEN(id)                                                                            \
    if (g_str_equal(game->name, #id))                                                              \
        return &id##_screen_drawing;
    EACH_GAME_WITH_SCREEN(FIND_SCREEN)
    return &screen_any_game;
}
