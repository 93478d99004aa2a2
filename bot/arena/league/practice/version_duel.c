#include "bot/arena/league/practice/version_duel.h"

#include <math.h>

#include "bot/arena/contest/contest_standings.h"

enum {
    SIDES = 2
};

typedef struct {
    double ceiling;
    SeatResult seat;
} DuelGame;

// Game n is that of side n % 2 on deal n / 2.
struct VersionDuel {
    const LeagueBase *base;
    Practice *practice;
    int64_t member;
    PracticeTerms terms;
    LoadedBot *bots[SIDES], *opponent;
    int versions[SIDES];
    int maps, deals, played;
    DuelGame *games;
    PracticeGame *current; // NULL once it is over
    char *failure;
};

static char *deal_name(const VersionDuel *duel, int deal) {
    return g_strdup_printf("%.*s-%d", MAX_DEAL_NAME_BYTES / 2, duel->terms.deal, deal + 1);
}

static int seat_on(const VersionDuel *duel, int deal) {
    return deal / duel->maps % duel->base->setup->seats;
}

static void unload_bots(VersionDuel *duel) {
    lane_unload(g_steal_pointer(&duel->bots[0]));
    lane_unload(g_steal_pointer(&duel->bots[1]));
    lane_unload(g_steal_pointer(&duel->opponent));
}

static void play_next(VersionDuel *duel);

static void on_over(void *context, const Job *job, const JobResult *result, const GError *error) {
    VersionDuel *duel = context;
    duel->current = NULL;
    if (error) {
        duel->failure = g_strdup(error->message);
    } else {
        const Parlor__Outcome *own = result->outcomes[seat_on(duel, duel->played / SIDES)];
        SeatResult seat = {.entrant = duel->played % SIDES,
                           .has_fault = *own->fault,
                           .errors = own->errors ? (int)own->errors->lost_moves : 0,
                           .rank = (int)own->rank,
                           .score = own->score};
        duel->games[duel->played++] = (DuelGame){contest_job_ceiling(job), seat};
    }
    if (error || duel->played == SIDES * duel->deals)
        unload_bots(duel);
    else
        play_next(duel);
    league_announce(duel->base, duel->member, TOPIC_COMPARISON);
}

static void play_next(VersionDuel *duel) {
    int deal = duel->played / SIDES;
    const char *label;
    g_autofree char *name = deal_name(duel, deal);
    PracticeWish wish = {.owner = duel->member,
                         .can_wait = true,
                         .bot = duel->bots[duel->played % SIDES],
                         .opponent = duel->opponent,
                         .opponent_name = duel->terms.opponent,
                         .settings =
                             practice_terms_settings(&duel->terms, duel->base->setup, deal, &label),
                         .deal = name,
                         .seat = seat_on(duel, deal),
                         .over = on_over,
                         .context = duel};
    duel->current = practice_play(duel->practice, &wish);
}

VersionDuel *version_duel_new(const LeagueBase *base, Practice *practice, int64_t member,
                              const DuelSide sides[SIDES], PracticeTerms *terms) {
    int maps = terms->map == ANY_MAP ? (int)base->setup->open->maps->len : 1;
    int deals = (COMPARED_DEALS + maps - 1) / maps * maps;
    Lane *lane = practice_lane(practice);
    VersionDuel *duel = g_new(VersionDuel, 1);
    *duel = (VersionDuel){
        .base = base,
        .practice = practice,
        .member = member,
        .terms = *terms,
        .bots = {lane_load_files(lane, sides[0].files), lane_load_files(lane, sides[1].files)},
        .opponent = terms->opponent ? lane_load_named(lane, terms->opponent) : NULL,
        .versions = {sides[0].version, sides[1].version},
        .maps = maps,
        .deals = deals,
        .games = g_new0(DuelGame, (size_t)(SIDES * deals))};
    *terms = (PracticeTerms){0};
    play_next(duel);
    return duel;
}

