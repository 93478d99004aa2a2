#include "bot/arena/output/scoreboard.h"

#include <stdio.h>

#include "common/cli/columns.h"

typedef struct {
    const char *name;
    int games;
    double sum;
} Line;

static double mean_of(const Line *line) {
    return line->games ? line->sum / line->games : 0;
}

static int compare_lines(const void *first, const void *second, void *game) {
    const Line *one = first, *other = second;
    if (!one->games || !other->games)
        return !one->games - !other->games;
    int order = (mean_of(one) < mean_of(other)) - (mean_of(one) > mean_of(other));
    return ((const Game *)game)->fewer_is_better ? -order : order;
}

static Line *rank_finalists(const Contest *contest, size_t heats) {
    Line *lines = g_new0(Line, contest->entrants->len);
    for (int entrant = 0; entrant < (int)contest->entrants->len; entrant++)
        lines[entrant].name = contest_entrant(contest, entrant)->label;
    for (size_t heat = 0; heat < heats; heat++) {
        const Matchup *matchup = contest_matchup(contest, heat);
        for (int seat = 0; seat < matchup->seat_count; seat++) {
            const Seating *seating = &matchup->seats[seat];
            lines[seating->entrant].games += !seating->fills_in;
            lines[seating->entrant].sum += seating->fills_in ? 0 : seating->score;
        }
    }
    g_qsort_with_data(lines, (int)contest->entrants->len, sizeof *lines, compare_lines,
                      (void *)contest->game);
    return lines;
}

static char *announce_winners(const Line *lines, size_t count) {
    size_t winners = 1;
    while (winners < count && mean_of(&lines[winners]) == mean_of(lines))
        winners++;
    if (winners == 1)
        return g_strdup_printf("%s wins the final", lines[0].name);
    if (winners == 2)
        return g_strdup_printf("%s and %s share the win", lines[0].name, lines[1].name);
    return g_strdup_printf("%zu finalists share the win", winners);
}

json_t *scoreboard_describe(const Contest *contest, size_t next_heat) {
    g_autofree Line *lines = rank_finalists(contest, next_heat);
    json_t *standings = json_array(), *next = json_array();
    for (const Line *line = lines; line < lines + contest->entrants->len; line++)
        json_array_append_new(standings, json_pack("{s:s, s:f, s:i}", "name", line->name, "score",
                                                   mean_of(line), "games", line->games));
    const Matchup *heat =
        next_heat < contest->matchups->len ? contest_matchup(contest, next_heat) : NULL;
    for (int seat = 0; heat && seat < heat->seat_count; seat++)
        json_array_append_new(
            next, json_string(contest_entrant(contest, heat->seats[seat].entrant)->label));
    g_autofree char *heading =
        heat ? g_strdup_printf("Heat %zu of %u", next_heat + 1, contest->matchups->len)
             : announce_winners(lines, contest->entrants->len);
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
