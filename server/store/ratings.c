#include "server/store/ratings.h"

#include <math.h>

#include "common/base/text.h"
#include "server/core/server_limits.h"

// Elo: a match moves a rating by at most the stake, shared among a seat's rivals.
enum {
    FIRST_RATING = 1500,
    STAKE = 32,
    POINTS_FOR_TENFOLD_ODDS = 400,
    MEETING_HALF_LIFE_SECONDS = 30 * 24 * 60 * 60,
};

// Each earlier meeting of two rivals shrinks their stake by this factor, whoever won it. Shrinking
// only the wins would, in a long series, sink the stronger of the two.
static const double repeat_factor = 0.75;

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

// Earlier meetings fade with time, so that old rivals can move each other's ratings again.
static bool read_meetings(Store *store, const Parlor__Record *record, const char *one,
                          const char *other, double *count, GError **error) {
    g_autoptr(Query) query =
        store_query(store,
                    "SELECT total(count), total(at) FROM meetings"
                    " WHERE one = min(?1, ?2) AND other = max(?1, ?2) AND game = ?3",
                    "ttt", one, other, record->game);
    if (!store_next_row(store, query, error))
        return false;
    double age = MAX((double)record->ended - sqlite3_column_double(query, 1), 0);
    *count = sqlite3_column_double(query, 0) * exp2(-age / MEETING_HALF_LIFE_SECONDS);
    return true;
}

// Counts this meeting of two seats, and gives its share of the usual stake.
static bool count_meeting(Store *store, const Parlor__Record *record, size_t seat, size_t rival,
                          double *weight, GError **error) {
    g_autofree char *one = text_name_key(record->outcomes[seat]->name);
    g_autofree char *other = text_name_key(record->outcomes[rival]->name);
    double earlier = 0;
    if (!read_meetings(store, record, one, other, &earlier, error))
        return false;
    *weight = pow(repeat_factor, earlier);
    Query *query =
        store_query(store, "REPLACE INTO meetings VALUES (min(?1, ?2), max(?1, ?2), ?3, ?4, ?5)",
                    "tttdi", one, other, record->game, earlier + 1, (int64_t)record->ended);
    return store_run(store, query, error);
}

// Until write_rating, a seat's `rating` is that from before the match.
static bool rate_pair(Store *store, Parlor__SavedMatch *match, const SeatSet *rated_against,
                      size_t seat, size_t rival, GError **error) {
    Parlor__SavedSeat *one = match->seats[seat], *other = match->seats[rival];
    uint32_t rank = match->record->outcomes[seat]->rank,
             rival_rank = match->record->outcomes[rival]->rank;
    double result = rank < rival_rank ? 1 : rank == rival_rank ? 0.5 : 0, weight = 0;
    bool counts = rated_against[seat] & SEAT_BIT(rival);
    bool counts_for_rival = rated_against[rival] & SEAT_BIT(seat);
    if (!counts && !counts_for_rival)
        return true;
    if (!count_meeting(store, match->record, seat, rival, &weight, error))
        return false;
    double expected = 1 / (1 + pow(10, (other->rating - one->rating) / POINTS_FOR_TENFOLD_ODDS));
    double change = weight * STAKE * (result - expected) / (double)(match->n_seats - 1);
    one->rating_change += counts ? change : 0;
    other->rating_change -= counts_for_rival ? change : 0;
    return true;
}

static bool write_rating(Store *store, const Parlor__SavedMatch *match, size_t seat,
                         GError **error) {
    const Parlor__Outcome *outcome = match->record->outcomes[seat];
    g_autofree char *key = text_name_key(outcome->name);
    match->seats[seat]->rating += match->seats[seat]->rating_change;
    Query *query = store_query(store,
                               "INSERT INTO ratings VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT"
                               " DO UPDATE SET rating = ?3, matches = matches + 1, bot = ?4",
                               "ttdi", match->record->game, key, match->seats[seat]->rating,
                               (int64_t)outcome->bot);
    return store_run(store, query, error);
}

bool ratings_update(Store *store, Parlor__SavedMatch *match, const SeatSet *rated_against,
                    GError **error) {
    const Parlor__Record *record = match->record;
    for (size_t seat = 0; seat < match->n_seats; seat++) {
        match->seats[seat]->rating_change = 0;
        if (!read_rating(store, record->game, record->outcomes[seat]->name,
                         &match->seats[seat]->rating, error))
            return false;
    }
    for (size_t seat = 0; seat < match->n_seats; seat++)
        for (size_t rival = seat + 1; rival < match->n_seats; rival++)
            if (!rate_pair(store, match, rated_against, seat, rival, error))
                return false;
    for (size_t seat = 0; seat < match->n_seats; seat++)
        if (match->seats[seat]->rated && !write_rating(store, match, seat, error))
            return false;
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
