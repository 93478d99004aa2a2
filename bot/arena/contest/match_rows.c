#include "bot/arena/contest/match_rows.h"

size_t match_row_size(const Contest *contest) {
    return contest->format == FORMAT_SOLO ? contest->entrants->len : 1;
}

const Matchup *match_row_game(const Contest *contest, size_t row, int bot) {
    size_t size = match_row_size(contest);
    return contest_matchup(contest, row * size + (size > 1 ? (size_t)bot : 0));
}

int match_row_rank(const Contest *contest, size_t row, int bot) {
    const Matchup *own = match_row_game(contest, row, bot);
    if (match_row_size(contest) == 1)
        return own->seats[matchup_seat_of(own, bot)].rank;
    int rank = 1;
    for (int other = 0; other < (int)contest->entrants->len; other++) {
        double lead = match_row_game(contest, row, other)->seats[0].score - own->seats[0].score;
        rank += contest->game->fewer_is_better ? lead < 0 : lead > 0;
    }
    return rank;
}

double match_row_win_share(const Contest *contest, size_t row, int bot) {
    int winners = 0;
    for (int other = 0; other < (int)contest->entrants->len; other++)
        winners += match_row_rank(contest, row, other) == 1;
    return match_row_rank(contest, row, bot) == 1 ? 1.0 / winners : 0;
}
