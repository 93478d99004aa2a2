#include "client/screen/table/replay.h"

#include "client/core/playback.h"
#include "client/screen/table/review_panel.h"
#include "client/screen/table/scene.h"
#include "common/base/clock.h"
#include "common/session/record_fetch.h"

enum {
    PACED_STEP_MS = 200,
    STEP_MS = 600,
    SLOWEST = -2, // speeds are powers of two
    FASTEST = 8,
    REVIEW_COLUMNS = 26,
    REVIEW_ROWS = 16,
    FRAME_GAP_MS = 40,
    MOST_STEPS_SEEN = 2000, // in one jump; a longer one skips evenly
};

typedef struct {
    Page page;
    char *code; // until the record has come
    RecordFetch *fetch;
    Record *record;
    Playback *playback;
    Scene *scene;
    struct event *timer;
    int speed;
    ReviewPanel *review;    // NULL while it is closed
    size_t views_played_on; // by the champion; 0 while the real match is shown
} ReplayPage;

static void go_to(ReplayPage *replay, int64_t wanted) {
    Playback *playback = replay->playback;
    Scene *scene = replay->scene;
    uint32_t goal = (uint32_t)CLAMP(wanted, 0, playback->steps);
    replay->views_played_on = 0;
    if (goal + 1 < scene->steps_seen)
        scene_forget(scene);
    uint32_t stride = goal / MOST_STEPS_SEEN + 1;
    for (uint32_t step = scene->steps_seen; scene->drawing->see && step < goal; step += stride) {
        playback_seek(playback, step);
        scene_see(scene, match_model_state(playback->match, SPECTATOR));
    }
    playback_seek(playback, goal);
    scene_see(scene, match_model_state(playback->match, SPECTATOR));
}

static bool is_playing(const ReplayPage *replay) {
    return evtimer_pending(replay->timer, NULL);
}

static double step_ms(const ReplayPage *replay) {
    bool has_ticks = replay->playback->match->game->pacing;
    return (has_ticks ? PACED_STEP_MS : STEP_MS) * 4.0 / (1 << (replay->speed - SLOWEST));
}

static int steps_per_frame(const ReplayPage *replay) {
    return 1 + (int)(FRAME_GAP_MS / step_ms(replay));
}

static void keep_playing(ReplayPage *replay) {
    if (replay->playback->step < replay->playback->steps)
        clock_arm(replay->timer, (int64_t)(step_ms(replay) * steps_per_frame(replay)));
}

static void let_champion_move(ReplayPage *replay) {
    g_autoptr(Scratch) scratch = scratch_new();
    const ProtobufCMessage *view = review_panel_played_on(
        replay->review, replay->playback->match->game, replay->views_played_on, scratch);
    if (!view)
        return;
    playback_show_view(replay->playback, view);
    replay->views_played_on++;
    clock_arm(replay->timer, (int64_t)step_ms(replay));
}

static void on_timer(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *context) {
    ReplayPage *replay = context;
    if (replay->views_played_on) {
        let_champion_move(replay);
        return;
    }
    go_to(replay, (int64_t)replay->playback->step + steps_per_frame(replay));
    keep_playing(replay);
}

static void start(ReplayPage *replay) {
    GError *error = NULL;
    replay->playback = playback_new(replay->record, &error);
    if (!replay->playback) {
        page_fail(&replay->page, error);
        return;
    }
    replay->scene = scene_new(replay->playback->match);
    const char *typed_name = replay->page.app->name;
    replay->scene->seat =
        playback_own_seat(replay->record, typed_name ? typed_name : options_name());
    go_to(replay, 0);
    keep_playing(replay);
}

static void draw_progress(const ReplayPage *replay, Area row) {
    const Playback *playback = replay->playback;
    if (replay->views_played_on) {
        draw(row, 0, 0, HINTED,
             "The champion plays on from step %u. Any arrow returns to the match.", playback->step);
        return;
    }
    int x = draw(row, 0, 0, ACCENT, "%-7s %gx ", is_playing(replay) ? "Playing" : "Paused",
                 (1 << (replay->speed - SLOWEST)) / 4.0);
    int end = draw_right(row, 0, PLAIN, " step %u of %u", playback->step, playback->steps);
    draw_meter(area_part(row, x, 0, end - x, 1), INK_CYAN,
               playback->steps ? (double)playback->step / playback->steps : 1);
}

// Below the players, or over them where there is too little room.
static void draw_review(const ReplayPage *replay, Area whole, Area board) {
    int left = MIN(board.width, whole.width - REVIEW_COLUMNS),
        top = replay->playback->match->seats + 2;
    if (board.height - top < REVIEW_ROWS)
        top = 0;
    review_panel_draw(replay->review, area_part(whole, left, top, whole.width, board.height - top),
                      replay->playback->step);
}

static void draw_replay(Page *page, Area area) {
    ReplayPage *replay = (ReplayPage *)page;
    if (replay->scene) {
        app_title(page->app, "%s  replay %s", replay->playback->match->game->title,
                  replay->record->match);
        bar_add(' ', "Space", is_playing(replay) ? "pause" : "play");
        bar_add(PRESS_RIGHT, LEFT_RIGHT_KEYS, "step");
        bar_add('r', "r", replay->review ? "close" : "review");
        g_hash_table_remove_all(replay->scene->lost_cells);
        if (!replay->review) {
            bar_add('+', "+ -", "speed");
            bar_add(PRESS_HOME, "Home End", "jump");
        } else if (!replay->views_played_on) {
            review_panel_shade(replay->review, replay->playback->step, replay->scene);
        }
        Area board = scene_draw(replay->scene, area, NULL);
        if (replay->review)
            draw_review(replay, area, board);
        draw_progress(replay, area_part(area, 1, area.height - 1, area.width - 2, 1));
        bar_add('?', "?", "help");
    } else {
        draw_centred(area, area.height / 2, DIM, "Fetching the replay...");
    }
    bar_add('q', "q", "leave");
}

