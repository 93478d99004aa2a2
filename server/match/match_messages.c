#include "server/match/match_messages.h"

#include "common/net/turn_frames.h"
#include "common/rules/presets.h"
#include "server/match/match_clock.h"
#include "server/match/rating_rules.h"
#include "server/match/table_rights.h"

#define FOR_EACH_MEMBER(member, match)                                                             \
    for (const MatchMember *member = (const MatchMember *)(match)->members->data; /* NOLINT */     \
         (member) < (const MatchMember *)(match)->members->data + (match)->members->len;           \
         (member)++)

static Parlor__Seat *describe_seat(const Match *match, int index, const Client *reader) {
    const Seat *seat = &match->seats[index];
    Parlor__Seat *told = SCRATCH_ARRAY(match->context->scratch, Parlor__Seat, 1);
    parlor__seat__init(told);
    told->name = seat->name;
    told->bot = seat->bot;
    told->colour = (uint32_t)seat->colour;
    told->mine = reader && seat->client == reader;
    told->away = seat->name && !seat->client;
    told->autopilot = seat->autopilot;
    told->kept_for = seat->kept_for;
    told->idle = seat->idle && match_is_unfinished(match);
    told->helped = seat->helped;
    told->registered = seat->registered;
    told->detail = reader ? seat->detail : NULL;
    if (match->play)
        told->fault = (char *)fault_name(play_fault(match->play, index));
    if (told->mine)
        told->seed = seed_for_seat(&match->seed, index);
    return told;
}

static SettingsChoice settings_for(const Client *reader) {
    if (!reader)
        return SETTINGS_WITHOUT_FILES;
    return reader->any_settings ? SETTINGS_ALL : SETTINGS_WITHOUT_ADDED;
}

static void describe_rights(const Match *match, const Client *reader, Parlor__Table *table) {
    table->note = match->cancel_note ? match->cancel_note
                                     : (char *)table_rights_describe_idling(match, reader);
    table->warning_ms = table->note ? match_clock_warning_left_ms(match) : 0;
    table->may_start = table_rights_may_start(match, reader);
    table->may_remove_bots = table_rights_is_in_charge(match, reader);
    table->may_claim = table_rights_claimable_seats(match, reader) != 0;
    table->may_abort = table_rights_may_abort(match, reader);
}

Parlor__Table *match_messages_describe_table(const Match *match, const Client *reader) {
    Scratch *scratch = match->context->scratch;
    Parlor__Table *table = SCRATCH_ARRAY(scratch, Parlor__Table, 1);
    parlor__table__init(table);
    table->match = (char *)match->code;
    table->game = (char *)match_game(match)->name;
    table->phase = match->phase;
    table->n_seats = (size_t)match->seat_count;
    table->seats = SCRATCH_ARRAY(scratch, Parlor__Seat *, table->n_seats);
    for (int seat = 0; seat < match->seat_count; seat++)
        table->seats[seat] = describe_seat(match, seat, reader);
    table->settings =
        settings_to_wire(match->settings, settings_for(reader), scratch, &table->n_settings);
    Seed *hash = SCRATCH_ARRAY(scratch, Seed, 1);
    *hash = seed_hash(&match->seed);
    table->seed_hash = (ProtobufCBinaryData){SEED_BYTES, hash->bytes};
    table->unlisted = match->unlisted;
    table->seed_chosen = match->seed_chosen;
    table->rated = match->rated;
    table->rating_note = (char *)rating_rules_describe(match);
    if (!reader || !reader->bot) {
        g_autofree char *summary = presets_summarise(match->settings);
        table->summary = scratch_copy_text(scratch, summary);
    }
    if (reader)
        describe_rights(match, reader, table);
    table->bots_only = match->bots_only;
    table->tournament = (char *)match->tournament;
    table->rematch = (char *)match->rematch;
    return table;
}

void match_messages_send_table(MatchIndex *matches, const Match *match, const Client *asker) {
    const Parlor__Table *for_spectators = NULL;
    FOR_EACH_MEMBER(member, match) {
        Client *reader = member->client;
        bool needs_own = match_seats_held_by(match, reader) || !reader->any_settings ||
                         table_rights_is_in_charge(match, reader);
        if (!needs_own && !for_spectators)
            for_spectators = match_messages_describe_table(match, reader);
        const Parlor__Table *table =
            needs_own ? match_messages_describe_table(match, reader) : for_spectators;
        if (reader == asker)
            connection_answer(reader->connection, &table->base);
        else
            connection_send(reader->connection, &table->base);
    }
    match_index_note_listing(matches, match);
}

static Parlor__State describe_head(const Match *match, int seat) {
    Parlor__State state = play_state_head(match->play, seat, match->context->scratch);
    state.match = (char *)match->code;
    state.clock_ms = match_clock_left_ms(match, seat);
    return state;
}

// `view` starts empty. It is encoded when first needed, and then used for all who share it.
static Parlor__State describe_state(const Match *match, int seat, ProtobufCBinaryData *view) {
    Scratch *scratch = match->context->scratch;
    if (!view->data || !match_game(match)->same_view_for_all)
        *view = turn_frames_encode_view(play_view(match->play, seat, scratch), scratch);
    return describe_head(match, seat);
}

