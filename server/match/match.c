#include "server/match/match.h"

#include <string.h>

#include "common/base/text.h"
#include "common/rules/record.h"
#include "common/rules/result_text.h"

enum {
    MAX_LABEL_CHARACTERS = 100
};

Match *match_new(ServerContext *context, Settings *settings, int seats, const Seed *seed) {
    Match *match = g_malloc0(sizeof *match + (size_t)seats * sizeof(Seat));
    match->context = context;
    match->settings = settings;
    match->seed = *seed;
    match->seat_count = seats;
    match->members = g_array_sized_new(false, false, sizeof(MatchMember), (guint)seats);
    match->link.data = match;
    return match;
}

void match_free(Match *match) {
    for (int seat = 0; seat < match->seat_count; seat++)
        match_clear_seat(match, seat);
    g_clear_pointer(&match->alarm, alarm_free);
    g_clear_pointer(&match->record, g_bytes_unref);
    g_free(match->cancel_note);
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

bool match_is_listed(const Match *match) {
    return !match->unlisted && !match->queue;
}

bool match_is_open_to_all(const Match *match) {
    return match->phase == PARLOR__PHASE__WAITING && !match->bots_only;
}

bool match_has_person(const Match *match) {
    for (int seat = 0; seat < match->seat_count; seat++)
        if (match->seats[seat].name && !match->seats[seat].bot)
            return true;
    return false;
}

SeatSet match_open_seats(const Match *match) {
    SeatSet seats = 0;
    for (int seat = 0; seat < match->seat_count; seat++)
        if (!match->seats[seat].name)
            seats |= SEAT_BIT(seat);
    return seats;
}

SeatSet match_kept_seats(const Match *match, const Player *player) {
    SeatSet seats = 0;
    for (int i = 0; i < match->seat_count; i++) {
        const Seat *seat = &match->seats[i];
        if (seat->kept_for && (!player || player_has_identity(player, &seat->identity)))
            seats |= SEAT_BIT(i);
    }
    return seats;
}

SeatSet match_seats_held_by(const Match *match, const Client *client) {
    SeatSet seats = 0;
    for (int seat = 0; seat < match->seat_count; seat++)
        if (match->seats[seat].client == client)
            seats |= SEAT_BIT(seat);
    return seats;
}

SeatSet match_seats_owned_by(const Match *match, const Player *player) {
    SeatSet seats = 0;
    for (int i = 0; i < match->seat_count; i++) {
        const Seat *seat = &match->seats[i];
        if (seat->player ? seat->player == player
                         : seat->name && player_has_identity(player, &seat->identity))
            seats |= SEAT_BIT(i);
    }
    return seats;
}

bool match_is_deserted(const Match *match) {
    SeatSet in_play = match->play && match->seat_count > 1 ? play_in_play(match->play) : 0;
    for (int seat = 0; in_play && seat < match->seat_count; seat++)
        if (in_play & SEAT_BIT(seat) ? match->seats[seat].client != NULL
                                     : !play_fault(match->play, seat))
            return false;
    return in_play;
}

bool match_is_wanted(const Match *match) {
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->name &&
            (!seat->bot || match->bots_only || player_has_identity(seat->player, &match->creator)))
            return true;
    for (guint i = 0; i < match->members->len && !match->bots_only; i++)
        if (player_has_identity(g_array_index(match->members, MatchMember, i).client->player,
                                &match->creator))
            return true;
    return false;
}

MatchMember *match_member(const Match *match, const Client *client) {
    for (guint i = 0; i < match->members->len; i++)
        if (g_array_index(match->members, MatchMember, i).client == client)
            return &g_array_index(match->members, MatchMember, i);
    return NULL;
}

MatchMember *match_add_member(Match *match, Client *client) {
    MatchMember *member = match_member(match, client);
    if (member)
        return member;
    g_ptr_array_add(client->matches, match);
    g_array_append_vals(match->members, &(MatchMember){.client = client}, 1);
    return &g_array_index(match->members, MatchMember, match->members->len - 1);
}

void match_remove_member(Match *match, Client *client) {
    const MatchMember *member = match_member(match, client);
    if (!member)
        return;
    g_array_remove_index_fast(match->members,
                              (guint)(member - (MatchMember *)match->members->data));
    g_ptr_array_remove(client->matches, match);
    SeatSet held = match_seats_held_by(match, client);
    FOR_EACH_SEAT (seat, held) {
        match->seats[seat].client = NULL;
        g_clear_pointer(&match->seats[seat].last_view, view_memory_free);
        match->seats[seat].heading = (Heading){0};
        match->seats[seat].away_since_ms = match->context->now_ms;
    }
}

