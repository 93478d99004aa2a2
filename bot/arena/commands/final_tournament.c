#include "bot/arena/commands/final_tournament.h"

#include "bot/arena/contest/contest_standings.h"
#include "common/net/tournament_wire.h"

void final_tournament_create(Link *link, const Contest *contest) {
    g_autofree char **finalists = g_new(char *, contest->entrants->len);
    for (int index = 0; index < (int)contest->entrants->len; index++)
        finalists[index] = contest_entrant(contest, index)->label;
    Parlor__TournamentGame game = PARLOR__TOURNAMENT_GAME__INIT, *games = &game;
    game.game = (char *)contest->game->name;
    Parlor__CreateTournament create = PARLOR__CREATE_TOURNAMENT__INIT;
    create.games = &games;
    create.n_games = 1;
    create.format = HEATS_FORMAT;
    create.rounds = contest->matchups->len;
    create.finalists = finalists;
    create.n_finalists = contest->entrants->len;
    create.by_share = contest->rank_by == MEASURE_SHARE;
    link_request(link, &create.base);
}

void final_tournament_plan_heat(Link *link, const char *code, const Contest *contest,
                                size_t number) {
    const Matchup *heat = contest_matchup(contest, number);
    uint32_t entrants[MAX_SEATS];
    Parlor__PlanHeat plan = PARLOR__PLAN_HEAT__INIT;
    for (int seat = 0; seat < heat->seat_count; seat++) {
        entrants[seat] = (uint32_t)heat->seats[seat].entrant;
        plan.fill_ins |= heat->seats[seat].fills_in ? SEAT_BIT(seat) : 0;
    }
    plan.tournament = (char *)code;
    plan.entrants = entrants;
    plan.n_entrants = (size_t)heat->seat_count;
    plan.map = (uint32_t)heat->map;
    plan.deal = (uint32_t)heat->deal;
    plan.ceiling = contest_ceiling(contest, number);
    link_request(link, &plan.base);
}
