#include "bot/arena/runner/match_request.h"

uint32_t match_request_send(Link *link, const Job *job, Parlor__SeatOrder *orders, bool listed) {
    Parlor__SeatOrder *seats[MAX_SEATS];
    for (int seat = 0; seat < job->seat_count; seat++)
        seats[seat] = &orders[seat];
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__Create create = PARLOR__CREATE__INIT;
    create.game = (char *)settings_game(job->settings)->name;
    create.settings = settings_to_wire(job->settings, SETTINGS_GIVEN, scratch, &create.n_settings);
    create.n_seats = (size_t)job->seat_count;
    create.seats = seats;
    create.unlisted = !listed;
    create.seed = (char *)job->seed;
    create.holders_keep_time = true;
    return link_request(link, &create.base);
}