// A player's second seat is "NAME (2)".
static char *name_for_seat(const Match *match, const Player *player, const char *label) {
    if (label && *label && match->context->options.trusting)
        return text_plain(label, MAX_LABEL_CHARACTERS);
    int others = __builtin_popcount(match_seats_owned_by(match, player));
    return others ? g_strdup_printf("%s (%d)", player->name, others + 1) : g_strdup(player->name);
}

Occupant match_occupant_of(Client *client) {
    return (Occupant){.player = client->player, .client = client, .bot = client->bot};
}

void match_take_seat(Match *match, int seat, Occupant occupant) {
    Player *player = player_hold(occupant.player);
    g_free(match->seats[seat].kept_for);
    match->seats[seat] = (Seat){.name = name_for_seat(match, player, occupant.label),
                                .player = player,
                                .identity = player->identity,
                                .registered = player->registered,
                                .client = occupant.client,
                                .bot = occupant.bot,
                                .away_since_ms = match->context->now_ms};
    if (occupant.client)
        match_add_member(match, occupant.client);
}

void match_clear_seat(Match *match, int index) {
    Seat *seat = &match->seats[index];
    g_clear_pointer(&seat->player, player_release);
    g_free(seat->name);
    g_free(seat->detail);
    g_free(seat->against);
    g_free(seat->kept_for);
    view_memory_free(seat->last_view);
    *seat = (Seat){0};
}

void match_keep_seat(Match *match, int seat, const char *name, const Identity *identity, bool bot) {
    match->seats[seat] = (Seat){.kept_for = g_strdup(name), .identity = *identity, .bot = bot};
    match->by_invitation = true;
    match->invited_at_ms = match->context->now_ms;
}

void match_drop_seats(Match *match, SeatSet seats) {
    int count = 0;
    for (int seat = 0; seat < match->seat_count; seat++)
        if (seats & SEAT_BIT(seat))
            match_clear_seat(match, seat);
        else
            match->seats[count++] = match->seats[seat];
    match->seat_count = count;
}

static Parlor__Outcome **blank_outcomes(int count, Scratch *scratch) {
    Parlor__Outcome **outcomes = SCRATCH_ARRAY(scratch, Parlor__Outcome *, (size_t)count);
    for (int seat = 0; seat < count; seat++)
        parlor__outcome__init(outcomes[seat] = SCRATCH_ARRAY(scratch, Parlor__Outcome, 1));
    return outcomes;
}

Parlor__Outcome **match_outcomes(const Match *match) {
    Scratch *scratch = match->context->scratch;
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
    Scratch *scratch = match->context->scratch;
    Parlor__Record *record = SCRATCH_ARRAY(scratch, Parlor__Record, 1);
    parlor__record__init(record);
    record->match = (char *)match->code;
    record->game = (char *)match_game(match)->name;
    record->rules_version = RULES_VERSION;
    record->settings =
        settings_to_wire(match->settings, match->play ? SETTINGS_FOR_RECORD : SETTINGS_GIVEN,
                         scratch, &record->n_settings);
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

const char *match_why_called_off(const Match *match) {
    return match->unrated == PARLOR__UNRATED__UNRATED_ABORTED         ? "The match was aborted."
           : match->unrated == PARLOR__UNRATED__UNRATED_ENDED_BY_HOST ? "The host ended the match."
                                                                      : NULL;
}

Parlor__ResultText *match_result_text(const Match *match, Parlor__Outcome *const *outcomes) {
    SeatSet piloted = 0;
    for (int seat = 0; seat < match->seat_count; seat++)
        piloted |= match->seats[seat].piloted ? SEAT_BIT(seat) : 0;
    Parlor__ResultText *text =
        result_text_of(match->play, outcomes, piloted, match->context->scratch);
    if (match_why_called_off(match))
        text->verdict = (char *)match_why_called_off(match);
    return text;
}

Parlor__PastMatch *match_summary(const Match *match) {
    Parlor__PastMatch *summary = SCRATCH_ARRAY(match->context->scratch, Parlor__PastMatch, 1);
    parlor__past_match__init(summary);
    summary->match = (char *)match->code;
    summary->game = (char *)match_game(match)->name;
    summary->ended = match->ended;
    summary->n_outcomes = (size_t)match->seat_count;
    summary->outcomes = match_outcomes(match);
    summary->text = match_result_text(match, summary->outcomes);
    summary->unlisted = match->unlisted;
    summary->rated = match->rated;
    return summary;
}
