// How often reviews are right, and how long they take: see docs/review.md.
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "bot/strategies/pigtail/appraisal.h"
#include "bot/strategies/review/review.h"
#include "bot/strategies/rps/habit.h"
#include "tests/unit/recorded_match.h"

#define FOR_PEOPLE "map=flock|regrow=40|respawn=15|own_starts=1"

enum {
    TIMED_MATCHES = 10,
    RANDOM_MATCHES = 10000,
    MATCHES_AGAINST_CHAMPION = 1000,
};

static void print_share(const char *what, int count, int of) {
    printf("%-64s %6.2f%% (%d of %d)\n", what, 100.0 * count / of, count, of);
}

static GStrv read_lines(const char *data, const char *file) {
    g_autofree char *path = data ? g_build_filename(data, file, NULL) : NULL, *text = NULL;
    if (path && g_file_get_contents(path, &text, NULL, NULL))
        return g_strsplit(g_strstrip(text), "\n", -1);
    printf("Left out: DATA/%s is not there.\n", file);
    return NULL;
}

// The columns are the deck, the pile and both hands by suit, the top suit, and each choice's worth.
static Position read_position(const char *line, double exact[CHOICES]) {
    g_auto(GStrv) cells = g_strsplit(line, ",", -1);
    Position position = {.top = NO_SUIT};
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        position.deck[suit] = (uint8_t)g_ascii_strtod(cells[suit], NULL);
        position.mine[suit] = (uint8_t)g_ascii_strtod(cells[8 + suit], NULL);
        position.theirs[suit] = (uint8_t)g_ascii_strtod(cells[12 + suit], NULL);
        if (cells[16][0] == PIGTAIL_SUIT_LETTERS[suit])
            position.top = (uint32_t)suit;
    }
    for (int choice = 0; choice < CHOICES; choice++)
        exact[choice] = *cells[17 + choice] ? g_ascii_strtod(cells[17 + choice], NULL) : -1;
    return position;
}

static void measure_pigtail(const char *data) {
    g_auto(GStrv) lines = read_lines(data, "pigtail/positions.csv");
    if (!lines)
        return;
    int called = 0, called_rightly = 0, costly = 0, found = 0;
    double error = 0;
    for (char **line = lines + 1; *line; line++) {
        double exact[CHOICES], best = 0;
        Position position = read_position(*line, exact);
        Appraisal appraisal = appraisal_make(&position, APPRAISAL_EFFORT);
        for (int choice = 0; choice < CHOICES; choice++)
            best = MAX(best, exact[choice]);
        error += fabs(best - appraisal.chances[appraisal.best]);
        for (int choice = 0; choice < CHOICES; choice++) {
            if (exact[choice] < 0)
                continue;
            bool is_called = appraisal_loss(&appraisal, choice) >= MISTAKE_LOSS;
            called += is_called;
            called_rightly += is_called && best - exact[choice] >= 0.02;
            costly += best - exact[choice] >= 0.10;
            found += is_called && best - exact[choice] >= 0.10;
        }
    }
    print_share("pigtail: moves called mistakes that lose 0.02 or more", called_rightly, called);
    print_share("pigtail: moves that lose 0.10 or more, and are found", found, costly);
    printf("pigtail: mean error of the chance to win: %.4f\n", error / (g_strv_length(lines) - 1));
}

static void measure_false_alarms(int rounds, const char *players, int matches) {
    g_autofree char *pairs = g_strdup_printf("rounds=%d", rounds);
    int told = 0;
    for (int seed = 0; seed < matches; seed++) {
        g_autoptr(Record) record = recorded_match("rps", pairs, players, seed);
        g_autoptr(json_t) review = review_make(record, 0, REVIEW_FULL, NULL);
        told += json_array_size(json_object_get(review, "moments")) > 0;
    }
    g_autofree char *what = g_strdup_printf("rps: told of a habit: %s, %s", players, pairs);
    print_share(what, told, matches);
}

static void measure_people(const char *data) {
    g_auto(GStrv) lines = read_lines(data, "rps/humans.txt");
    int told = 0;
    for (char **line = lines; lines && *line; line++) {
        size_t count = strcspn(*line, " ");
        g_autofree RpsRound *rounds = g_new(RpsRound, count);
        for (size_t i = 0; i < count; i++)
            rounds[i] = (RpsRound){rps_throw_from_text((char[]){(*line)[i], '\0'}),
                                   rps_throw_from_text((char[]){(*line)[count + 1 + i], '\0'})};
        told += habit_find(rounds, (int)count, &(Habit){0});
    }
    if (lines)
        print_share("rps: recorded people told of a habit", told, (int)g_strv_length(lines));
}

static void measure_time(const char *game, const char *pairs, const char *players) {
    double total[2] = {0}, longest = 0;
    for (int seed = 0; seed < TIMED_MATCHES; seed++) {
        g_autoptr(Record) record = recorded_match(game, pairs, players, seed);
        for (ReviewDetail detail = REVIEW_FULL; detail <= REVIEW_BRIEF; detail++) {
            clock_t start = clock();
            json_decref(review_make(record, 0, detail, NULL));
            double ms = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
            total[detail] += ms;
            longest = MAX(longest, ms);
        }
    }
    printf("%s %s (%s): mean %.1f ms, longest %.1f ms; brief %.1f ms\n", game, pairs, players,
           total[REVIEW_FULL] / TIMED_MATCHES, longest, total[REVIEW_BRIEF] / TIMED_MATCHES);
}

int main(int count G_GNUC_UNUSED, char **arguments) {
    setlinebuf(stdout);
    measure_time("sheep", "", "grazer");
    measure_time("sheep", "", "forager");
    measure_time("sheep", "map=maze", "grazer");
    measure_time("sheep", "map=random", "voter");
    measure_time("sheep", FOR_PEOPLE, "grazer casual");
    measure_time("sheep", FOR_PEOPLE, "grazer voter voter voter voter voter voter voter");
    measure_time("pigtail", "", "counter casual");
    measure_time("reverse", "", "random");
    measure_time("reverse", "size=64", "greedy");
    measure_time("rps", "", "casual casual");
    measure_false_alarms(20, "random random", RANDOM_MATCHES);
    measure_false_alarms(100, "random random", RANDOM_MATCHES);
    measure_false_alarms(1000, "random random", RANDOM_MATCHES / 5);
    measure_false_alarms(100, "random champion", MATCHES_AGAINST_CHAMPION);
    measure_people(arguments[1]);
    measure_pigtail(arguments[1]);
    return 0;
}
