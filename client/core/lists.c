#include "client/core/lists.h"

#include "client/core/wording.h"

static void copy_rows(GPtrArray *rows, void *const *page, size_t count) {
    for (size_t index = 0; index < count; index++)
        g_ptr_array_add(rows, message_copy(page[index]));
}

static uint32_t request_lobby(Link *link, ListQuery query) {
    Parlor__GetLobby get = PARLOR__GET_LOBBY__INIT;
    get.from = query.from;
    get.follow = query.follow;
    return link_request(link, &get.base);
}

static uint64_t collect_lobby(const ServerMessage *page, GPtrArray *rows) {
    copy_rows(rows, (void *const *)page->lobby->tables, page->lobby->n_tables);
    return page->lobby->next;
}

static void describe_table(const void *row, guint index G_GNUC_UNUSED, char *cells[LIST_COLUMNS]) {
    const Parlor__Table *table = row;
    cells[0] = g_strdup(table->match);
    cells[1] = g_strdup(table->game);
    cells[2] = g_strdup(wording_phase(table->phase));
    g_autofree char *players = wording_players(table), *terms = wording_terms(table);
    bool tells_terms = table->phase == PARLOR__PHASE__WAITING && *terms;
    cells[3] = g_strconcat(players, tells_terms ? "; " : NULL, terms, NULL);
}

const ListKind lobby_list = {
    .answer = PARLOR__SERVER_MESSAGE__BODY_LOBBY,
    .json_key = "matches",
    .when_empty = "No public match is open or being played.",
    .headings = {"code", "game", "state", "players"},
    .request = request_lobby,
    .collect = collect_lobby,
    .describe = describe_table,
    .tournaments = &tournament_list,
};

static uint32_t request_history(Link *link, ListQuery query) {
    Parlor__GetHistory get = PARLOR__GET_HISTORY__INIT;
    get.name = (char *)query.subject;
    get.from = query.from;
    return link_request(link, &get.base);
}

static uint64_t collect_history(const ServerMessage *page, GPtrArray *rows) {
    copy_rows(rows, (void *const *)page->history->matches, page->history->n_matches);
    return page->history->next;
}

static void describe_past(const void *row, guint index G_GNUC_UNUSED, char *cells[LIST_COLUMNS]) {
    const Parlor__PastMatch *past = row;
    cells[0] = g_strdup(past->match);
    cells[1] = g_strdup(past->game);
    cells[2] = wording_date(past->ended);
    cells[3] = wording_past_result(past);
}

const ListKind history_list = {
    .answer = PARLOR__SERVER_MESSAGE__BODY_HISTORY,
    .json_key = "matches",
    .when_empty = "No finished matches yet.",
    .headings = {"code", "game", "ended", "result"},
    .request = request_history,
    .collect = collect_history,
    .describe = describe_past,
    .tournaments = &past_tournament_list,
};

static uint32_t request_ratings(Link *link, ListQuery query) {
    Parlor__GetRatings get = PARLOR__GET_RATINGS__INIT;
    get.game = (char *)query.subject;
    get.from = (uint32_t)query.from;
    return link_request(link, &get.base);
}

static uint64_t collect_ratings(const ServerMessage *page, GPtrArray *rows) {
    copy_rows(rows, (void *const *)page->ratings->ratings, page->ratings->n_ratings);
    return page->ratings->next;
}

static void describe_rating(const void *row, guint index, char *cells[LIST_COLUMNS]) {
    const Parlor__Rating *rating = row;
    cells[0] = g_strdup_printf("%u", index + 1);
    cells[1] = g_strdup_printf("%s%s", rating->name, rating->bot ? " (bot)" : "");
    cells[2] = g_strdup_printf("%.0f", rating->rating);
    cells[3] = g_strdup_printf("%u", rating->matches);
}

const ListKind ratings_list = {
    .answer = PARLOR__SERVER_MESSAGE__BODY_RATINGS,
    .json_key = "ratings",
    .when_empty = "No ratings yet. Public matches of registered players are rated.",
    .headings = {"rank", "name", "rating", "matches"},
    .request = request_ratings,
    .collect = collect_ratings,
    .describe = describe_rating,
};

static uint32_t request_tournaments(Link *link, ListQuery query G_GNUC_UNUSED) {
    return link_request(link, &((Parlor__GetTournaments)PARLOR__GET_TOURNAMENTS__INIT).base);
}

static uint32_t request_past_tournaments(Link *link, ListQuery query) {
    Parlor__GetTournaments get = PARLOR__GET_TOURNAMENTS__INIT;
    get.past = true;
    get.name = (char *)query.subject;
    return link_request(link, &get.base);
}

static uint64_t collect_tournaments(const ServerMessage *page, GPtrArray *rows) {
    copy_rows(rows, (void *const *)page->tournaments->tournaments,
              page->tournaments->n_tournaments);
    return 0;
}

static void describe_tournament(const void *row, guint index G_GNUC_UNUSED,
                                char *cells[LIST_COLUMNS]) {
    const Parlor__Tournament *tournament = row;
    cells[0] = g_strdup(tournament->tournament);
    cells[1] = tournament->ended ? wording_date(tournament->ended)
                                 : g_strdup_printf("%u entered", tournament->entrants);
    cells[2] = g_strdup(tournament->heading);
    cells[3] = g_strdup(tournament->title);
}

const ListKind tournament_list = {
    .answer = PARLOR__SERVER_MESSAGE__BODY_TOURNAMENTS,
    .json_key = "tournaments",
    .when_empty = "No tournament is on.",
    .headings = {"code", "", "state", "tournament"},
    .request = request_tournaments,
    .collect = collect_tournaments,
    .describe = describe_tournament,
};

const ListKind past_tournament_list = {
    .answer = PARLOR__SERVER_MESSAGE__BODY_TOURNAMENTS,
    .json_key = "tournaments",
    .when_empty = "No finished tournaments yet.",
    .headings = {"code", "ended", "result", "tournament"},
    .request = request_past_tournaments,
    .collect = collect_tournaments,
    .describe = describe_tournament,
};