void version_duel_free(VersionDuel *duel) {
    g_clear_pointer(&duel->current, practice_game_give_up);
    unload_bots(duel);
    practice_terms_clear(&duel->terms);
    g_free(duel->games);
    g_free(duel->failure);
    g_free(duel);
}

static bool read_game(const void *context, size_t index, GameResult *game) {
    const VersionDuel *duel = context;
    game->map = (int)index / SIDES % duel->maps;
    game->deal = (int)index / SIDES / duel->maps;
    game->ceiling = duel->games[index].ceiling;
    game->seat_count = 1;
    game->seats[0] = duel->games[index].seat;
    return true;
}

static json_t *describe_side(const VersionDuel *duel, const Placing *placings, int side) {
    const Placing *own = &placings[placings[0].entrant != side];
    return json_pack("{so sf so si si}", "version", json_integer_or_null(duel->versions[side]),
                     "score", own->score, "share",
                     isnan(own->share) ? json_null() : json_real(own->share), "faults", own->faults,
                     "errors", own->errors);
}

static json_t *describe_deals(const VersionDuel *duel, bool *are_alike) {
    json_t *deals = json_array();
    *are_alike = true;
    for (int deal = 0; deal < duel->played / SIDES; deal++) {
        const DuelGame *games = &duel->games[(size_t)deal * SIDES];
        const char *label;
        practice_terms_settings(&duel->terms, duel->base->setup, deal, &label);
        g_autofree char *name = deal_name(duel, deal);
        *are_alike &= games[0].seat.score == games[1].seat.score;
        json_array_append_new(deals, json_pack("{ss? so si sf sf}", "map", label, "deal",
                                               json_any_text(name), "seat", seat_on(duel, deal),
                                               "a", games[0].seat.score, "b", games[1].seat.score));
    }
    return deals;
}

static char *name_side(const VersionDuel *duel, int side) {
    if (duel->versions[side])
        return g_strdup_printf("Version %d", duel->versions[side]);
    return g_strdup(duel->versions[1 - side] ? "Your draft" : side ? "The second" : "The first");
}

static json_t *describe_verdict(const VersionDuel *duel, const Placing *best, bool are_alike) {
    if (duel->current || duel->failure)
        return json_pack("{sn so}", "verdict", "text", json_any_text(duel->failure));
    g_autofree char *leader = name_side(duel, best->entrant);
    g_autofree char *text =
        are_alike ? g_strdup_printf("They scored the same on all %d deals.", duel->deals)
        : best->is_clear
            ? g_strdup_printf("%s is better: %.1f against %.1f on average, over the same %d deals.",
                              leader, best[0].score, best[1].score, duel->deals)
            : g_strdup_printf("Too close to tell: %.1f against %.1f on average, over the same %d "
                              "deals, may be luck.",
                              best[best->entrant].score, best[1 - best->entrant].score,
                              duel->deals);
    const char *winner = best->entrant ? "b" : "a";
    return json_pack("{ss ss}", "verdict",
                     are_alike        ? "same"
                     : best->is_clear ? winner
                                      : "unclear",
                     "text", text);
}

json_t *version_duel_describe(const VersionDuel *duel) {
    Results results = {.entrant_count = SIDES,
                       .map_count = (size_t)duel->maps,
                       .game_count = (size_t)(duel->played - duel->played % SIDES),
                       .rank_by = duel->base->setup->open->rank_by,
                       .fewer_is_better = duel->base->setup->game->fewer_is_better,
                       .read = read_game,
                       .context = duel};
    g_autofree Placing *placings = standings_compute(&results);
    bool are_alike;
    json_t *json =
        json_pack("{sb si si so so so}", "done", !duel->current, "played", duel->played / SIDES,
                  "total", duel->deals, "a", describe_side(duel, placings, 0), "b",
                  describe_side(duel, placings, 1), "deals", describe_deals(duel, &are_alike));
    json_object_update_new(json, describe_verdict(duel, placings, are_alike));
    return json;
}
