#include "bot/arena/league/play/ladder.h"

#include <sodium.h>

#include "bot/arena/league/core/refusal.h"
#include "bot/arena/league/core/upload.h"
#include "bot/arena/league/play/ladder_result.h"
#include "bot/arena/league/play/rival_draw.h"
#include "bot/arena/league/store/versions.h"
#include "common/base/clock.h"

enum {
    LOADS_IN_ONE_PASS = 4,
    WORKERS_REST_MS = 30000,
    KEPT_BOTS_MS = 5 * 60 * 1000, // after the last game, as a rival may have to be compiled
    BASE_USE_MS = 200,            // so that urgency tells also among those who have used nothing
};
static const double LEAST_URGENCY = 0.05;

struct Ladder {
    const LeagueBase *base;
    void (*changed)(void *context);
    void *context;
    GPtrArray *field;
    GHashTable *by_key;
    Lane *lanes[LANE_COUNT];
    struct event *planning, *waking, *unloading;
    int loads_left; // in this pass
    int64_t workers_rest_until_ms;
};

typedef struct {
    Ladder *ladder;
    LaneKind lane;
    int64_t key, id; // the contender's when the game began
    LadderPlace place;
    int64_t started_ms;
} GameOut;

typedef struct {
    Contender *contender;
    int stage; // 0 for a check, 1 for a first figure, 2 for more deals
    double cost;
} Claim;

static void plan_soon(void *context) {
    clock_arm(((Ladder *)context)->planning, 0);
}

static void enter_draw(const Ladder *ladder, Contender *contender) {
    if (ladder->base->setup->seats > 1)
        rival_draw_enter(ladder->field, contender);
}

// Either may be gone, or have a new version whose speed this game says nothing of.
static void settle_account(const GameOut *out, Contender *contender, Contender *rival) {
    if (rival)
        rival->games_out_as_rival--;
    if (!contender)
        return;
    contender->games_out--;
    Speed speed = contender->speed;
    contender_charge(contender, rival && rival->id == out->place.rival_id ? rival : NULL,
                     clock_now_ms() - out->started_ms);
    if (contender->id != out->id)
        contender->speed = speed;
}

static void on_game_over(void *context, const Job *job, const JobResult *result,
                         const GError *error) {
    g_autofree GameOut *out = context;
    Ladder *ladder = out->ladder;
    Contender *contender = ladder_find(ladder, out->key);
    bool is_here = out->lane != LANE_OF_WORKERS;
    if (is_here)
        settle_account(out, contender, ladder_find(ladder, out->place.rival_key));
    if (!contender || contender->id != out->id)
        return;
    PlannedGame *plan = &contender->plans[out->place.game];
    *(is_here ? &plan->is_out_here : &plan->is_out_with_workers) = false;
    if (error && is_here)
        contender_rest(contender);
    else if (error)
        ladder->workers_rest_until_ms = clock_now_ms() + WORKERS_REST_MS;
    if (error)
        return;
    contender->failures = 0;
    if (contender->cannot_run)
        enter_draw(ladder, contender);
    g_clear_pointer(&contender->cannot_run, g_free);
    ladder_result_take(ladder->base, contender, &out->place, job, result);
    ladder->changed(ladder->context);
}

static void take_failure(Ladder *ladder, Contender *contender, LaneKind lane) {
    LoadedBot *loaded = g_steal_pointer(&contender->loaded[lane]);
    refusal_log_failure(loaded_bot_error(loaded));
    if (lane == LANE_OF_WORKERS)
        ladder->workers_rest_until_ms = clock_now_ms() + WORKERS_REST_MS;
    else
        contender_rest(contender);
    if (lane != LANE_OF_WORKERS && loaded_bot_cannot_run(loaded)) {
        g_free(contender->cannot_run);
        contender->cannot_run = g_strdup(loaded_bot_error(loaded)->message);
        rival_draw_leave(ladder->field, contender);
        if (contender->member)
            league_announce(ladder->base, contender->member->id, TOPIC_ME);
    }
    lane_unload(loaded);
    ladder->changed(ladder->context);
    plan_soon(ladder);
}

