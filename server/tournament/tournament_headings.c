#include "server/tournament/tournament_headings.h"

#include <math.h>
#include <string.h>

#include "server/tournament/tournament_standings.h"

G_GNUC_PRINTF(2, 3)
static char *words(const Tournament *tournament, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return scratch_copy_text(tournament->context->scratch, text);
}

static const char *game_title(const Tournament *tournament, int round) {
    return settings_game(tournament_game_of_round(tournament, round))->title;
}

char *tournament_title(const Tournament *tournament) {
    g_autoptr(GString) games = g_string_new("");
    for (int round = 1; round <= (int)tournament->games->len; round++)
        if (!strstr(games->str, game_title(tournament, round)))
            g_string_append_printf(games, "%s%s", round > 1 ? ", " : "",
                                   game_title(tournament, round));
    return words(tournament, "%s: %s", tournament->format ? tournament->format->title : "The final",
                 games->str);
}

static char *name_winners(Tournament *tournament) {
    const PointsRow *rows = tournament_standings(tournament);
    const char *first = tournament_entrant(tournament, rows[0].entrant)->name;
    guint winners = 1;
    while (winners < tournament->entrants->len && rows[winners].rank == 1)
        winners++;
    if (winners == 1)
        return words(tournament, "%s wins the %s", first,
                     tournament->format ? "tournament" : "final");
    if (winners == 2)
        return words(tournament, "%s and %s share the win", first,
                     tournament_entrant(tournament, rows[1].entrant)->name);
    return words(tournament, "%u %s share the win", winners,
                 tournament->format ? "players" : "finalists");
}

static char *name_round(const Tournament *tournament, int round) {
    static const char *const last_rounds[] = {"The final", "Semi-finals", "Quarter-finals"};
    const TournamentFormat *format = tournament->format;
    int rounds = tournament_rounds(tournament);
    if (format && format->is_bracket && rounds - round < (int)G_N_ELEMENTS(last_rounds))
        return words(tournament, "%s", last_rounds[rounds - round]);
    return words(tournament, "%s %d of %d", format ? "Round" : "Heat", round, rounds);
}

char *tournament_heading(Tournament *tournament) {
    if (tournament->stage == TOURNAMENT_STAGE(GATHERING))
        return "Waiting for players";
    if (tournament->stage == TOURNAMENT_STAGE(FINISHED))
        return name_winners(tournament);
    if (tournament->stage == TOURNAMENT_STAGE(ABANDONED))
        return "Ended early, with no winner";
    int round = tournament_present_round(tournament);
    round = round ? round : crosstable_round(&tournament->crosstable);
    char *name = name_round(tournament, round);
    return tournament->games->len > 1
               ? words(tournament, "%s: %s", name, game_title(tournament, round))
               : name;
}

char *tournament_figure_name(const Tournament *tournament) {
    return tournament->format ? "points" : tournament->plan->by_share ? "mean share" : "mean score";
}

char *tournament_figure(const Tournament *tournament, const PointsRow *row) {
    if (!tournament->format && tournament->plan->by_share)
        return words(tournament, "%.1f%%", 100 * row->share);
    return words(tournament, "%.10g", round(row->points * 100) / 100);
}

char *tournament_note(Tournament *tournament) {
    if (tournament->stage == TOURNAMENT_STAGE(ABANDONED))
        return (char *)tournament->why_abandoned;
    if (tournament->stage == TOURNAMENT_STAGE(GATHERING)) {
        int missing = (int)tournament->plan->players - tournament_count_present(tournament);
        if (missing > 0)
            return words(tournament, "It starts when %d more %s come.", missing,
                         missing == 1 ? "has" : "have");
        return words(tournament, "It starts when %s says.",
                     tournament->organisers_following ? tournament->organiser->name : "a player");
    }
    if (!tournament_is_between_rounds(tournament))
        return "";
    tournament_standings(tournament);
    const TournamentEntrant *awaited = tournament_awaited_entrant(tournament);
    return awaited ? words(tournament, "Waiting for %s to come back.", awaited->name) : "";
}
