#include "bot/arena/output/match_json.h"

#include <stdio.h>

#include "bot/arena/contest/match_rows.h"
#include "common/base/message_json.h"

typedef struct {
    int seat, rank;
    const Seating *seating;
} Cell;

typedef void CellPrinter(const Cell *cell);

static void print_seat(const Cell *cell) {
    printf("%d", cell->seat);
}

static void print_score(const Cell *cell) {
    printf("%.15g", cell->seating->score);
}

static void print_rank(const Cell *cell) {
    printf("%d", cell->rank);
}

static void print_fault(const Cell *cell) {
    printf(cell->seating->fault ? "\"%s\"" : "null", fault_name(cell->seating->fault));
}

static void print_list(const char *key, const Contest *contest, size_t row, CellPrinter *print) {
    printf("%s:[", key);
    for (int bot = 0; bot < (int)contest->entrants->len; bot++) {
        const Matchup *matchup = match_row_game(contest, row, bot);
        int seat = matchup_seat_of(matchup, bot);
        fputs(bot ? "," : "", stdout);
        print(&(Cell){seat, match_row_rank(contest, row, bot), &matchup->seats[seat]});
    }
    putchar(']');
}

static void print_map(const Contest *contest, size_t row) {
    g_autoptr(GString) name = g_string_new("");
    message_json_append_text(contest_map(contest, match_row_game(contest, row, 0)->map)->label,
                             name);
    printf(",\"map\":%s", name->str);
}

void match_json_print(const Contest *contest, const Placing *placings, const char *verdict) {
    double scores[MAX_SEATS] = {0};
    for (guint place = 0; place < contest->entrants->len; place++)
        scores[placings[place].entrant] = placings[place].score;
    g_autoptr(GString) bots = g_string_new("");
    g_autoptr(GString) means = g_string_new("");
    for (int bot = 0; bot < (int)contest->entrants->len; bot++) {
        const Entrant *entrant = contest_entrant(contest, bot);
        g_autofree char *typed =
            g_utf8_make_valid(entrant->source ? entrant->source : bot_argument(entrant->bot), -1);
        g_string_append(bots, bot ? "," : "");
        message_json_append_text(typed, bots);
        g_string_append_printf(means, "%s%.15g", bot ? "," : "", scores[bot]);
    }
    printf("{\"game\":\"%s\",\"bots\":[%s],\"mean\":[%s],\"games\":[", contest->game->name,
           bots->str, means->str);
    for (size_t row = 0; row < contest->matchups->len / match_row_size(contest); row++) {
        print_list(row ? ",{\"seats\"" : "{\"seats\"", contest, row, print_seat);
        print_list(",\"scores\"", contest, row, print_score);
        print_list(",\"ranks\"", contest, row, print_rank);
        print_list(",\"faults\"", contest, row, print_fault);
        if (contest->maps->len > 1)
            print_map(contest, row);
        putchar('}');
    }
    printf(verdict ? "],\"sprt\":%s}\n" : "]}\n", verdict);
}
