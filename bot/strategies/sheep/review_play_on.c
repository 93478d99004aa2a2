// Lets the champion play on from a mistake. The other sheep repeat the moves that they really made.
#include "bot/strategies/registry.h"
#include "bot/strategies/sheep/review_parts.h"
#include "bot/strategies/sheep/strategies.h"
#include "common/games/sheep/rules.h"

enum {
    PLAYED_ON_TICKS = 30,
    BRIEFLY_PLAYED_ON_TICKS = 8,
    MAX_PLAYED_ON_BYTES = 1024 * 1024, // of views, before they are shortened
};

// The view as JSON, without the members that are as in `whole`, which is brought up to date.
static json_t *changed_members(const GString *text, json_t *whole) {
    json_t *view = json_loads(text->str, 0, NULL), *value;
    const char *key;
    void *rest;
    json_object_foreach_safe(view, rest, key, value) {
        if (json_equal(value, json_object_get(whole, key)))
            json_object_del(view, key);
        else
            json_object_set(whole, key, value);
    }
    return view;
}

static Move champion_move(StrategyRun *champion, const Play *play, int seat, Scratch *scratch) {
    Question question = {.game = &sheep_game,
                         .seat = seat,
                         .turn = play_turn(play, seat),
                         .view = play_view(play, seat, scratch)};
    const char *why;
    return play_read_move(play, seat, strategy_run_choose(champion, &question), &why);
}

static Play *copy_of_replay(const Review *review) {
    const Play *real = replay_play(review->replay);
    Seed seed;
    memcpy(seed.bytes, review->record->seed.data, SEED_BYTES);
    Play *play = play_new(replay_settings(review->replay), play_seats(real), &seed);
    play_follow(play, play_events(real)->data, play_events(real)->len, play_step(real));
    return play;
}

json_t *sheep_review_play_on(Review *review, uint32_t step, MoveSet safe) {
    replay_seek(review->replay, step, NULL);
    g_autoptr(Play) play = copy_of_replay(review);
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(json_t) whole = json_object();
    StrategyRun champion = {.choice = {&sheep_champion}};
    json_t *views = json_array();
    size_t ticks = review->detail == REVIEW_FULL ? PLAYED_ON_TICKS : BRIEFLY_PLAYED_ON_TICKS;
    for (size_t tick = 0, bytes = 0;; tick++) {
        scratch_reset(scratch);
        message_json_append(play_view(play, review->seat, scratch), g_string_truncate(text, 0));
        json_array_append_new(views, changed_members(text, whole));
        bytes += text->len;
        SeatSet waiting = play_waiting(play);
        if (tick == ticks || bytes > MAX_PLAYED_ON_BYTES || !(waiting & SEAT_BIT(review->seat)))
            break;
        Move own = champion_move(&champion, play, review->seat, scratch);
        // It must begin with a move that the review has called safe.
        if (tick == 0 && !(safe & MOVE_BIT(own)))
            own = take_move(&safe);
        FOR_EACH_SEAT (seat, waiting) {
            Move move = seat == review->seat ? own : review_coming_move(review, seat);
            play_move(play, seat, move == MOVE_NOT_YET ? SHEEP_STAY : move);
        }
        play_advance(play);
        replay_step(review->replay, NULL);
    }
    strategy_run_clear(&champion);
    return views;
}
