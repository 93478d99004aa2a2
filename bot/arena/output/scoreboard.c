#include "bot/arena/output/scoreboard.h"

#include <stdio.h>

#include "common/cli/columns.h"

static const char *label_at(const Contest *contest, const Placing *placing) {
    return contest_entrant(contest, placing->entrant)->label;
}

static double shown_score(const Contest *contest, const Placing *placing) {
    return contest->rank_by == MEASURE_SHARE && placing->games ? 100 * placing->share
                                                               : placing->score;
}

static char *announce_winners(const Contest *contest, const Placing *placings) {
    size_t winners = 1;
    while (winners < contest->entrants->len && placings[winners].rank == 1)
        winners++;
    if (winners == 1)
        return g_strdup_printf("%s wins the final", label_at(contest, placings));
    if (winners == 2)
        return g_strdup_printf("%s and %s share the win", label_at(contest, placings),
                               label_at(contest, placings + 1));
    return g_strdup_printf("%zu finalists share the win", winners);
}

json_t *scoreboard_describe(const Contest *contest, size_t next_heat) {
    g_autofree Placing *placings = contest_standings(contest);
    json_t *standings = json_array(), *next = json_array();
    for (const Placing *placing = placings; placing < placings + contest->entrants->len; placing++)
        json_array_append_new(
            standings, json_pack("{s:s, s:f, s:i}", "name", label_at(contest, placing), "score",
                                 shown_score(contest, placing), "games", placing->games));
    const Matchup *heat =
        next_heat < contest->matchups->len ? contest_matchup(contest, next_heat) : NULL;
    for (int seat = 0; heat && seat < heat->seat_count; seat++)
        json_array_append_new(
            next, json_string(contest_entrant(contest, heat->seats[seat].entrant)->label));
    const char *unit = contest->rank_by == MEASURE_SHARE ? " (scores in % of each map's most)" : "";
    g_autofree char *heading =
        heat ? g_strdup_printf("Heat %zu of %u%s", next_heat + 1, contest->matchups->len, unit)
             : announce_winners(contest, placings);
    return json_pack("{s:s, s:o, s:o}", "heading", heading, "standings", standings, "next", next);
}

void scoreboard_print(const json_t *scoreboard) {
    g_autoptr(GString) table = g_string_new("name\tmean score\theats\n");
    size_t index;
    json_t *item;
    int heats = 0;
    json_array_foreach(json_object_get(scoreboard, "standings"), index, item) {
        const char *name;
        double score;
        int games;
        json_unpack(item, "{s:s, s:f, s:i}", "name", &name, "score", &score, "games", &games);
        g_string_append_printf(table, "%s\t%.2f\t%d\n", name, score, games);
        heats += games;
    }
    if (heats > 0) {
        columns_print(table->str, "lrr");
        putchar('\n');
    }
    fputs(json_string_value(json_object_get(scoreboard, "heading")), stdout);
    json_array_foreach(json_object_get(scoreboard, "next"), index, item)
        printf("%s%s", index ? ", " : ": ", json_string_value(item));
    putchar('\n');
    fflush(stdout);
}
