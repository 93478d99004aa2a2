#include "bot/strategies/review/review.h"

#include "common/base/error.h"
#include "game_list.h"

#define DECLARE_REVIEWER(name) Reviewer name##_review;
EACH_GAME_WITH_REVIEW(DECLARE_REVIEWER)

static Reviewer *reviewer_of(const Game *game) {
#define FIND_REVIEWER(id)                                                                          \
    if (g_str_equal(game->name, #id))                                                              \
        return id##_review;
    EACH_GAME_WITH_REVIEW(FIND_REVIEWER)
    return NULL;
}

static int costlier_first(const void *one, const void *other) {
    const json_t *a = *(json_t *const *)one, *b = *(json_t *const *)other;
    int fatal =
        json_is_true(json_object_get(b, "fatal")) - json_is_true(json_object_get(a, "fatal"));
    double more =
        json_real_value(json_object_get(b, "cost")) - json_real_value(json_object_get(a, "cost"));
    return fatal ? fatal : (more > 0) - (more < 0);
}

// The sort is stable, so equal moments stay in the order of the match.
static void sort_moments(json_t *review) {
    json_t *moments = json_object_get(review, "moments"), *sorted = json_array();
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(moments); i++)
        g_ptr_array_add(list, json_array_get(moments, i));
    g_ptr_array_sort(list, costlier_first);
    for (guint i = 0; i < list->len; i++)
        json_array_append(sorted, list->pdata[i]);
    json_object_set_new(review, "moments", sorted);
}

json_t *review_make(const Record *record, int seat, ReviewDetail detail, GError **error) {
    g_autoptr(Replay) replay = record_verify(record, error) ? replay_new(record, error) : NULL;
    if (!replay)
        return NULL;
    const Game *game = play_game(replay_play(replay));
    Reviewer *reviewer = reviewer_of(game);
    if (!reviewer) {
        error_failure(error, "Matches of %s cannot be reviewed: the game has no reviewer.",
                      game->name);
        return NULL;
    }
    if (seat < 0 || (size_t)seat >= record->n_outcomes) {
        error_usage(error, "This match has no seat %d. Seats count from 0, and the last is %zu.",
                    seat, record->n_outcomes - 1);
        return NULL;
    }
    Review review = {record, replay, seat, detail,
                     json_pack("{ss si ss s[] s[]}", "game", game->name, "seat", seat, "name",
                               replay_names(replay)[seat], "summary", "moments")};
    if (*record->outcomes[seat]->fault)
        review_add_summary(&review, "You did not finish the game (%s).",
                           record->outcomes[seat]->fault);
    reviewer(&review);
    sort_moments(review.json);
    return review.json;
}
