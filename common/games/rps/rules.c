#include "common/games/rps/rules.h"

#include <string.h>

#include "common/rules/settings.h"
#include "rps.pb-c.h"

enum {
    SEATS = 2,
    BOTH_SEATS = SEAT_BIT(0) | SEAT_BIT(1),
    SPELLINGS = 3,
};

typedef struct {
    int rounds;
    int played;
    int half_points[SEATS];
    Move last[SEATS];
    SeatSet out;
} Rps;

static const char *const spellings[SPELLINGS][RPS_THROWS] = {
    {"rock", "paper", "scissors"},
    {"r", "p", "s"},
    {"stein", "papir", "saks"},
};

const char *rps_throw_text(Move move) {
    return spellings[0][move];
}

Move rps_throw_from_text(const char *word) {
    for (int spelling = 0; spelling < SPELLINGS; spelling++)
        for (Move move = 0; move < RPS_THROWS; move++)
            if (word[0] == spellings[spelling][move][0] &&
                strcmp(word, spellings[spelling][move]) == 0)
                return move;
    return MOVE_REFUSED;
}

static void *start(const Settings *settings, int seats G_GNUC_UNUSED,
                   const Seed *seed G_GNUC_UNUSED) {
    Rps *rps = g_new0(Rps, 1);
    rps->rounds = settings_number(settings, "rounds");
    return rps;
}

static SeatSet in_play(const void *state) {
    const Rps *rps = state;
    return rps->played < rps->rounds ? BOTH_SEATS & ~rps->out : 0;
}

static SeatSet due(const void *state) {
    const Rps *rps = state;
    return rps->out ? 0 : in_play(rps);
}

static int legal(const void *state G_GNUC_UNUSED, int seat G_GNUC_UNUSED, Move *moves) {
    for (Move move = 0; move < RPS_THROWS; move++)
        moves[move] = move;
    return RPS_THROWS;
}

static Move read_move(const void *state G_GNUC_UNUSED, int seat G_GNUC_UNUSED, const char *word,
                      const char **why) {
    Move move = rps_throw_from_text(word);
    if (move == MOVE_REFUSED)
        *why = "A move is rock, paper or scissors (r, p or s).";
    return move;
}

static void apply(void *state, const Move *moves) {
    Rps *rps = state;
    int payoff = rps_payoff(moves[0], moves[1]);
    rps->half_points[0] += 1 + payoff;
    rps->half_points[1] += 1 - payoff;
    memcpy(rps->last, moves, sizeof rps->last);
    rps->played++;
}

static void retire(void *state, int seat) {
    Rps *rps = state;
    rps->out |= SEAT_BIT(seat);
}

static double points(const Rps *rps, int seat) {
    bool left_alone = rps->out == SEAT_BIT(1 - seat);
    return rps->half_points[seat] / 2.0 + (left_alone ? rps->rounds - rps->played : 0);
}

static const ProtobufCMessage *view(const void *state, int seat, Scratch *scratch) {
    const Rps *rps = state;
    int mine = seat == SPECTATOR ? 0 : seat;
    struct Seen {
        Parlor__RpsView view;
        Parlor__RpsRound last;
    } *seen = SCRATCH_ARRAY(scratch, struct Seen, 1);
    *seen = (struct Seen){PARLOR__RPS_VIEW__INIT, PARLOR__RPS_ROUND__INIT};
    seen->view.rounds = rps->rounds;
    seen->view.played = rps->played;
    seen->view.my_points = points(rps, mine);
    seen->view.their_points = points(rps, 1 - mine);
    if (rps->played > 0) {
        seen->last.mine = (char *)rps_throw_text(rps->last[mine]);
        seen->last.theirs = (char *)rps_throw_text(rps->last[1 - mine]);
        seen->view.last = &seen->last;
    }
    return &seen->view.base;
}

static Standing standing(const void *state, int seat) {
    return (Standing){.score = points(state, seat)};
}

static void summarise(const void *state, int seat, GString *text) {
    const Rps *rps = state;
    double won = rps->half_points[seat] / 2.0, unplayed = points(rps, seat) - won;
    g_string_append_printf(text, "%.10g point%s to %.10g in %d round%s", won, won == 1 ? "" : "s",
                           rps->half_points[1 - seat] / 2.0, rps->played,
                           rps->played == 1 ? "" : "s");
    if (unplayed > 0)
        g_string_append_printf(text, ", and %.10g for the rest", unplayed);
}

static void narrate(const void *state G_GNUC_UNUSED, SeatSet movers G_GNUC_UNUSED,
                    const Move *moves, const char *const *names, GString *line) {
    g_string_append_printf(line, "%s: %s. %s: %s -> ", names[0], rps_throw_text(moves[0]), names[1],
                           rps_throw_text(moves[1]));
    int payoff = rps_payoff(moves[0], moves[1]);
    if (payoff == 0)
        g_string_append(line, "tie");
    else
        g_string_append_printf(line, "%s wins", names[payoff > 0 ? 0 : 1]);
}

static const Setting settings[] = {
    {.key = "rounds",
     .label = "Rounds",
     .phrase = "{} round(s)",
     .kind = SETTING_NUMBER,
     .help = "rounds in a match",
     .min = 1,
     .max = RPS_MAX_ROUNDS,
     .for_bots = 1000,
     .for_people = 100},
    {0},
};

static const Preset presets[] = {
    {"Standard", "rounds=15"}, {"Quick", "rounds=5"}, {"Marathon", "rounds=100"}, {0}};

const Game rps_game = {
    .name = "rps",
    .title = "Rock, paper, scissors",
    .rules = "Each round, both players choose rock, paper or scissors in secret.\n"
             "Rock beats scissors, scissors beat paper, and paper beats rock.\n"
             "A win is one point and a tie is half a point each. Most points wins.",
    .min_seats = SEATS,
    .max_seats = SEATS,
    .length_key = "rounds",
    .settings = settings,
    .presets = presets,
    .view_type = &parlor__rps_view__descriptor,
    .start = start,
    .free = g_free,
    .in_play = in_play,
    .due = due,
    .legal = legal,
    .read_move = read_move,
    .move_text = rps_throw_text,
    .apply = apply,
    .retire = retire,
    .view = view,
    .standing = standing,
    .summarise = summarise,
    .narrate = narrate,
};