static LoadedBot *load(const Ladder *ladder, Contender *contender, Lane *lane) {
    if (!contender->member) {
        g_autofree char *argument = league_setup_bot_argument(contender->bot_to_beat);
        return lane_load_named(lane, argument);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) packed = versions_files(ladder->base->store, contender->id, &error);
    g_autoptr(GPtrArray) files = packed ? upload_from_packed(packed) : NULL;
    if (files)
        return lane_load_files(lane, files);
    refusal_log_failure(error);
    contender_rest(contender);
    return NULL;
}

// NULL if it is not there yet.
static const Bot *bot_in_lane(Ladder *ladder, Contender *contender, LaneKind lane) {
    if (contender->loaded[lane] && loaded_bot_error(contender->loaded[lane]))
        take_failure(ladder, contender, lane);
    else if (!contender->loaded[lane] && contender->resting_until_ms <= clock_now_ms() &&
             ladder->loads_left-- > 0)
        contender->loaded[lane] = load(ladder, contender, ladder->lanes[lane]);
    return contender->loaded[lane] ? loaded_bot(contender->loaded[lane]) : NULL;
}

static bool is_built_in(const Contender *contender) {
    return !contender || contender_is_built_in(contender);
}

// Games that are likely to be slow leave most places to the others.
static bool has_place_for(const Ladder *ladder, const Contender *contender, const Contender *rival,
                          LaneKind lane) {
    bool is_check = contender->verdict == NO_VERDICT;
    bool may_be_slow =
        contender->speed == SPEED_SLOW || (rival && rival->speed != SPEED_QUICK && !is_check);
    return lane_has_place(ladder->lanes[lane]) &&
           (lane != LANE_OF_PROGRAMS || !may_be_slow ||
            lane_slow_games(ladder->lanes[lane]) < ladder->base->jobs);
}

// Every contender has the same deals, so that luck parts them as little as it can.
static Job job_of(const Ladder *ladder, const Contender *contender, int game) {
    const LeagueSetup *setup = ladder->base->setup;
    int maps = (int)setup->open->maps->len;
    const ContestMap *map = contest_map(setup->open, game % maps);
    Job job = {.settings = map->settings,
               .seat_count = setup->seats,
               .names = {"first", "second"},
               .wants_record = contender->member,
               .wants_details = contender->member};
    Seed deal = seed_derive(&map->deals, "deal", (uint64_t)(game / maps));
    sodium_bin2hex(job.seed, sizeof job.seed, deal.bytes, SEED_BYTES);
    return job;
}

static bool start_game(Ladder *ladder, Contender *contender, bool for_workers) {
    const LeagueSetup *setup = ladder->base->setup;
    int game = contender_next_game(contender, setup, for_workers);
    if (game < 0)
        return false;
    Contender *rival = contender->plans[game].rival;
    LaneKind lane = for_workers                                    ? LANE_OF_WORKERS
                    : is_built_in(contender) && is_built_in(rival) ? LANE_OF_BUILT_INS
                                                                   : LANE_OF_PROGRAMS;
    if (!has_place_for(ladder, contender, rival, lane))
        return false;
    int seat = game / (int)setup->open->maps->len % setup->seats;
    Job job = job_of(ladder, contender, game);
    job.bots[seat] = bot_in_lane(ladder, contender, lane);
    if (rival)
        job.bots[1 - seat] = bot_in_lane(ladder, rival, lane);
    if (!job.bots[seat] || (rival && !job.bots[1 - seat]))
        return false;
    GameOut *out = g_new(GameOut, 1);
    *out = (GameOut){ladder,
                     lane,
                     contender->key,
                     contender->id,
                     {game, seat, rival ? rival->key : 0, rival ? rival->id : 0},
                     clock_now_ms()};
    if (!lane_play(ladder->lanes[lane], &job, on_game_over, out)) {
        g_free(out);
        return false;
    }
    PlannedGame *plan = &contender->plans[game];
    *(for_workers ? &plan->is_out_with_workers : &plan->is_out_here) = true;
    contender->games_out += !for_workers;
    if (rival)
        rival->games_out_as_rival += !for_workers;
    return true;
}

