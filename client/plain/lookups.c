// The commands that print one of the server's paged lists.
#include <stdio.h>

#include "client/limits.h"
#include "client/plain/output.h"
#include "client/plain/plain.h"
#include "client/plain/session.h"
#include "client/wording.h"
#include "common/message_json.h"

typedef struct {
    Parlor__ServerMessage__BodyCase answer;
    const char *json_key;
    const char *when_empty;
    uint32_t (*request)(Link *link, const char *subject, uint64_t from);
    // Copies a page's rows and returns its `next`.
    uint64_t (*collect)(const ServerMessage *page, GPtrArray *rows);
    void (*print)(const GPtrArray *rows);
} Lookup;

static void copy_rows(GPtrArray *rows, void *const *page, size_t count) {
    for (size_t index = 0; index < count; index++)
        g_ptr_array_add(rows, message_copy(page[index]));
}

static void print_json(const char *key, const GPtrArray *rows) {
    g_autoptr(GString) json = g_string_new("");
    for (guint index = 0; index < rows->len; index++) {
        g_string_append(json, index ? "," : "");
        message_json_append(rows->pdata[index], json);
    }
    say("{\"%s\":[%s]}", key, json->str);
}

static bool look_up(const Lookup *lookup, SessionRole role, const char *subject, bool json,
                    GError **error) {
    g_autoptr(Session) session = session_open(destination_from_options(error), role, error);
    if (!session)
        return false;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(message_free);
    uint64_t from = 0;
    for (int pages = 0; pages < MAX_LISTED_PAGES && (from || !pages); pages++) {
        uint32_t request = lookup->request(session_link(session), subject, from);
        g_autoptr(ServerMessage) page = session_answer(session, request, lookup->answer, error);
        if (!page)
            return false;
        from = lookup->collect(page, rows);
    }
    if (json)
        print_json(lookup->json_key, rows);
    else if (rows->len)
        lookup->print(rows);
    else
        say("%s", lookup->when_empty);
    if (from)
        fprintf(stderr, "The list goes on; these are its first %u rows.\n", rows->len);
    return output_flush(error);
}

static uint32_t request_lobby(Link *link, const char *subject G_GNUC_UNUSED, uint64_t from) {
    Parlor__GetLobby get = PARLOR__GET_LOBBY__INIT;
    get.from = from;
    return link_request(link, &get.base);
}

static uint64_t collect_lobby(const ServerMessage *page, GPtrArray *rows) {
    copy_rows(rows, (void *const *)page->lobby->tables, page->lobby->n_tables);
    return page->lobby->next;
}

static void print_lobby(const GPtrArray *rows) {
    Columns *columns = columns_new("code", "game", "state", "players", NULL);
    for (guint index = 0; index < rows->len; index++) {
        const Parlor__Table *table = rows->pdata[index];
        g_autofree char *players = wording_players(table);
        columns_add(columns, "%s", table->match);
        columns_add(columns, "%s", table->game);
        columns_add(columns, "%s", wording_phase(table->phase));
        columns_add(columns, "%s", players);
    }
    columns_print_and_free(columns);
}

bool plain_list(bool json, GError **error) {
    static const Lookup lobby = {.answer = PARLOR__SERVER_MESSAGE__BODY_LOBBY,
                                 .json_key = "matches",
                                 .when_empty = "No public match is open or being played.",
                                 .request = request_lobby,
                                 .collect = collect_lobby,
                                 .print = print_lobby};
    return look_up(&lobby, SESSION_VISITOR, NULL, json, error);
}

static uint32_t request_history(Link *link, const char *name, uint64_t from) {
    Parlor__GetHistory get = PARLOR__GET_HISTORY__INIT;
    get.name = (char *)name;
    get.from = from;
    return link_request(link, &get.base);
}

static uint64_t collect_history(const ServerMessage *page, GPtrArray *rows) {
    copy_rows(rows, (void *const *)page->history->matches, page->history->n_matches);
    return page->history->next;
}

static void print_history(const GPtrArray *rows) {
    Columns *columns = columns_new("code", "game", "ended", "result", NULL);
    for (guint index = 0; index < rows->len; index++) {
        const Parlor__PastMatch *past = rows->pdata[index];
        g_autofree char *date = wording_date(past->ended);
        g_autofree char *scores = wording_scores(past->outcomes, past->n_outcomes);
        columns_add(columns, "%s", past->match);
        columns_add(columns, "%s", past->game);
        columns_add(columns, "%s", date);
        columns_add(columns, "%s", scores);
    }
    columns_print_and_free(columns);
}

bool plain_history(const char *name, bool json, GError **error) {
    static const Lookup history = {.answer = PARLOR__SERVER_MESSAGE__BODY_HISTORY,
                                   .json_key = "matches",
                                   .when_empty = "No finished matches yet.",
                                   .request = request_history,
                                   .collect = collect_history,
                                   .print = print_history};
    return look_up(&history, name ? SESSION_VISITOR : SESSION_PLAYER, name, json, error);
}

static uint32_t request_ratings(Link *link, const char *game, uint64_t from) {
    Parlor__GetRatings get = PARLOR__GET_RATINGS__INIT;
    get.game = (char *)game;
    get.from = (uint32_t)from;
    return link_request(link, &get.base);
}

static uint64_t collect_ratings(const ServerMessage *page, GPtrArray *rows) {
    copy_rows(rows, (void *const *)page->ratings->ratings, page->ratings->n_ratings);
    return page->ratings->next;
}

static void print_ratings(const GPtrArray *rows) {
    Columns *columns = columns_new("rank", "name", "rating", "matches", NULL);
    for (guint index = 0; index < rows->len; index++) {
        const Parlor__Rating *rating = rows->pdata[index];
        columns_add(columns, "%u", index + 1);
        columns_add(columns, "%s%s", rating->name, rating->bot ? " (bot)" : "");
        columns_add(columns, "%.0f", rating->rating);
        columns_add(columns, "%u", rating->matches);
    }
    columns_print_and_free(columns);
}

bool plain_ratings(const Game *game, bool json, GError **error) {
    static const Lookup ratings = {.answer = PARLOR__SERVER_MESSAGE__BODY_RATINGS,
                                   .json_key = "ratings",
                                   .when_empty = NO_RATINGS_YET,
                                   .request = request_ratings,
                                   .collect = collect_ratings,
                                   .print = print_ratings};
    return look_up(&ratings, SESSION_VISITOR, game->name, json, error);
}
