#include "bot/arena/output/match_json.h"

#include <stdio.h>

#include "common/base/message_json.h"

typedef void SeatPrinter(const Fixture *fixture, int seat);

static void print_seat(const Fixture *fixture G_GNUC_UNUSED, int seat) {
    printf("%d", seat);
}

static void print_score(const Fixture *fixture, int seat) {
    printf("%.15g", fixture->seats[seat].score);
}

static void print_rank(const Fixture *fixture, int seat) {
    printf("%d", fixture->seats[seat].rank);
}

static void print_fault(const Fixture *fixture, int seat) {
    Fault fault = fixture->seats[seat].fault;
    printf(fault ? "\"%s\"" : "null", fault_name(fault));
}

static void print_list(const char *key, const Fixture *fixture, SeatPrinter *print) {
    printf("%s:[", key);
    for (int bot = 0; bot < fixture->seat_count; bot++) {
        fputs(bot ? "," : "", stdout);
        print(fixture, fixture_seat_of(fixture, bot));
    }
    putchar(']');
}

static double mean_score(const Contest *contest, int bot) {
    double sum = 0;
    for (size_t index = 0; index < contest->fixtures->len; index++) {
        const Fixture *fixture = contest_fixture(contest, index);
        sum += fixture->seats[fixture_seat_of(fixture, bot)].score;
    }
    return sum / contest->fixtures->len;
}

void match_json_print(const Contest *contest, const char *verdict) {
    g_autoptr(GString) bots = g_string_new("");
    g_autoptr(GString) means = g_string_new("");
    for (int bot = 0; bot < (int)contest->entrants->len; bot++) {
        g_autofree char *typed =
            g_utf8_make_valid(bot_argument(contest_entrant(contest, bot)->bot), -1);
        g_string_append(bots, bot ? "," : "");
        message_json_append_text(typed, bots);
        g_string_append_printf(means, "%s%.15g", bot ? "," : "", mean_score(contest, bot));
    }
    printf("{\"game\":\"%s\",\"bots\":[%s],\"mean\":[%s],\"games\":[", contest->game->name,
           bots->str, means->str);
    for (size_t index = 0; index < contest->fixtures->len; index++) {
        const Fixture *fixture = contest_fixture(contest, index);
        print_list(index ? ",{\"seats\"" : "{\"seats\"", fixture, print_seat);
        print_list(",\"scores\"", fixture, print_score);
        print_list(",\"ranks\"", fixture, print_rank);
        print_list(",\"faults\"", fixture, print_fault);
        putchar('}');
    }
    printf(verdict ? "],\"sprt\":%s}\n" : "]}\n", verdict);
}
