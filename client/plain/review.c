// `parlor review`.
#include <stdio.h>

#include "client/core/playback.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "common/base/error.h"
#include "common/base/loop.h"
#include "common/base/message_json.h"
#include "common/review/review_queue.h"

typedef struct {
    char *json, *why_not;
} Answer;

static void on_review(void *context, const char *json, const char *why_not) {
    *(Answer *)context = (Answer){g_strdup(json), g_strdup(why_not)};
}

static char *ask_for_review(const Record *record, int seat, GError **error) {
    g_autoptr(EventLoop) loop = event_base_new();
    g_autoptr(ReviewQueue) queue = review_queue_new(loop);
    Answer answer = {0};
    if (!review_queue_add(queue, record, seat, on_review, &answer, error))
        return NULL;
    event_base_dispatch(loop);
    if (!answer.json)
        error_failure(error, "%s", answer.why_not);
    g_free(answer.why_not);
    return answer.json;
}

static char *list_seats(const Replay *replay) {
    GString *list = g_string_new("");
    for (int seat = 0; replay_names(replay)[seat]; seat++)
        g_string_append_printf(list, "%s%d %s", seat ? ", " : "", seat, replay_names(replay)[seat]);
    return g_string_free(list, false);
}

static void print_review(const json_t *review, const char *name) {
    say("Review of %s for %s:", json_string_value(json_object_get(review, "game")), name);
    const json_t *summary = json_object_get(review, "summary");
    for (size_t i = 0; i < json_array_size(summary); i++)
        say("%s", json_string_value(json_array_get(summary, i)));
    const json_t *moments = json_object_get(review, "moments");
    for (size_t i = 0; i < json_array_size(moments); i++)
        say("%zu. %s", i + 1,
            json_string_value(json_object_get(json_array_get(moments, i), "text")));
}

bool plain_review(const Record *record, int seat, bool json, GError **error) {
    g_autoptr(Replay) replay = replay_new(record, error);
    if (!replay)
        return false;
    g_autofree char *seats = list_seats(replay);
    if (seat >= (int)record->n_outcomes)
        return error_usage(error, "This match has no seat %d. Its seats are: %s.", seat, seats);
    bool is_guessed = seat == SPECTATOR;
    if (is_guessed)
        seat = playback_own_seat(record, options_name());
    g_autofree char *text = ask_for_review(record, seat, error);
    if (!text)
        return false;
    g_autoptr(json_t) review = json_loads(text, 0, NULL);
    if (json)
        puts(text);
    else
        print_review(review, replay_names(replay)[seat]);
    if (!json && is_guessed && record->n_outcomes > 1)
        say("--seat N reviews another player: %s.", seats);
    return output_flush(error);
}