static int compare_claims(const void *first, const void *second) {
    const Claim *one = first, *other = second;
    if (one->stage != other->stage)
        return one->stage - other->stage;
    return (one->cost > other->cost) - (one->cost < other->cost);
}

// Once the close has begun, only checks are still played.
static GArray *list_claims(Ladder *ladder) {
    GArray *claims = g_array_new(false, false, sizeof(Claim));
    const LeagueBase *base = ladder->base;
    int64_t now_ms = clock_now_ms(), wake_ms = INT64_MAX;
    for (guint index = 0; base->facts->state != LEAGUE_CLOSED && index < ladder->field->len;
         index++) {
        Contender *contender = ladder->field->pdata[index];
        bool is_resting = contender->resting_until_ms > now_ms;
        wake_ms = is_resting ? MIN(wake_ms, contender->resting_until_ms) : wake_ms;
        if (contender->is_settled || is_resting)
            continue;
        int stage =
            contender->verdict == NO_VERDICT ? 0 : 1 + contender_has_figure(contender, base->setup);
        double use = contender_used_ms(contender, now_ms) + BASE_USE_MS;
        Claim claim = {contender, stage, use / (LEAST_URGENCY + contender->urgency)};
        if (stage == 0 || base->facts->state == LEAGUE_OPEN)
            g_array_append_val(claims, claim);
    }
    if (wake_ms < INT64_MAX)
        clock_arm(ladder->waking, wake_ms - now_ms + 1);
    g_array_sort(claims, compare_claims);
    return claims;
}

// One game at a time, but a new version need not wait for the last game of the one before.
static bool may_play_here(const Claim *claim) {
    const Contender *contender = claim->contender;
    for (int game = 0; contender->games_out == 1 && game < contender->game_count; game++)
        if (contender->plans[game].is_out_here)
            return false;
    return contender->games_out <= 1;
}

// Checks and first figures stay here, so that they never wait for a worker.
static void feed_workers(Ladder *ladder, const GArray *claims) {
    for (bool has_started = true; has_started;) {
        has_started = false;
        for (guint index = 0; index < claims->len; index++) {
            const Claim *claim = &g_array_index(claims, Claim, index);
            if (claim->stage == 2 && ladder->workers_rest_until_ms <= clock_now_ms())
                has_started |= start_game(ladder, claim->contender, true);
        }
    }
}

static void plan(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                 void *context) {
    Ladder *ladder = context;
    g_autoptr(GArray) claims = list_claims(ladder);
    ladder->loads_left = LOADS_IN_ONE_PASS;
    for (guint index = 0; index < claims->len; index++)
        if (may_play_here(&g_array_index(claims, Claim, index)))
            start_game(ladder, g_array_index(claims, Claim, index).contender, false);
    if (ladder->base->queue)
        feed_workers(ladder, claims);
    if (claims->len > 0)
        clock_arm(ladder->unloading, KEPT_BOTS_MS);
}

static void unload_bots(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    Ladder *ladder = context;
    for (guint index = 0; index < ladder->field->len; index++)
        contender_unload_bots(ladder->field->pdata[index]);
    plan_soon(ladder);
}

static Contender *add(Ladder *ladder, const Member *member, const Entrant *bot_to_beat) {
    Contender *contender = contender_new(ladder->base, member, bot_to_beat);
    g_ptr_array_add(ladder->field, contender);
    g_hash_table_insert(ladder->by_key, &contender->key, contender);
    return contender;
}

