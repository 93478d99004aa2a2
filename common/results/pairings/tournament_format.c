#include "common/results/pairings/tournament_format.h"

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/results/pairings/knockout.h"
#include "common/results/pairings/round_robin.h"
#include "common/results/pairings/swiss.h"

enum {
    DEFAULT_SERIES_ROUNDS = 3,
    MAX_ROUND_ROBIN_ENTRANTS = 64,
    MAX_GAMES_OF_A_PAIR = 20,
};

static int series_length(int entrants G_GNUC_UNUSED, int games) {
    return games > 1 ? games : DEFAULT_SERIES_ROUNDS;
}

static int swiss_length(int entrants, int games) {
    return MAX(swiss_default_rounds(entrants), games);
}

static int one_game(int entrants G_GNUC_UNUSED, int games G_GNUC_UNUSED) {
    return 1;
}

static int fixed_rounds(const Crosstable *table) {
    return table->length;
}

static int next_fixed_round(const Crosstable *table) {
    return crosstable_round(table) < table->length ? crosstable_round(table) + 1 : 0;
}

static int next_round_robin_round(const Crosstable *table) {
    return crosstable_round(table) < round_robin_rounds(table) ? crosstable_round(table) + 1 : 0;
}

const TournamentFormat tournament_formats[] = {
    {"series", "Series", "several games in a row, with points by place", "games in the series",
     MAX_TOURNAMENT_ENTRANTS, MAX_TOURNAMENT_ROUNDS, false, series_length, fixed_rounds,
     next_fixed_round, swiss_pair_series, crosstable_add_up_points},
    {"round-robin", "Round-robin", "everybody meets everybody", "games between every two",
     MAX_ROUND_ROBIN_ENTRANTS, MAX_GAMES_OF_A_PAIR, false, one_game, round_robin_rounds,
     next_round_robin_round, round_robin_pair, crosstable_add_up_with_tie_break},
    {"swiss", "Swiss", "a few rounds, against those with like points", "rounds",
     MAX_TOURNAMENT_ENTRANTS, MAX_TOURNAMENT_ROUNDS, false, swiss_length, fixed_rounds,
     next_fixed_round, swiss_pair, crosstable_add_up_with_tie_break},
    {"knockout", "Knockout", "the loser is out", "games between two rivals, at best of",
     MAX_TOURNAMENT_ENTRANTS, MAX_GAMES_OF_A_PAIR, true, one_game, knockout_rounds,
     knockout_next_round, knockout_pair, knockout_add_up},
    {0},
};

static char *letters_of(const char *name) {
    GString *letters = g_string_new("");
    for (; *name; name++)
        if (*name != '-' && *name != '_' && *name != ' ')
            g_string_append_c(letters, g_ascii_tolower(*name));
    return g_string_free(letters, false);
}

const TournamentFormat *tournament_format_find(const char *name, GError **error) {
    if (!name || !*name)
        return tournament_formats;
    g_autofree char *wanted = letters_of(name);
    g_autoptr(GString) names = g_string_new("");
    for (const TournamentFormat *format = tournament_formats; format->name; format++) {
        g_autofree char *own = letters_of(format->name);
        if (g_str_equal(own, wanted))
            return format;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", format->name);
    }
    g_autofree char *shown = text_plain(name, MAX_NAME_CHARACTERS);
    error_usage(error, "There is no format called '%s'. The formats are %s.", shown, names->str);
    return NULL;
}

bool tournament_format_check(const TournamentFormat *format, unsigned players, unsigned length,
                             GError **error) {
    if (players == 1 || players > (unsigned)format->most_entrants)
        return error_usage(error, "A %s has 2 to %d players, not %u.", format->name,
                           format->most_entrants, players);
    return length <= (unsigned)format->most_length ||
           error_usage(error, "The rounds of a %s can be at most %d, not %u.", format->name,
                       format->most_length, length);
}
