#include "client/core/match_model.h"

#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/rules/registry.h"

static char *distinct_name(const Parlor__Table *table, size_t seat) {
    const char *name = table->seats[seat]->name;
    int before = 0, in_all = 0;
    for (size_t other = 0; *name && other < table->n_seats; other++)
        if (g_str_equal(name, table->seats[other]->name)) {
            before += other < seat;
            in_all++;
        }
    g_autofree char *plain = text_plain(name, MAX_NAME_CHARACTERS);
    return in_all > 1 ? g_strdup_printf("%s (%d)", plain, before + 1) : g_steal_pointer(&plain);
}

static bool take_table(MatchModel *match, const Parlor__Table *table) {
    // A table may start with fewer seats than it had.
    bool may_shrink = !match->latest && (int)table->n_seats >= match->game->min_seats;
    if ((int)table->n_seats > match->seats || ((int)table->n_seats < match->seats && !may_shrink))
        return false;
    while (match->seats > (int)table->n_seats)
        g_clear_pointer(&match->names[--match->seats], g_free);
    message_free(match->table);
    match->table = message_copy(table);
    g_clear_pointer(&match->settings, settings_free);
    match->settings = settings_from_table(match->game, table->settings, table->n_settings);
    match->mine = 0;
    for (int seat = 0; seat < match->seats; seat++) {
        g_free(match->names[seat]);
        match->names[seat] = distinct_name(table, (size_t)seat);
        if (table->seats[seat]->mine)
            match->mine |= SEAT_BIT(seat);
        if (*table->seats[seat]->fault)
            match->waiting &= ~SEAT_BIT(seat);
    }
    return true;
}

MatchModel *match_model_new(const Parlor__Table *table, GError **error) {
    const Game *game = registry_find(table->game, NULL);
    if (!game || table->n_seats < (size_t)game->min_seats ||
        table->n_seats > (size_t)game->max_seats) {
        g_autofree char *name = text_plain(table->game, MAX_NAME_CHARACTERS);
        error_failure(error, "This release of Parlor cannot show '%s' for %zu; try a newer one.",
                      name, table->n_seats);
        return NULL;
    }
    MatchModel *match = g_new0(MatchModel, 1);
    match->game = game;
    match->seats = (int)table->n_seats;
    take_table(match, table);
    return match;
}

MatchModel *match_model_from_answer(const ServerMessage *answer, GError **error) {
    if (MESSAGE_IS(answer, TABLE))
        return match_model_new(answer->table, error);
    message_unexpected(answer, error);
    return NULL;
}

void match_model_free(MatchModel *match) {
    if (!match)
        return;
    for (int seat = 0; seat < match->seats; seat++)
        g_free(match->names[seat]);
    for (size_t index = 0; index < G_N_ELEMENTS(match->states); index++)
        message_free(match->states[index]);
    message_free(match->table);
    message_free(match->result);
    settings_free(match->settings);
    g_free(match);
}

bool match_model_take_state(MatchModel *match, const Parlor__State *state) {
    if (state->seat < SPECTATOR || state->seat >= match->seats ||
        state->n_legal > MAX_LEGAL_MOVES || !match_model_unwrap(match, state))
        return false;
    Parlor__State **kept = &match->states[state->seat + 1];
    message_free(*kept);
    match->latest = *kept = message_copy(state);
    match->latest_ms = clock_now_ms();
    match->waiting = state->waiting & (SEAT_BIT(match->seats) - 1);
    return true;
}

bool match_model_take_result(MatchModel *match, const Parlor__Result *result) {
    if (result && (int)result->n_outcomes != match->seats)
        return false;
    message_free(match->result);
    match->result = result ? message_copy(result) : NULL;
    if (result)
        match->waiting = 0;
    return true;
}

static bool take_moved(MatchModel *match, const Parlor__Moved *moved) {
    if (moved->seat >= (uint32_t)match->seats)
        return false;
    const Parlor__State *state = match_model_state(match, (int)moved->seat);
    if (!state || state->turn == moved->turn)
        match->waiting &= ~SEAT_BIT(moved->seat);
    return true;
}

static bool is_about(const MatchModel *match, const char *code) {
    return g_str_equal(code, match->table->match);
}

MatchChange match_model_take(MatchModel *match, const ServerMessage *message) {
    if (MESSAGE_IS(message, TABLE) && is_about(match, message->table->match))
        return take_table(match, message->table) ? CHANGE_TABLE : CHANGE_NONE;
    if (MESSAGE_IS(message, STATE) && is_about(match, message->state->match))
        return match_model_take_state(match, message->state) ? CHANGE_STATE : CHANGE_NONE;
    if (MESSAGE_IS(message, MOVED) && is_about(match, message->moved->match))
        return take_moved(match, message->moved) ? CHANGE_MOVED : CHANGE_NONE;
    if (MESSAGE_IS(message, RESULT) && is_about(match, message->result->match))
        return match_model_take_result(match, message->result) ? CHANGE_RESULT : CHANGE_NONE;
    if (MESSAGE_IS(message, SAID) && is_about(match, message->said->match))
        return CHANGE_CHAT;
    if (MESSAGE_IS(message, ERROR) && is_about(match, message->error->match))
        return CHANGE_ERROR;
    return CHANGE_NONE;
}

const Parlor__State *match_model_state(const MatchModel *match, int seat) {
    return match->states[seat + 1];
}

const void *match_model_unwrap(const MatchModel *match, const Parlor__State *state) {
    return state && state->view ? registry_unwrap_view(match->game, state->view) : NULL;
}

const void *match_model_view(const MatchModel *match, int seat) {
    return match_model_unwrap(match, match_model_state(match, seat));
}

bool match_model_is_settled(const MatchModel *match) {
    if (!match->latest)
        return false;
    FOR_EACH_SEAT (seat, match->mine) {
        const Parlor__State *state = match_model_state(match, seat);
        if (!state || state->step != match->latest->step)
            return false;
    }
    return match_model_state(match, match_model_first_seat(match));
}

int match_model_first_seat(const MatchModel *match) {
    return first_seat_of(match->mine);
}

bool match_model_is_hot_seat(const MatchModel *match) {
    return __builtin_popcount(match->mine) > 1;
}

bool match_model_is_paced(const MatchModel *match) {
    return game_tick_ms(match->settings) > 0;
}

SeatSet match_model_people(const MatchModel *match) {
    SeatSet people = 0;
    for (int seat = 0; seat < match->seats; seat++)
        people |= match->table->seats[seat]->bot ? 0 : SEAT_BIT(seat);
    return people;
}

int match_model_open_seats(const MatchModel *match) {
    int open = 0;
    for (int seat = 0; seat < match->seats; seat++)
        open += !*match->names[seat];
    return open;
}

const char *match_model_fault(const MatchModel *match, int seat) {
    return match->result ? match->result->outcomes[seat]->fault : match->table->seats[seat]->fault;
}

int match_model_clock_ms(const MatchModel *match, int seat) {
    const Parlor__State *state = match_model_state(match, seat);
    if (!state || !state->clock_ms || match->result)
        return -1;
    int64_t left = match->latest_ms + state->clock_ms - clock_now_ms();
    return (int)CLAMP(left, 0, G_MAXINT / 2); // with room for callers to round it up
}

int match_model_countdown_ms(const MatchModel *match) {
    if (!match->latest || !match_model_is_paced(match))
        return 0;
    int left = match_model_clock_ms(match, match->latest->seat);
    return MAX(left - game_tick_ms(match->settings), 0);
}
