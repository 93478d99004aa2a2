#include "bot/arena/contest/contest_errors.h"

GPtrArray *contest_errors(const Contest *contest) {
    GPtrArray *totals = g_ptr_array_new_with_free_func((GDestroyNotify)bot_errors_free);
    g_ptr_array_set_size(totals, (int)contest->entrants->len);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        for (const Seating *seat = matchup->seats; seat < matchup->seats + matchup->seat_count;
             seat++)
            if (!seat->fills_in)
                bot_errors_add((BotErrors **)&totals->pdata[seat->entrant], seat->errors);
    }
    return totals;
}
