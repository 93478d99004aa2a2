#include <sodium.h>

#include "bot/arena/commands/play_contest.h"
#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/contest/formats.h"
#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/maps.h"
#include "common/base/loop.h"
#include "common/rules/registry.h"
#include "tests/unit/unit.h"

static Contest *unscheduled(const char *game, Format format, int entrants) {
    Contest *contest = contest_new(registry_find(game, NULL), format);
    for (int entrant = 0; entrant < entrants; entrant++)
        contest_add_entrant(contest, bot_open("random", contest->game, NULL), "bot");
    assert_true(maps_load(contest, NULL, NULL, NULL));
    contest_set_seed(contest, "seed");
    return contest;
}

static Contest *scheduled(const char *game, Format format, int entrants, int games) {
    Contest *contest = unscheduled(game, format, entrants);
    assert_true(formats_lay_out(contest, games, NULL));
    return contest;
}

// How often the entrant has that seat, or any seat for -1, in a game that counts for it.
static int count_seatings(const Contest *contest, int entrant, int wanted_seat) {
    int count = 0;
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        for (int seat = 0; seat < matchup->seat_count; seat++)
            count += matchup->seats[seat].entrant == entrant && !matchup->seats[seat].fills_in &&
                     (wanted_seat < 0 || seat == wanted_seat);
    }
    return count;
}

TEST(names_are_told_apart_even_from_numbered_ones) {
    g_autoptr(Contest) contest = contest_new(registry_find("rps", NULL), FORMAT_ROUND_ROBIN);
    const char *wanted[] = {"ada (2)", "ada", "ADA", " ", "ada (3)"};
    const char *given[] = {"ada (2)", "ada", "ADA (3)", "unnamed", "ada (3) (2)"};
    for (size_t index = 0; index < G_N_ELEMENTS(wanted); index++)
        assert_string_equal(
            contest_add_entrant(contest, bot_open("random", NULL, NULL), wanted[index])->name,
            given[index]);
}

TEST(nobody_always_moves_first) {
    g_autoptr(Contest) even = scheduled("pigtail", FORMAT_ROUND_ROBIN, 20, 2);
    g_autoptr(Contest) odd = scheduled("pigtail", FORMAT_ROUND_ROBIN, 20, 1);
    for (int entrant = 0; entrant < 20; entrant++) {
        assert_int_equal(count_seatings(even, entrant, 0), 19);
        assert_in_range(count_seatings(odd, entrant, 0), 3, 16);
    }
}

TEST(a_deal_does_not_depend_on_the_schedule) {
    g_autoptr(Contest) solo = scheduled("sheep", FORMAT_SOLO, 3, 2);
    g_autoptr(Contest) match = scheduled("sheep", FORMAT_MATCH, 2, 4);
    Job first = contest_job(solo, 2), second = contest_job(solo, 3), same = contest_job(match, 3);
    assert_string_equal(second.seed, same.seed);
    assert_string_not_equal(first.seed, second.seed);
}

static void assert_whole_groups(const Contest *contest, int size, int games) {
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        assert_int_equal(matchup->seat_count, size);
        for (int seat = 0; seat < size; seat++)
            assert_int_equal(matchup_seat_of(matchup, matchup->seats[seat].entrant), seat);
    }
    for (int entrant = 0; entrant < (int)contest->entrants->len; entrant++)
        assert_int_equal(count_seatings(contest, entrant, -1), games);
}

TEST(shared_groups_are_equal_and_everyone_plays_as_often) {
    for (int entrants = 2; entrants < 40; entrants++) {
        g_autoptr(Contest) contest = scheduled("sheep", FORMAT_SHARED, entrants, 3);
        int size = contest_matchup(contest, 0)->seat_count;
        assert_in_range(size, MIN(entrants, MAX_GROUP_SEATS / 2 + 1), MAX_GROUP_SEATS);
        assert_whole_groups(contest, size, 3);

        g_autoptr(Contest) grown = unscheduled("sheep", FORMAT_SHARED, entrants + 3);
        for (int added = entrants; added < entrants + 3; added++)
            contest_entrant(grown, added)->intake = 2;
        assert_true(formats_lay_out(grown, 3, NULL));
        assert_whole_groups(grown, size, 3);
    }
}

TEST(a_lone_group_takes_turns_in_every_seat) {
    g_autoptr(Contest) contest = scheduled("sheep", FORMAT_SHARED, 4, 8);
    for (int entrant = 0; entrant < 4; entrant++)
        for (int seat = 0; seat < 4; seat++)
            assert_int_equal(count_seatings(contest, entrant, seat), 2);
}

