#include "bot/arena/league/api/review_routes.h"

#include "bot/arena/league/api/access.h"
#include "bot/arena/league/api/reply.h"
#include "common/review/review_answer.h"

typedef struct {
    char *id; // random, so that a page from before a restart gets no other game's review
    GBytes *record;
    int seat;
} ShownGame;

typedef struct {
    ShownGame games[MAX_REVIEWABLE_GAMES];
    int next;
    TokenBucket turns;
} Viewer;

struct Reviews {
    ReviewQueue *queue;
    GHashTable *viewers;
};

static void shown_game_clear(ShownGame *game) {
    g_free(game->id);
    g_bytes_unref(game->record);
}

static void viewer_free(void *pointer) {
    Viewer *viewer = pointer;
    for (int index = 0; index < MAX_REVIEWABLE_GAMES; index++)
        shown_game_clear(&viewer->games[index]);
    g_free(viewer);
}

Reviews *reviews_new(struct event_base *loop) {
    Reviews *reviews = g_new(Reviews, 1);
    *reviews =
        (Reviews){review_queue_new(loop), g_hash_table_new_full(NULL, NULL, NULL, viewer_free)};
    return reviews;
}

void reviews_free(Reviews *reviews) {
    review_queue_free(reviews->queue);
    g_hash_table_unref(reviews->viewers);
    g_free(reviews);
}

void reviews_offer(Reviews *reviews, int64_t viewer, json_t *game, const Record *record) {
    Viewer *own = g_hash_table_lookup(reviews->viewers, GSIZE_TO_POINTER(viewer));
    if (!own)
        g_hash_table_insert(reviews->viewers, GSIZE_TO_POINTER(viewer), own = g_new0(Viewer, 1));
    ShownGame *shown = &own->games[own->next];
    own->next = (own->next + 1) % MAX_REVIEWABLE_GAMES;
    shown_game_clear(shown);
    *shown = (ShownGame){g_uuid_string_random(), record_pack(record),
                         (int)json_integer_at(game, "seat")};
    json_object_set_new(
        game, "review",
        viewer < 0 ? json_sprintf("review?id=%s&student=%" G_GINT64_FORMAT, shown->id, -viewer)
                   : json_sprintf("review?id=%s", shown->id));
}

void reviews_forget(Reviews *reviews, int64_t member) {
    g_hash_table_remove(reviews->viewers, GSIZE_TO_POINTER(member));
    g_hash_table_remove(reviews->viewers, GSIZE_TO_POINTER(-member));
}

static const ShownGame *find_game(const Viewer *viewer, const char *id, GError **error) {
    for (int index = 0; viewer && id && index < MAX_REVIEWABLE_GAMES; index++)
        if (g_strcmp0(viewer->games[index].id, id) == 0)
            return &viewer->games[index];
    refusal_set(error, REFUSAL_NOT_FOUND, "Open or try this game again, and then review it.");
    return NULL;
}

void review_routes_review(const Call *call) {
    const Api *api = api_of(call);
    Viewer *viewer =
        g_hash_table_lookup(api->reviews->viewers, GSIZE_TO_POINTER(access_viewer(call)));
    g_autofree char *id = request_parameter(call->request, "id");
    GError *error = NULL;
    const ShownGame *game = find_game(viewer, id, &error);
    g_autoptr(Record) record =
        game && access_take_turn(&viewer->turns, api->base->limits->tries_per_minute, "reviews",
                                 &error)
            ? record_unpack(g_bytes_get_data(game->record, NULL), g_bytes_get_size(game->record),
                            &error)
            : NULL;
    if (record)
        review_answer(api->reviews->queue, record, game->seat, call->request);
    else
        reply_refuse(call->request, error);
}
