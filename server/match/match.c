#include "server/match/match.h"

#include <string.h>

#include "common/base/text.h"
#include "common/rules/record.h"

enum {
    MAX_LABEL_CHARACTERS = 100
};

Match *match_new(Server *server, Settings *settings, int seats, const Seed *seed) {
    Match *match = g_malloc0(sizeof *match + (size_t)seats * sizeof(Seat));
    match->server = server;
    match->settings = settings;
    match->seed = *seed;
    match->seat_count = seats;
    match->members = g_array_sized_new(false, false, sizeof(Member), (guint)seats);
    match->link.data = match;
    return match;
}

void match_free(Match *match) {
    for (int seat = 0; seat < match->seat_count; seat++)
        match_clear_seat(match, seat);
    g_clear_pointer(&match->timer, event_free);
    g_clear_pointer(&match->record, g_bytes_unref);
    g_array_unref(match->members);
    play_free(match->play);
    settings_free(match->settings);
    g_free(match);
}

const Game *match_game(const Match *match) {
    return settings_game(match->settings);
}

bool match_is_unfinished(const Match *match) {
    return match->phase == PARLOR__PHASE__WAITING || match->phase == PARLOR__PHASE__PLAYING;
}

SeatSet match_open_seats(const Match *match) {
    SeatSet seats = 0;
    for (int seat = 0; seat < match->seat_count; seat++)
        if (!match->seats[seat].name)
            seats |= SEAT_BIT(seat);
    return seats;
}

SeatSet match_seats_held_by(const Match *match, const Connection *connection) {
    SeatSet seats = 0;
    for (int seat = 0; seat < match->seat_count; seat++)
        if (match->seats[seat].holder == connection)
            seats |= SEAT_BIT(seat);
    return seats;
}

static bool is_player(const Identity *identity, const Player *player) {
    return identity_equal(identity, &player->identity) ||
           (player->registered && identity_equal(identity, &player->guest_identity));
}

SeatSet match_seats_owned_by(const Match *match, const Player *player) {
    SeatSet seats = 0;
    for (int i = 0; i < match->seat_count; i++) {
        const Seat *seat = &match->seats[i];
        if (seat->player ? seat->player == player
                         : seat->name && is_player(&seat->identity, player))
            seats |= SEAT_BIT(i);
    }
    return seats;
}

bool match_is_wanted(const Match *match) {
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->name &&
            (!seat->bot || match->bots_only || is_player(&match->creator, seat->player)))
            return true;
    for (guint i = 0; i < match->members->len && !match->bots_only; i++)
        if (is_player(&match->creator, g_array_index(match->members, Member, i).connection->player))
            return true;
    return false;
}

Member *match_member(const Match *match, const Connection *connection) {
    for (guint i = 0; i < match->members->len; i++)
        if (g_array_index(match->members, Member, i).connection == connection)
            return &g_array_index(match->members, Member, i);
    return NULL;
}

Member *match_add_member(Match *match, Connection *connection) {
    Member *member = match_member(match, connection);
    if (member)
        return member;
    g_ptr_array_add(connection->matches, match);
    g_array_append_vals(match->members, &(Member){.connection = connection}, 1);
    return &g_array_index(match->members, Member, match->members->len - 1);
}

void match_remove_member(Match *match, Connection *connection) {
    const Member *member = match_member(match, connection);
    if (!member)
        return;
    g_array_remove_index_fast(match->members, (guint)(member - (Member *)match->members->data));
    g_ptr_array_remove(connection->matches, match);
    SeatSet held = match_seats_held_by(match, connection);
    FOR_EACH_SEAT (seat, held) {
        match->seats[seat].holder = NULL;
        match->seats[seat].away_since_ms = match->server->now_ms;
    }
}

// A player's second seat is "NAME (2)".
static char *name_for_seat(const Match *match, const Player *player, const char *label) {
    if (label && *label && match->server->options.trusting)
        return text_plain(label, MAX_LABEL_CHARACTERS);
    int others = __builtin_popcount(match_seats_owned_by(match, player));
    return others ? g_strdup_printf("%s (%d)", player->name, others + 1) : g_strdup(player->name);
}

void match_take_seat(Match *match, int seat, Connection *connection, const char *label) {
    Player *player = connection->player;
    match->seats[seat] = (Seat){.name = name_for_seat(match, player, label),
                                .player = player,
                                .identity = player->identity,
                                .registered = player->registered,
                                .holder = connection,
                                .bot = connection->bot};
    player->references++;
    match_add_member(match, connection);
    match_note_seats(match);
}

void match_clear_seat(Match *match, int index) {
    Seat *seat = &match->seats[index];
    g_clear_pointer(&seat->player, player_release);
    g_free(seat->name);
    g_free(seat->detail);
    g_free(seat->against);
    *seat = (Seat){0};
}

void match_note_events(Match *match) {
    if (!match->unsaved)
        g_ptr_array_add(match->server->unsaved, match);
    match->unsaved = true;
}

void match_note_seats(Match *match) {
    match_note_events(match);
    match->seats_unsaved = true;
}

static Parlor__Outcome **blank_outcomes(int count, Scratch *scratch) {
    Parlor__Outcome **outcomes = SCRATCH_ARRAY(scratch, Parlor__Outcome *, (size_t)count);
    for (int seat = 0; seat < count; seat++)
        parlor__outcome__init(outcomes[seat] = SCRATCH_ARRAY(scratch, Parlor__Outcome, 1));
    return outcomes;
}

Parlor__Outcome **match_outcomes(const Match *match) {
    Scratch *scratch = match->server->scratch;
    Parlor__Outcome **outcomes = match->phase == PARLOR__PHASE__OVER
                                     ? play_outcomes(match->play, scratch)
                                     : blank_outcomes(match->seat_count, scratch);
    for (int seat = 0; seat < match->seat_count; seat++) {
        outcomes[seat]->name = match->seats[seat].name;
        if (match->seats[seat].detail)
            outcomes[seat]->detail = match->seats[seat].detail;
        outcomes[seat]->bot = match->seats[seat].bot;
    }
    return outcomes;
}

Parlor__Record *match_record(const Match *match) {
    Scratch *scratch = match->server->scratch;
    Parlor__Record *record = SCRATCH_ARRAY(scratch, Parlor__Record, 1);
    parlor__record__init(record);
    record->match = (char *)match->code;
    record->game = (char *)match_game(match)->name;
    record->rules_version = RULES_VERSION;
    record->settings = settings_to_wire(
        match->settings, match->play ? SETTINGS_ALL : SETTINGS_GIVEN, scratch, &record->n_settings);
    Seed *hash = SCRATCH_ARRAY(scratch, Seed, 1);
    *hash = seed_hash(&match->seed);
    record->seed = (ProtobufCBinaryData){SEED_BYTES, (uint8_t *)match->seed.bytes};
    record->seed_hash = (ProtobufCBinaryData){SEED_BYTES, hash->bytes};
    record->seed_chosen = match->seed_chosen;
    if (match->phase == PARLOR__PHASE__OVER)
        record->events =
            (ProtobufCBinaryData){play_events(match->play)->len, play_events(match->play)->data};
    record->n_outcomes = (size_t)match->seat_count;
    record->outcomes = match_outcomes(match);
    record->ended = match->ended;
    return record;
}