TEST(too_many_games_are_refused_before_any_is_laid_out) {
    g_autoptr(Contest) contest = unscheduled("sheep", FORMAT_SOLO, 2);
    assert_false(formats_lay_out(contest, MAX_GAMES / 2 + 1, NULL));
    assert_int_equal(contest->matchups->len, 0);
}

TEST(places_are_compared_deal_by_deal) {
    // The deals differ far more than the entrants do.
    static const double scores[4][6] = {{10, 20, 30, 40, 50, 60},
                                        {11, 21, 31, 42, 52, 62},
                                        {21, 11, 41, 32, 62, 53},
                                        {21, 11, 41, 32, 62, 53}};
    g_autoptr(Contest) contest = scheduled("reverse", FORMAT_SOLO, 4, 6);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        Matchup *matchup = contest_matchup(contest, index);
        matchup->state = MATCHUP_PLAYED;
        matchup->seats[0].score = scores[matchup->seats[0].entrant][matchup->deal];
    }
    g_autofree Placing *placings = contest_standings(contest);
    // The first beats the second on every deal, but is level with the two below it.
    const int ranks[] = {1, 2, 3, 3}, tied_from[] = {1, 1, 1, 1}, tied_to[] = {3, 3, 3, 3};
    for (int place = 0; place < 4; place++) {
        assert_int_equal(placings[place].entrant, place);
        assert_int_equal(placings[place].rank, ranks[place]);
        assert_int_equal(placings[place].tied_from, tied_from[place]);
        assert_int_equal(placings[place].tied_to, tied_to[place]);
        assert_false(placings[place].is_clear);
    }
}

// Takes any number of jobs, and finishes all but the first.
typedef struct {
    Runner runner;
    GQueue jobs;
    size_t submitted;
} StuckRunner;

static bool add_bot(Runner *runner G_GNUC_UNUSED, Bot *bot G_GNUC_UNUSED,
                    GError **error G_GNUC_UNUSED) {
    return true;
}

static bool has_room(const Runner *runner G_GNUC_UNUSED, const Job *job G_GNUC_UNUSED) {
    return true;
}

static void submit(Runner *runner, const Job *job) {
    StuckRunner *stuck = (StuckRunner *)runner;
    if (stuck->submitted++ > 0)
        g_queue_push_tail(&stuck->jobs, g_memdup2(job, sizeof *job));
}

static void finish_jobs(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *context) {
    StuckRunner *stuck = context;
    Parlor__Outcome outcome = PARLOR__OUTCOME__INIT;
    JobResult result = {.outcomes = (Parlor__Outcome *[]){&outcome}};
    for (Job *job; (job = g_queue_pop_head(&stuck->jobs)); g_free(job))
        stuck->runner.handlers->finished(stuck->runner.context, job, &result);
    stuck->runner.handlers->failed(stuck->runner.context,
                                   &(GError){G_FILE_ERROR, 0, (char *)"stuck"});
}

static bool go_on(void *context G_GNUC_UNUSED, size_t matchup G_GNUC_UNUSED,
                  const JobResult *result G_GNUC_UNUSED) {
    return true;
}

TEST(ordered_results_run_only_so_far_ahead_of_a_slow_game) {
    g_autoptr(Contest) contest = scheduled("reverse", FORMAT_MATCH, 1, 2 * MAX_GAMES_AHEAD);
    g_autoptr(EventLoop) loop = event_base_new();
    g_autoptr(GError) error = NULL;
    StuckRunner stuck = {.runner = {.add_bot = add_bot, .has_room = has_room, .submit = submit}};
    event_base_once(loop, -1, EV_TIMEOUT, finish_jobs, &stuck, NULL);
    assert_false(
        play_contest(loop, contest, &stuck.runner, &(PlayOptions){.played = go_on}, &error));
    assert_string_equal(error->message, "stuck");
    assert_int_equal(stuck.submitted, MAX_GAMES_AHEAD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_told_apart_even_from_numbered_ones),
        cmocka_unit_test(nobody_always_moves_first),
        cmocka_unit_test(a_deal_does_not_depend_on_the_schedule),
        cmocka_unit_test(shared_groups_are_equal_and_everyone_plays_as_often),
        cmocka_unit_test(a_lone_group_takes_turns_in_every_seat),
        cmocka_unit_test(too_many_games_are_refused_before_any_is_laid_out),
        cmocka_unit_test(places_are_compared_deal_by_deal),
        cmocka_unit_test(ordered_results_run_only_so_far_ahead_of_a_slow_game),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
