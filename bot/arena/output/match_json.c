#include "bot/arena/output/match_json.h"

#include <stdio.h>

#include "common/base/message_json.h"

typedef void SeatPrinter(const Matchup *matchup, int seat);

static void print_seat(const Matchup *matchup G_GNUC_UNUSED, int seat) {
    printf("%d", seat);
}

static void print_score(const Matchup *matchup, int seat) {
    printf("%.15g", matchup->seats[seat].score);
}

static void print_rank(const Matchup *matchup, int seat) {
    printf("%d", matchup->seats[seat].rank);
}

static void print_fault(const Matchup *matchup, int seat) {
    Fault fault = matchup->seats[seat].fault;
    printf(fault ? "\"%s\"" : "null", fault_name(fault));
}

static void print_list(const char *key, const Matchup *matchup, SeatPrinter *print) {
    printf("%s:[", key);
    for (int bot = 0; bot < matchup->seat_count; bot++) {
        fputs(bot ? "," : "", stdout);
        print(matchup, matchup_seat_of(matchup, bot));
    }
    putchar(']');
}

void match_json_print(const Contest *contest, const Placing *placings, const char *verdict) {
    double scores[MAX_SEATS] = {0};
    for (guint place = 0; place < contest->entrants->len; place++)
        scores[placings[place].entrant] = placings[place].score;
    g_autoptr(GString) bots = g_string_new("");
    g_autoptr(GString) means = g_string_new("");
    for (int bot = 0; bot < (int)contest->entrants->len; bot++) {
        g_autofree char *typed =
            g_utf8_make_valid(bot_argument(contest_entrant(contest, bot)->bot), -1);
        g_string_append(bots, bot ? "," : "");
        message_json_append_text(typed, bots);
        g_string_append_printf(means, "%s%.15g", bot ? "," : "", scores[bot]);
    }
    printf("{\"game\":\"%s\",\"bots\":[%s],\"mean\":[%s],\"games\":[", contest->game->name,
           bots->str, means->str);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        print_list(index ? ",{\"seats\"" : "{\"seats\"", matchup, print_seat);
        print_list(",\"scores\"", matchup, print_score);
        print_list(",\"ranks\"", matchup, print_rank);
        print_list(",\"faults\"", matchup, print_fault);
        putchar('}');
    }
    printf(verdict ? "],\"sprt\":%s}\n" : "]}\n", verdict);
}
