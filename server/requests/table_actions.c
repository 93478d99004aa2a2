#include "server/requests/table_actions.h"

#include "server/lobby/match_search.h"
#include "server/match/lifecycle.h"
#include "server/match/match_clock.h"
#include "server/match/match_messages.h"
#include "server/match/rating_rules.h"
#include "server/match/table_rights.h"
#include "server/match/turns.h"

#define ACTION(name) PARLOR__TABLE_ACTION__KIND__##name

// Each of these returns a sentence on why it cannot be done, or NULL once it is.

static const char *start(MatchIndex *matches, Match *match, Client *client) {
    SeatSet open = match_open_seats(match);
    if (!table_rights_is_in_charge(match, client))
        return "Only the creator of a match that is waiting can start it.";
    if (match->seat_count - __builtin_popcount(open) < match_game(match)->min_seats)
        return "This game needs more players than are seated.";
    if (!table_rights_can_shrink(match, open))
        return "Somebody here has an older Parlor, which needs every seat filled. Add bots.";
    match_drop_seats(match, open);
    lifecycle_start_if_full(matches, match, client);
    return NULL;
}

static const char *remove_bot(MatchIndex *matches, Match *match, Client *client, uint32_t seat) {
    if (!table_rights_is_in_charge(match, client))
        return "Only the creator of a match that is waiting can remove a bot.";
    if (seat >= (uint32_t)match->seat_count || !match->seats[seat].bot)
        return "No bot has that seat.";
    Client *bot = match->seats[seat].client;
    match_clear_seat(match, (int)seat);
    if (bot && bot != client && !match_seats_held_by(match, bot)) {
        // To the bot it is as if the match were off, which every release takes calmly.
        Parlor__Table *table = match_messages_describe_table(match, bot);
        table->phase = PARLOR__PHASE__CANCELLED;
        table->note = "The match's creator has removed this bot.";
        connection_send(bot->connection, &table->base);
        match_remove_member(match, bot);
    }
    lifecycle_start_if_full(matches, match, client);
    return NULL;
}

static const char *decline(MatchIndex *matches, Match *match, Client *client) {
    SeatSet kept = match_is_open_to_all(match) ? match_kept_seats(match, client->player) : 0;
    if (!kept)
        return "No seat is kept for you there.";
    lifecycle_go_on_without(matches, match, kept, "declined");
    return NULL;
}

// A client of 1.0.0 shows no Table's note, and nobody may be put out unwarned.
static void warn_in_chat(const Match *match, const Client *idler) {
    Parlor__Said said = PARLOR__SAID__INIT;
    said.match = (char *)match->code;
    said.name = "Parlor";
    said.text = (char *)table_rights_describe_idling(match, idler);
    connection_send(idler->connection, &said.base);
}

static const char *claim(MatchIndex *matches, Match *match, Client *client) {
    SeatSet idlers = table_rights_claimable_seats(match, client);
    if (!idlers)
        return "You can claim only when a rival has kept you waiting for a while.";
    FOR_EACH_SEAT (seat, idlers) {
        match->seats[seat].claimed_at_ms = match->context->now_ms;
        match->seats[seat].warned_again = false;
        const Client *idler = match->seats[seat].client;
        if (idler && !idler->any_settings)
            warn_in_chat(match, idler);
    }
    match_clock_update(match);
    match_messages_send_table(matches, match, client);
    return NULL;
}

static const char *abort_match(MatchIndex *matches, Match *match, Client *client) {
    if (!table_rights_may_abort(match, client))
        return "You can abort only when your rivals have kept you waiting for their first move.";
    turns_call_off(matches, match, UNRATED(ABORTED));
    return NULL;
}

static const char *carry_out(MatchIndex *matches, Match *match, Client *client,
                             const Parlor__TableAction *action) {
    switch (action->kind) {
    case ACTION(START):
        return start(matches, match, client);
    case ACTION(REMOVE_BOT):
        return remove_bot(matches, match, client, action->seat);
    case ACTION(DECLINE):
        return decline(matches, match, client);
    case ACTION(CLAIM):
        return claim(matches, match, client);
    case ACTION(ABORT):
        return abort_match(matches, match, client);
    default:
        return "This server does not know that action.";
    }
}

void table_actions_answer(MatchIndex *matches, Client *client,
                          const Parlor__ClientMessage *message) {
    Match *match = match_search(matches, client, message->table_action->match);
    const char *objection = match ? carry_out(matches, match, client, message->table_action) : NULL;
    if (objection)
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), match->code, "%s", objection);
}
