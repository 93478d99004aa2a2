#include "bot/arena/league/practice/practice.h"

#include "bot/arena/league/core/refusal.h"
#include "common/base/clock.h"
#include "common/base/error.h"

enum {
    COMPARISONS_FOR_EACH_JOB = GAMES_FOR_EACH_JOB / 2,
    GAMES_OF_ONE_OWNER = 2, // so that a mended bot need not wait for a slow one
};

struct Practice {
    const LeagueBase *base;
    Lane *lane;
    GQueue waiting, begun;
    struct event *starting;
};

struct PracticeGame {
    Practice *practice;
    PracticeWish wish;
    Settings *settings;
    char *opponent_name, *seed;
    bool has_begun;
};

static void game_free(PracticeGame *game) {
    settings_free(game->settings);
    g_free(game->opponent_name);
    g_free(game->seed);
    g_free(game);
}

static void on_over(void *context, const Job *job, const JobResult *result, const GError *error) {
    PracticeGame *game = context;
    g_queue_remove(game->has_begun ? &game->practice->begun : &game->practice->waiting, game);
    g_autoptr(GError) refusal = NULL;
    if (g_error_matches(error, PARLOR_ERROR, ERROR_USAGE))
        refusal_set(&refusal, REFUSAL_NOT_A_BOT, "%s", error->message);
    else if (error && error->domain == REFUSAL_ERROR)
        refusal = g_error_copy(error);
    else if (error)
        refusal_set(&refusal, REFUSAL_MACHINE_FAILED, "The league's machine could not play it. %s",
                    error->message);
    if (game->wish.over)
        game->wish.over(game->wish.context, job, result, refusal);
    game_free(game);
}

static bool has_turn(const Practice *practice, const PracticeWish *wish) {
    int own = 0, patient = 0;
    for (const GList *link = practice->begun.head; link; link = link->next) {
        const PracticeWish *other = &((PracticeGame *)link->data)->wish;
        own += other->owner == wish->owner && other->can_wait == wish->can_wait;
        patient += other->can_wait;
    }
    if (!wish->can_wait)
        return own < GAMES_OF_ONE_OWNER;
    int quick = lane_games(practice->lane) - lane_slow_games(practice->lane);
    return own == 0 && quick < practice->base->jobs &&
           patient < COMPARISONS_FOR_EACH_JOB * practice->base->jobs;
}

// Returns whether it has left the waiting games.
static bool begin(Practice *practice, PracticeGame *game) {
    const PracticeWish *wish = &game->wish;
    const GError *error = loaded_bot_error(wish->bot);
    if (error || (wish->opponent && (error = loaded_bot_error(wish->opponent)))) {
        on_over(game, NULL, NULL, error);
        return true;
    }
    if (!loaded_bot(wish->bot) || !has_turn(practice, wish))
        return false;
    Job job = {.settings = game->settings,
               .seat_count = wish->opponent ? 2 : 1,
               .wants_record = !wish->can_wait,
               .wants_details = !wish->can_wait};
    g_strlcpy(job.seed, game->seed, sizeof job.seed);
    job.bots[wish->seat] = loaded_bot(wish->bot);
    job.names[wish->seat] = "your bot";
    if (wish->opponent) {
        job.bots[1 - wish->seat] = loaded_bot(wish->opponent);
        job.names[1 - wish->seat] = game->opponent_name;
    }
    if (!lane_play(practice->lane, &job, on_over, game))
        return false;
    game->has_begun = true;
    g_queue_remove(&practice->waiting, game);
    g_queue_push_tail(&practice->begun, game);
    return true;
}

static bool begin_one(Practice *practice, bool can_wait) {
    for (const GList *link = practice->waiting.head; link; link = link->next)
        if (((PracticeGame *)link->data)->wish.can_wait == can_wait && begin(practice, link->data))
            return true;
    return false;
}

static void begin_more(void *context) {
    Practice *practice = context;
    while (begin_one(practice, false) || begin_one(practice, true))
        continue;
    // A comparison may be waiting for another game to count as slow.
    if (practice->waiting.length > 0)
        clock_arm(practice->starting, SLOW_GAME_MS);
}

static void on_starting(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    begin_more(context);
}

Practice *practice_new(const LeagueBase *base) {
    Practice *practice = g_new0(Practice, 1);
    practice->base = base;
    practice->starting = evtimer_new(base->loop, on_starting, practice);
    practice->lane =
        lane_new(base, &(LaneOptions){.places = GAMES_FOR_EACH_JOB * base->jobs,
                                      .quick_places = QUICK_GAMES_FOR_EACH_JOB * base->jobs,
                                      .changed = begin_more,
                                      .context = practice});
    return practice;
}

void practice_free(Practice *practice) {
    lane_free(practice->lane);
    event_free(practice->starting);
    g_free(practice);
}

Lane *practice_lane(const Practice *practice) {
    return practice->lane;
}

PracticeGame *practice_play(Practice *practice, const PracticeWish *wish) {
    PracticeGame *game = g_new(PracticeGame, 1);
    // No deal of the leaderboard or the close has a seed that starts like this.
    *game = (PracticeGame){.practice = practice,
                           .wish = *wish,
                           .settings = settings_copy(wish->settings),
                           .opponent_name = g_strdup(wish->opponent_name),
                           .seed = g_strconcat("try ", wish->deal, NULL)};
    g_queue_push_tail(&practice->waiting, game);
    clock_arm(practice->starting, 0);
    return game;
}

bool practice_game_has_begun(const PracticeGame *game) {
    return game->has_begun;
}

void practice_game_give_up(PracticeGame *game) {
    game->wish.over = NULL;
    if (g_queue_remove(&game->practice->waiting, game))
        game_free(game);
}
