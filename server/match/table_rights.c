#include "server/match/table_rights.h"

#include "server/match/match_clock.h"

static const Client *member_at(const Match *match, guint index) {
    return g_array_index(match->members, MatchMember, index).client;
}

bool table_rights_is_in_charge(const Match *match, const Client *client) {
    if (!match_is_open_to_all(match))
        return false;
    for (guint i = 0; i < match->members->len; i++)
        if (player_has_identity(member_at(match, i)->player, &match->creator))
            return member_at(match, i)->player == client->player;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->client && !seat->bot)
            return seat->client == client;
    return false;
}

bool table_rights_can_shrink(const Match *match, SeatSet seats) {
    // The terminal of 1.0.0 stops following a table whose number of seats changes.
    for (guint i = 0; i < match->members->len; i++)
        if (!member_at(match, i)->bot && !member_at(match, i)->any_settings)
            return false;
    return match->seat_count - __builtin_popcount(seats) >= match_game(match)->min_seats;
}

bool table_rights_may_start(const Match *match, const Client *client) {
    return table_rights_is_in_charge(match, client) &&
           table_rights_can_shrink(match, match_open_seats(match));
}

static SeatSet idle_seats(const Match *match, bool warned) {
    SeatSet seats = 0;
    for (int i = 0; i < match->seat_count && match->phase == PARLOR__PHASE__PLAYING; i++)
        if (match->seats[i].idle && (match->seats[i].claimed_at_ms != 0) == warned)
            seats |= SEAT_BIT(i);
    return seats;
}

static bool is_kept_waiting(const Match *match, const Client *client) {
    SeatSet held = match->phase == PARLOR__PHASE__PLAYING ? match_seats_held_by(match, client) : 0;
    FOR_EACH_SEAT (seat, held) {
        if (!play_fault(match->play, seat))
            return !(held & play_waiting(match->play));
    }
    return false;
}

SeatSet table_rights_claimable_seats(const Match *match, const Client *client) {
    return is_kept_waiting(match, client) ? idle_seats(match, false) : 0;
}

bool table_rights_may_abort(const Match *match, const Client *client) {
    if (*match->tournament || !is_kept_waiting(match, client))
        return false;
    for (int i = 0; i < match->seat_count; i++)
        if (match->seats[i].client != client &&
            (!match->seats[i].idle || play_moves_made(match->play, i) > 0))
            return false;
    return true;
}

const char *table_rights_describe_idling(const Match *match, const Client *reader) {
    SeatSet warned = idle_seats(match, true);
    SeatSet named = warned ? warned : table_rights_claimable_seats(match, reader);
    if (!named)
        return NULL;
    uint32_t seconds = (match_clock_warning_left_ms(match) + 999) / 1000;
    g_autoptr(GString) text = g_string_new("");
    if (warned & match_seats_held_by(match, reader)) {
        g_string_printf(text, "You are being waited for. Move within %u s, or you are out.",
                        seconds);
        return scratch_copy_text(match->context->scratch, text->str);
    }
    FOR_EACH_SEAT (seat, named) {
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", match->seats[seat].name);
    }
    if (warned)
        g_string_append_printf(text, " must move within %u s, or be out.", seconds);
    else
        g_string_append(text, named & (named - 1) ? " are not moving." : " is not moving.");
    return scratch_copy_text(match->context->scratch, text->str);
}
