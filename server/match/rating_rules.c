#include "server/match/rating_rules.h"

// A text setting, such as the list to reverse, lets the creator choose the deal as a seed does.
static bool has_chosen_deal(const Match *match) {
    const Setting *entry;
    for (int i = 0; (entry = settings_entry(match_game(match), i)); i++)
        if (entry->kind == SETTING_TEXT && entry->help &&
            settings_is_given(match->settings, entry->key))
            return true;
    return match->seed_chosen;
}

bool rating_rules_allow(const Match *match) {
    for (int i = 0; i < match->seat_count; i++) {
        const Seat *seat = &match->seats[i];
        if (!seat->player->registered || seat->autopilot ||
            match_seats_owned_by(match, seat->player) != SEAT_BIT(i))
            return false;
    }
    return match->seat_count > 1 && !match->clients_keep_time && !has_chosen_deal(match);
}
