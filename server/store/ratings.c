#include "server/store/ratings.h"

#include <math.h>

#include "common/base/text.h"
#include "server/core/server_limits.h"

// Elo: a match moves a rating by at most the stake, shared among a seat's rivals.
enum {
    FIRST_RATING = 1500,
    STAKE = 32,
    POINTS_FOR_TENFOLD_ODDS = 400
};

static bool read_rating(Store *store, const char *game, const char *name, double *rating,
                        GError **error) {
    g_autofree char *key = text_name_key(name);
    g_autoptr(Query) query = store_query(
        store, "SELECT coalesce(max(rating), ?) FROM ratings WHERE game = ? AND key = ?", "dtt",
        (double)FIRST_RATING, game, key);
    if (!store_next_row(store, query, error))
        return false;
    *rating = sqlite3_column_double(query, 0);
    return true;
}

static double rating_change(const Parlor__Record *record, const double *ratings, size_t seat) {
    double surprise = 0;
    uint32_t rank = record->outcomes[seat]->rank;
    for (size_t rival = 0; rival < record->n_outcomes; rival++) {
        uint32_t rival_rank = record->outcomes[rival]->rank;
        double result = rank < rival_rank ? 1 : rank == rival_rank ? 0.5 : 0;
        surprise +=
            result - 1 / (1 + pow(10, (ratings[rival] - ratings[seat]) / POINTS_FOR_TENFOLD_ODDS));
    }
    return STAKE * surprise / (double)(record->n_outcomes - 1);
}

bool ratings_update(Store *store, const Parlor__Record *record, GError **error) {
    double ratings[MAX_SEATS] = {0};
    for (size_t seat = 0; seat < record->n_outcomes; seat++)
        if (!read_rating(store, record->game, record->outcomes[seat]->name, &ratings[seat], error))
            return false;
    for (size_t seat = 0; seat < record->n_outcomes; seat++) {
        g_autofree char *key = text_name_key(record->outcomes[seat]->name);
        Query *query = store_query(store,
                                   "INSERT INTO ratings VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT"
                                   " DO UPDATE SET rating = ?3, matches = matches + 1, bot = ?4",
                                   "ttdi", record->game, key,
                                   ratings[seat] + rating_change(record, ratings, seat),
                                   (int64_t)record->outcomes[seat]->bot);
        if (!store_run(store, query, error))
            return false;
    }
    return true;
}

bool ratings_read_page(Store *store, uint32_t from, Scratch *scratch, Parlor__Ratings *ratings,
                       GError **error) {
    g_autoptr(Query) query =
        store_query(store,
                    "SELECT name, rating, matches, bot FROM ratings JOIN accounts USING (key)"
                    " WHERE game = ? ORDER BY rating DESC, key LIMIT -1 OFFSET ?",
                    "ti", ratings->game, (int64_t)from);
    ratings->ratings = SCRATCH_ARRAY(scratch, Parlor__Rating *, RATINGS_PAGE_PLAYERS);
    while (store_next_row(store, query, error)) {
        if (ratings->n_ratings == RATINGS_PAGE_PLAYERS) {
            ratings->next = from + RATINGS_PAGE_PLAYERS;
            break;
        }
        Parlor__Rating *row = SCRATCH_ARRAY(scratch, Parlor__Rating, 1);
        parlor__rating__init(ratings->ratings[ratings->n_ratings++] = row);
        row->name = scratch_copy_text(scratch, (const char *)sqlite3_column_text(query, 0));
        row->rating = sqlite3_column_double(query, 1);
        row->matches = (uint32_t)sqlite3_column_int64(query, 2);
        row->bot = sqlite3_column_int(query, 3);
    }
    return !*error;
}
