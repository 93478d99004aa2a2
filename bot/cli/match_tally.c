#include "bot/cli/match_tally.h"

#include <stdio.h>

#include "common/base/text.h"
#include "common/net/tournament_wire.h"

void match_tally_add(MatchTally *tally, const Parlor__Result *result, const SeatReport *reports) {
    const Parlor__Outcome *ours = NULL;
    int winners = 0;
    for (size_t seat = 0; seat < result->n_outcomes; seat++) {
        winners += result->outcomes[seat]->rank == 1;
        if (reports[seat].bot)
            ours = result->outcomes[seat];
    }
    tally->matches++;
    if (!ours)
        return;
    tally->score += ours->score;
    tally->faults += *ours->fault != '\0';
    if (ours->rank > 1)
        tally->lost++;
    else if (winners > 1)
        tally->tied++;
    else
        tally->won++;
}

static void print_line(FILE *stream, const char *line) {
    g_autofree char *plain = text_plain(line, G_MAXSIZE);
    fprintf(stream, "%s\n", plain);
}

void match_tally_print_seated(const Parlor__Table *table) {
    g_autofree char *line = g_strconcat("match ", table->match, NULL);
    print_line(stdout, line);
}

void match_tally_print_result(const Parlor__Result *result) {
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(line, "result %s:", result->match);
    for (size_t seat = 0; seat < result->n_outcomes; seat++) {
        const Parlor__Outcome *outcome = result->outcomes[seat];
        g_string_append_printf(line, "%s %s %.10g", seat ? "," : "", outcome->name, outcome->score);
        if (*outcome->fault)
            g_string_append_printf(line, " (%s)", outcome->fault);
    }
    print_line(stdout, line->str);
}

void match_tally_print_faults(const Parlor__Result *result, const SeatReport *reports) {
    for (size_t seat = 0; seat < result->n_outcomes; seat++) {
        const Parlor__Outcome *outcome = result->outcomes[seat];
        if (!reports[seat].bot || !*outcome->fault)
            continue;
        g_autofree char *line = g_strdup_printf(
            "parlor-bot: %s is out of match %s (%s). %s", outcome->name, result->match,
            outcome->fault, reports[seat].why ? reports[seat].why : outcome->detail);
        print_line(stderr, g_strchomp(line));
    }
}

void match_tally_print_total(const MatchTally *tally) {
    if (tally->matches > 1)
        printf("%d matches: %d won, %d tied, %d lost, %d with a fault; mean score %.6g\n",
               tally->matches, tally->won, tally->tied, tally->lost, tally->faults,
               tally->score / tally->matches);
}

void match_tally_print_tournament(const Parlor__Tournament *tournament) {
    g_autofree char *code = text_plain(tournament->tournament, CODE_LENGTH);
    g_autofree char *heading = text_plain(tournament->heading, MAX_DETAIL_CHARACTERS);
    const Parlor__TournamentStanding *own = tournament_wire_own_standing(tournament);
    if (!tournament_wire_is_over(tournament))
        printf("tournament %s\n", code);
    else if (own)
        printf("%s. This bot is number %u of %u, with %.4g point%s.\n", heading, own->rank,
               tournament->entrants, own->points, own->points == 1 ? "" : "s");
}
