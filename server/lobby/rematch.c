#include "server/lobby/rematch.h"

#include "server/lobby/match_quota.h"
#include "server/match/lifecycle.h"
#include "server/match/match_messages.h"

// A table's settings hold the map that was drawn. This puts back the name that it was drawn by.
static void deal_anew(Settings *settings, const Match *earlier) {
    const Setting *entry;
    for (int i = 0; (entry = settings_entry(match_game(earlier), i)); i++) {
        if (entry->kind != SETTING_FILE)
            continue;
        g_autofree char *name_key = g_strconcat(entry->key, "_name", NULL);
        const char *name = settings_text(earlier->settings, name_key);
        g_autoptr(Settings) redrawn = settings_copy(earlier->settings);
        if (settings_set(redrawn, entry->key, name, NULL) &&
            settings_resolve(redrawn, earlier->seat_count, &earlier->seed, NULL) &&
            g_str_equal(settings_text(redrawn, entry->key), settings_text(settings, entry->key)))
            settings_set(settings, entry->key, name, NULL);
    }
}

// Everybody moves up a seat, so that another starts. Returns how many stay.
static int order_seats(const Match *earlier, SeatSet own, int order[MAX_SEATS]) {
    int count = 0;
    for (int place = 1; place <= earlier->seat_count; place++) {
        int seat = place % earlier->seat_count;
        if (own & SEAT_BIT(seat) || earlier->seats[seat].client || earlier->seats[seat].bot)
            order[count++] = seat;
    }
    return count;
}

void rematch_offer(MatchIndex *matches, Match *earlier, Client *client, Settings *taken) {
    g_autoptr(Settings) settings = taken;
    SeatSet own = match_seats_owned_by(earlier, client->player);
    int order[MAX_SEATS];
    MatchPlan plan = {.seat_count = order_seats(earlier, own, order),
                      .creator = client,
                      .unlisted = earlier->unlisted};
    if (plan.seat_count < MAX(MIN(2, earlier->seat_count), match_game(earlier)->min_seats)) {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), NULL,
                          "The others have left, so there can be no rematch.");
        return;
    }
    if (!match_quota_check_room_to_create(matches, client))
        return;
    deal_anew(settings, earlier);
    settings_use_defaults(settings, true);
    plan.settings = g_steal_pointer(&settings);
    Match *match = lifecycle_create(matches, &plan);
    for (int seat = 0; seat < plan.seat_count; seat++) {
        const Seat *before = &earlier->seats[order[seat]];
        if (own & SEAT_BIT(order[seat]))
            match_take_seat(match, seat, match_occupant_of(client));
        else
            match_keep_seat(match, seat, before->name, &before->identity, before->bot);
    }
    g_strlcpy(match->rematch_of, earlier->code, sizeof match->rematch_of);
    lifecycle_start_if_full(matches, match, client);
    if (match_open_seats(match)) {
        g_strlcpy(earlier->rematch, match->code, sizeof earlier->rematch);
        match_messages_send_table(matches, earlier, NULL);
    }
}

void rematch_note_leaver(MatchIndex *matches, const Match *earlier, const Player *player) {
    Match *offered = match_index_find(matches, earlier->rematch);
    SeatSet kept = offered && match_is_open_to_all(offered) ? match_kept_seats(offered, player) : 0;
    if (kept)
        lifecycle_go_on_without(matches, offered, kept, "has left");
}