static bool load_field(Ladder *ladder, GError **error) {
    const Contest *open = ladder->base->setup->open;
    const GPtrArray *members = members_all(ladder->base->members);
    for (int index = 0; index < (int)open->entrants->len; index++)
        add(ladder, NULL, contest_entrant(open, index));
    for (guint index = 0; index < members->len; index++)
        if (((Member *)members->pdata[index])->counts)
            add(ladder, members->pdata[index], NULL);
    for (guint index = 0; index < ladder->field->len; index++) {
        if (!contender_load(ladder->field->pdata[index], ladder->base, error))
            return false;
        enter_draw(ladder, ladder->field->pdata[index]);
    }
    return true;
}

Ladder *ladder_new(const LeagueBase *base, void (*changed)(void *context), void *context,
                   GError **error) {
    Ladder *ladder = g_new(Ladder, 1);
    *ladder = (Ladder){.base = base,
                       .changed = changed,
                       .context = context,
                       .field = g_ptr_array_new_with_free_func((GDestroyNotify)contender_free),
                       .by_key = g_hash_table_new(g_int64_hash, g_int64_equal),
                       .planning = evtimer_new(base->loop, plan, ladder),
                       .waking = evtimer_new(base->loop, plan, ladder),
                       .unloading = evtimer_new(base->loop, unload_bots, ladder)};
    int built_in_places = MAX(base->jobs / 2, 1);
    const LaneOptions lanes[LANE_COUNT] = {
        [LANE_OF_PROGRAMS] = {GAMES_FOR_EACH_JOB * base->jobs,
                              QUICK_GAMES_FOR_EACH_JOB * base->jobs, false, plan_soon, ladder},
        [LANE_OF_BUILT_INS] = {built_in_places, built_in_places, false, plan_soon, ladder},
        [LANE_OF_WORKERS] = {MAX_GAMES_WITH_WORKERS, MAX_GAMES_WITH_WORKERS, true, plan_soon,
                             ladder},
    };
    for (LaneKind lane = 0; lane < LANE_COUNT; lane++)
        ladder->lanes[lane] = lane_new(base, &lanes[lane]);
    plan_soon(ladder);
    if (!load_field(ladder, error))
        g_clear_pointer(&ladder, ladder_free);
    return ladder;
}

void ladder_free(Ladder *ladder) {
    g_hash_table_remove_all(ladder->by_key);
    g_ptr_array_unref(ladder->field);
    for (LaneKind lane = 0; lane < LANE_COUNT; lane++)
        lane_free(ladder->lanes[lane]);
    g_hash_table_unref(ladder->by_key);
    event_free(ladder->planning);
    event_free(ladder->waking);
    event_free(ladder->unloading);
    g_free(ladder);
}

const GPtrArray *ladder_field(const Ladder *ladder) {
    return ladder->field;
}

Contender *ladder_find(const Ladder *ladder, int64_t key) {
    return g_hash_table_lookup(ladder->by_key, &key);
}

void ladder_take_version(Ladder *ladder, const Member *member) {
    Contender *contender = ladder_find(ladder, member->id);
    contender = contender ? contender : add(ladder, member, NULL);
    g_autoptr(GError) error = NULL;
    if (!contender_load(contender, ladder->base, &error))
        refusal_log_failure(error);
    enter_draw(ladder, contender);
    ladder->changed(ladder->context);
    plan_soon(ladder);
}

void ladder_remove(Ladder *ladder, int64_t member) {
    Contender *contender = ladder_find(ladder, member);
    if (!contender)
        return;
    rival_draw_leave(ladder->field, contender);
    g_hash_table_remove(ladder->by_key, &member);
    g_ptr_array_remove(ladder->field, contender);
    ladder->changed(ladder->context);
    plan_soon(ladder);
}

void ladder_retry_failed(Ladder *ladder) {
    for (guint index = 0; index < ladder->field->len; index++) {
        Contender *contender = ladder->field->pdata[index];
        contender->failures = 0;
        contender->resting_until_ms = 0;
    }
    plan_soon(ladder);
}