// Where a key leads, or a negative number for one that leads nowhere.
static int64_t target_of(const Playback *playback, Key key) {
    int64_t step = playback->step, leap = MAX(playback->steps / 10, 1);
    switch (key) {
    case PRESS_LEFT:
        return MAX(step - 1, 0);
    case PRESS_RIGHT:
        return step + 1;
    case PRESS_PAGE_UP:
        return MAX(step - leap, 0);
    case PRESS_PAGE_DOWN:
        return step + leap;
    case PRESS_HOME:
        return 0;
    case PRESS_END:
        return playback->steps;
    default:
        return -1;
    }
}

static void set_review(ReplayPage *replay, bool is_open) {
    if (replay->views_played_on) {
        event_del(replay->timer);
        go_to(replay, replay->playback->step);
    }
    review_panel_free(replay->review);
    replay->review =
        is_open ? review_panel_new(replay->page.app->loop, replay->record, replay->scene->seat)
                : NULL;
}

static void take_review_key(ReplayPage *replay, Key key) {
    if (key != 'c')
        review_panel_turn(replay->review, key == 'n' ? 1 : -1);
    int64_t step = review_panel_step(replay->review);
    event_del(replay->timer);
    go_to(replay, step >= 0 ? step : replay->playback->step);
    if (key == 'c')
        let_champion_move(replay);
}

static bool replay_key(Page *page, Key key) {
    ReplayPage *replay = (ReplayPage *)page;
    if (!replay->scene)
        return false;
    const Playback *playback = replay->playback;
    int seats = playback->match->seats;
    if (target_of(playback, key) >= 0) {
        event_del(replay->timer);
        go_to(replay, target_of(playback, key));
    } else if (key == ' ' && is_playing(replay)) {
        event_del(replay->timer);
    } else if (key == ' ') {
        go_to(replay, playback->step == playback->steps ? 0 : playback->step);
        keep_playing(replay);
    } else if (key == '+' || key == '=' || key == '-') {
        replay->speed = CLAMP(replay->speed + (key == '-' ? -1 : 1), SLOWEST, FASTEST);
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        replay->scene->seat = (replay->scene->seat + (key == PRESS_UP ? seats - 1 : 1)) % seats;
        set_review(replay, replay->review != NULL);
    } else if (key == 'r') {
        set_review(replay, !replay->review);
    } else if (replay->review && (key == 'n' || key == 'b' || key == 'c')) {
        take_review_key(replay, key);
    } else {
        return scene_key(replay->scene, key);
    }
    return true;
}

static char *replay_help(const Page *page) {
    static const char keys[] = "Space\tplay or pause\n"
                               "left, right\ta step back or on\n"
                               "PgUp, PgDn\ta tenth of the match back or on\n"
                               "Home, End\tthe start, the end\n"
                               "+ -\tfaster, slower\n"
                               "up, down\tfollow another player\n"
                               "r\topen or close that player's review\n"
                               "n, b\tin a review: the next note, the one before\n"
                               "c\tlet the champion play on from a fatal move\n"
                               "Tab\thide or show the result\n"
                               "q\tleave\n";
    const Scene *scene = ((const ReplayPage *)page)->scene;
    return scene ? scene_help(scene, keys) : g_strdup(keys);
}

static void on_connected(Page *page, bool again G_GNUC_UNUSED) {
    ReplayPage *replay = (ReplayPage *)page;
    g_clear_pointer(&replay->fetch, record_fetch_free);
    if (!replay->record)
        replay->fetch = record_fetch_start(page->app->link, replay->code);
}

static void on_message(Page *page, const ServerMessage *message) {
    ReplayPage *replay = (ReplayPage *)page;
    GError *error = NULL;
    if (!replay->fetch || !record_fetch_take(replay->fetch, message, &replay->record, &error))
        return;
    g_clear_pointer(&replay->fetch, record_fetch_free);
    if (error)
        page_fail(page, error);
    else
        start(replay);
}

static void free_replay(Page *page) {
    ReplayPage *replay = (ReplayPage *)page;
    event_free(replay->timer);
    review_panel_free(replay->review);
    scene_free(replay->scene);
    playback_free(replay->playback);
    g_clear_pointer(&replay->fetch, record_fetch_free);
    g_clear_pointer(&replay->record, record_free);
    g_free(replay->code);
}

static ReplayPage *open_page(App *app) {
    static const PageKind kind = {.draw = draw_replay,
                                  .key = replay_key,
                                  .message = on_message,
                                  .connected = on_connected,
                                  .help = replay_help,
                                  .free = free_replay};
    ReplayPage *replay = APP_OPEN(app, ReplayPage, &kind);
    replay->timer = evtimer_new(app->loop, on_timer, replay);
    return replay;
}

void replay_open_record(App *app, Record *record) {
    ReplayPage *replay = open_page(app);
    replay->record = record;
    start(replay);
}

void replay_open_match(App *app, const char *code) {
    ReplayPage *replay = open_page(app);
    replay->code = g_strdup(code);
    if (app_is_connected(app))
        on_connected(&replay->page, false);
}
