#include "bot/arena/output/scoreboard.h"

#include <glib.h>
#include <stdio.h>

#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/cli/columns.h"
#include "common/net/tournament_wire.h"

static void append_plain(GString *out, const char *text, const char *sequel) {
    g_autofree char *plain = text_plain(text, MAX_DETAIL_CHARACTERS);
    g_string_append_printf(out, "%s%s", plain, sequel);
}

static void print_standings(const Parlor__Tournament *final) {
    g_autoptr(GString) table = g_string_new("name\t");
    append_plain(table, final->figure_name, "\theats\n");
    for (size_t place = 0; place < final->n_standings; place++) {
        append_plain(table, final->standings[place]->name, "\t");
        append_plain(table, final->standings[place]->figure, "\t");
        g_string_append_printf(table, "%u\n", final->standings[place]->games);
    }
    columns_print(table->str, "lrr");
    putchar('\n');
}

void scoreboard_print(const Parlor__Tournament *final) {
    if (final->n_standings > 0 && final->standings[0]->games > 0)
        print_standings(final);
    const Parlor__TournamentPairing *heat = tournament_wire_planned_heat(final);
    g_autoptr(GString) line = g_string_new("");
    append_plain(line, final->heading, heat ? ": " : "");
    for (size_t seat = 0; heat && seat < heat->n_seats; seat++)
        append_plain(line, heat->seats[seat]->name, seat + 1 < heat->n_seats ? ", " : "");
    puts(line->str);
    fflush(stdout);
}
