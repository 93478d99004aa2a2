#include "bot/strategies/review/reviewer.h"

Move review_coming_move(const Review *review, int seat) {
    const ProtobufCBinaryData *events = &review->record->events;
    const uint8_t *event = events->data + play_events(replay_play(review->replay))->len;
    for (; event < events->data + events->len && !play_event_ends_turn(event); event += EVENT_BYTES)
        if (play_event_is_move_by(event, seat))
            return event[1];
    return MOVE_NOT_YET;
}

const void *review_view(const Review *review, Scratch *scratch) {
    scratch_reset(scratch);
    return play_view(replay_play(review->replay), review->seat, scratch);
}

void review_add_summary(Review *review, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_object_get(review->json, "summary"),
                          json_vsprintf(format, arguments));
    va_end(arguments);
}

json_t *review_add_moment(Review *review, const Moment *moment, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *text = json_vsprintf(format, arguments);
    va_end(arguments);
    json_t *better = json_array();
    for (const char *const *move = moment->better; *move; move++)
        json_array_append_new(better, json_string(*move));
    json_t *json =
        json_pack("{sI ss so so sI ss sf sb}", "turn", (json_int_t)moment->turn, "played",
                  moment->played, "better", better, "text", text, "step", (json_int_t)moment->step,
                  "kind", moment->kind, "cost", moment->cost, "fatal", moment->is_fatal);
    json_array_append_new(json_object_get(review->json, "moments"), json);
    return json;
}