static void send_short_state(Match *match, int seat, const Client *reader) {
    Scratch *scratch = match->context->scratch;
    ViewMemory **memory = &match->seats[seat].last_view;
    if (!*memory)
        *memory = view_memory_new(match_game(match)->view_type);
    ShortView view = view_memory_shorten(*memory, play_view(match->play, seat, scratch));
    Parlor__State state = describe_head(match, seat);
    Parlor__Kept kept = PARLOR__KEPT__INIT;
    kept.n_lists = view.kept_count;
    kept.lists = view.kept;
    state.kept = &kept;
    state.shortening_case =
        kept.n_lists > 0 ? PARLOR__STATE__SHORTENING_KEPT : PARLOR__STATE__SHORTENING__NOT_SET;
    connection_send_state(reader->connection, &state, turn_frames_encode_view(view.view, scratch));
    if (play_is_over(match->play))
        g_clear_pointer(memory, view_memory_free);
}

static void send_state(Match *match, int seat, Client *reader, ProtobufCBinaryData *view) {
    if (seat != SPECTATOR && reader->wants_short_views) {
        send_short_state(match, seat, reader);
        return;
    }
    Parlor__State state = describe_state(match, seat, view);
    connection_send_state(reader->connection, &state, *view);
}

// A bot hears only when it is among the seats that are `asked` to move, and at the end.
static bool wants_state(const Match *match, int seat, SeatSet asked) {
    const Client *client = match->seats[seat].client;
    return client && (!client->bot || asked & SEAT_BIT(seat) || play_is_over(match->play));
}

static bool is_spectator(const Match *match, const MatchMember *member) {
    return member->watches && !match_seats_held_by(match, member->client);
}

void match_messages_send_states(Match *match) {
    ProtobufCBinaryData view = {0};
    for (int seat = 0; seat < match->seat_count; seat++)
        if (wants_state(match, seat, play_newly_asked(match->play)))
            send_state(match, seat, match->seats[seat].client, &view);
    g_autoptr(GString) frame = NULL;
    FOR_EACH_MEMBER(member, match) {
        if (!is_spectator(match, member))
            continue;
        if (!frame) {
            Parlor__State state = describe_state(match, SPECTATOR, &view);
            frame = g_string_new("");
            turn_frames_append_state(frame, &state, view);
        }
        connection_send_frames(member->client->connection, frame);
    }
}

void match_messages_send_moved(const Match *match, int seat) {
    Parlor__Moved moved = PARLOR__MOVED__INIT;
    moved.match = (char *)match->code;
    moved.seat = (uint32_t)seat;
    moved.turn = play_turn(match->play, seat);
    FOR_EACH_MEMBER(member, match) {
        if (is_spectator(match, member) ||
            (!member->client->bot && match_seats_held_by(match, member->client)))
            connection_send(member->client->connection, &moved.base);
    }
}

static void describe_rating_changes(const Match *match, Parlor__Result *result) {
    Scratch *scratch = match->context->scratch;
    result->rating_changes =
        SCRATCH_ARRAY(scratch, Parlor__RatingChange *, (size_t)match->seat_count);
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (!match->seats[seat].rated)
            continue;
        Parlor__RatingChange *change = SCRATCH_ARRAY(scratch, Parlor__RatingChange, 1);
        parlor__rating_change__init(result->rating_changes[result->n_rating_changes++] = change);
        change->seat = (uint32_t)seat;
        change->rating = match->seats[seat].rating;
        change->change = match->seats[seat].rating_change;
    }
}

static Parlor__Result describe_result(const Match *match) {
    Parlor__Result result = PARLOR__RESULT__INIT;
    result.match = (char *)match->code;
    result.n_outcomes = (size_t)match->seat_count;
    result.outcomes = match_outcomes(match);
    result.text = match_result_text(match, result.outcomes);
    result.seed = (ProtobufCBinaryData){SEED_BYTES, (uint8_t *)match->seed.bytes};
    result.rating_note = (char *)rating_rules_describe(match);
    describe_rating_changes(match, &result);
    return result;
}

void match_messages_send_result(const Match *match) {
    Parlor__Result result = describe_result(match);
    FOR_EACH_MEMBER(member, match) {
        connection_send(member->client->connection, &result.base);
    }
}

void match_messages_catch_up(Match *match, Client *client) {
    if (!match->play || match->untold_result)
        return;
    ProtobufCBinaryData view = {0};
    SeatSet held = match_seats_held_by(match, client);
    FOR_EACH_SEAT (seat, held) {
        g_clear_pointer(&match->seats[seat].last_view, view_memory_free);
        if (wants_state(match, seat, play_waiting(match->play)))
            send_state(match, seat, client, &view);
    }
    if (!held)
        send_state(match, SPECTATOR, client, &view);
    if (match->phase == PARLOR__PHASE__OVER) {
        Parlor__Result result = describe_result(match);
        connection_send(client->connection, &result.base);
    }
}
