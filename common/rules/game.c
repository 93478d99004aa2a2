#include "common/rules/game.h"

#include "common/base/error.h"

static const char *const fault_names[FAULT_COUNT] = {
    [FAULT_NONE] = "",     [FAULT_TIMEOUT] = "timeout", [FAULT_RESIGNED] = "resigned",
    [FAULT_LEFT] = "left", [FAULT_CRASHED] = "crashed", [FAULT_ILLEGAL] = "illegal",
};

const char *fault_name(Fault fault) {
    return fault_names[fault];
}

Fault fault_from_name(const char *name) {
    for (Fault fault = FAULT_NONE; fault < FAULT_COUNT; fault++)
        if (g_ascii_strcasecmp(name, fault_names[fault]) == 0)
            return fault;
    return FAULT_NONE;
}

bool game_check_seats(const Game *game, int seats, GError **error) {
    if (seats >= game->min_seats && seats <= game->max_seats)
        return true;
    if (game->min_seats == game->max_seats)
        return error_usage(error, "%s has %d seats, not %d.", game->name, game->min_seats, seats);
    return error_usage(error, "%s has %d to %d seats, not %d.", game->name, game->min_seats,
                       game->max_seats, seats);
}
