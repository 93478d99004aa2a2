#include "server/tournament/tournament_saver.h"

#include "server/store/tournaments/tournament_rows.h"
#include "server/tournament/tournament_messages.h"

static ProtobufCBinaryData identity_bytes(const Player *player) {
    return player ? (ProtobufCBinaryData){sizeof(Identity), (uint8_t *)player->identity.bytes}
                  : (ProtobufCBinaryData){0};
}

static bool write_head(Store *store, const Tournament *tournament, GError **error) {
    Parlor__SavedTournament saved = PARLOR__SAVED_TOURNAMENT__INIT;
    saved.plan = tournament->plan;
    saved.organiser = tournament->organiser->name;
    saved.organiser_identity = identity_bytes(tournament->organiser);
    saved.seed = (ProtobufCBinaryData){SEED_BYTES, (uint8_t *)tournament->crosstable.seed.bytes};
    saved.started = tournament->stage == TOURNAMENT_STAGE(RUNNING);
    saved.length = (uint32_t)tournament->crosstable.length;
    return tournament_rows_write_part(store, tournament->code, TOURNAMENT_PART_HEAD, 0, &saved.base,
                                      error);
}

static bool write_entrants(Store *store, const Tournament *tournament, GError **error) {
    int count = (int)tournament->entrants->len;
    for (int number = 0; number < count; number++) {
        const TournamentEntrant *entrant = tournament_entrant(tournament, number);
        if (!entrant->unsaved)
            continue;
        Parlor__SavedEntrant saved = PARLOR__SAVED_ENTRANT__INIT;
        saved.name = entrant->name;
        saved.identity = identity_bytes(entrant->player);
        saved.bot = entrant->bot;
        saved.withdrawn = entrant->attendance != ENTRANT_PLAYS;
        saved.idle = entrant->attendance == ENTRANT_IDLE;
        if (!tournament_rows_write_part(store, tournament->code, TOURNAMENT_PART_ENTRANT, number,
                                        &saved.base, error))
            return false;
    }
    return tournament_rows_keep_entrants(store, tournament->code, count, error);
}

static bool write_pairing(Store *store, const Tournament *tournament, guint index, GError **error) {
    const Pairing *pairing = crosstable_pairing(&tournament->crosstable, index);
    Parlor__SavedPairingSeat seats[MAX_SEATS], *list[MAX_SEATS];
    for (int seat = 0; seat < pairing->seat_count; seat++) {
        const SeatResult *result = &pairing->seats[seat];
        parlor__saved_pairing_seat__init(list[seat] = &seats[seat]);
        seats[seat].entrant = (uint32_t)result->entrant;
        seats[seat].rank = (uint32_t)result->rank;
        seats[seat].score = result->score;
        seats[seat].has_fault = result->has_fault;
        seats[seat].fills_in = result->fills_in;
    }
    Parlor__SavedPairing saved = PARLOR__SAVED_PAIRING__INIT;
    saved.round = (uint32_t)pairing->round;
    saved.slot = (uint32_t)pairing->slot;
    saved.map = (uint32_t)pairing->map;
    saved.deal = (uint32_t)pairing->deal;
    saved.ceiling = pairing->ceiling;
    saved.worth = pairing->worth;
    saved.decided = pairing->is_decided;
    saved.match = (char *)pairing->match;
    saved.n_seats = (size_t)pairing->seat_count;
    saved.seats = list;
    return tournament_rows_write_part(store, tournament->code, TOURNAMENT_PART_PAIRING, (int)index,
                                      &saved.base, error);
}

static bool write_changes(Store *store, const Tournament *tournament, GError **error) {
    bool written = (!tournament->head_unsaved || write_head(store, tournament, error)) &&
                   (!tournament->entrants_unsaved || write_entrants(store, tournament, error));
    const GArray *unsaved = tournament->unsaved_pairings;
    for (guint each = 0; written && each < unsaved->len; each++)
        written = write_pairing(store, tournament, g_array_index(unsaved, guint, each), error);
    return written;
}

// One that never had a round is in nobody's history.
static bool write_finished(Store *store, Tournament *tournament, GError **error) {
    scratch_reset(tournament->context->scratch);
    g_autoptr(GArray) players = g_array_new(false, false, sizeof(Identity));
    if (tournament->crosstable.pairings->len > 0)
        g_array_append_val(players, tournament->organiser->identity);
    for (int number = 0; players->len > 0 && number < (int)tournament->entrants->len; number++)
        if (tournament_entrant(tournament, number)->player)
            g_array_append_val(players, tournament_entrant(tournament, number)->player->identity);
    return tournament_rows_write_finished(store, tournament_messages_summary(tournament),
                                          tournament_messages_describe(tournament), players, error);
}

bool tournament_saver_write(const TournamentIndex *tournaments, GError **error) {
    Store *store = match_index_store(tournaments->matches);
    bool written = true;
    for (guint index = 0; tournaments->has_unsaved && written && index < tournaments->all->len;
         index++) {
        Tournament *tournament = tournaments->all->pdata[index];
        if (tournament_is_over(tournament))
            written = write_finished(store, tournament, error);
        else if (store_keeps_matches(store))
            written = write_changes(store, tournament, error);
    }
    return written;
}

void tournament_saver_mark_saved(TournamentIndex *tournaments) {
    for (guint index = tournaments->all->len; tournaments->has_unsaved && index > 0; index--) {
        Tournament *tournament = tournaments->all->pdata[index - 1];
        for (int number = 0;
             tournament->entrants_unsaved && number < (int)tournament->entrants->len; number++)
            tournament_entrant(tournament, number)->unsaved = false;
        tournament->head_unsaved = tournament->entrants_unsaved = false;
        g_array_set_size(tournament->unsaved_pairings, 0);
        if (tournament_is_over(tournament))
            tournament_index_remove(tournaments, tournament);
    }
    tournaments->has_unsaved = false;
}
