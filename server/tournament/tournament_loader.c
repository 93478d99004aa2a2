#include "server/tournament/tournament_loader.h"

#include <string.h>

#include "server/store/tournaments/tournament_rows.h"
#include "server/tournament/tournament_progress.h"
#include "server/tournament/tournament_saver.h"
#include "server/tournament/tournament_tables.h"

typedef struct {
    TournamentIndex *tournaments;
    Players *players;
} TournamentLoader;

// NULL if the bytes are no identity. The caller releases the player.
static Player *hold_player(Players *players, const char *name, ProtobufCBinaryData bytes) {
    Identity identity;
    if (bytes.len != sizeof identity)
        return NULL;
    memcpy(&identity, bytes.data, sizeof identity);
    return players_hold(players, name, &identity);
}

static bool load_head(const TournamentLoader *loader, const char *code,
                      const Parlor__SavedTournament *saved) {
    if (!saved->plan || saved->seed.len != SEED_BYTES || strlen(code) != CODE_LENGTH ||
        saved->length > MAX_TOURNAMENT_HEATS)
        return false;
    Player *organiser = hold_player(loader->players, saved->organiser, saved->organiser_identity);
    if (!organiser)
        return false;
    Tournament *tournament =
        tournament_new(loader->tournaments->context, saved->plan, organiser, NULL);
    player_release(organiser);
    if (!tournament)
        return false;
    g_strlcpy(tournament->code, code, sizeof tournament->code);
    memcpy(tournament->crosstable.seed.bytes, saved->seed.data, SEED_BYTES);
    tournament->crosstable.length = (int)saved->length;
    tournament->stage = saved->started ? TOURNAMENT_STAGE(RUNNING) : TOURNAMENT_STAGE(GATHERING);
    tournament_index_add(loader->tournaments, tournament);
    return true;
}

static bool load_entrant(const TournamentLoader *loader, Tournament *tournament,
                         const Parlor__SavedEntrant *saved) {
    Player *player = hold_player(loader->players, saved->name, saved->identity);
    tournament_add_entrant(tournament, saved->name, player, saved->bot)->attendance =
        saved->idle        ? ENTRANT_IDLE
        : saved->withdrawn ? ENTRANT_LEFT
                           : ENTRANT_PLAYS;
    if (player)
        player_release(player);
    return player || !tournament->format;
}

static bool load_pairing(const TournamentLoader *loader, Tournament *tournament,
                         const Parlor__SavedPairing *saved) {
    Crosstable *table = &tournament->crosstable;
    if (saved->n_seats < 1 || saved->n_seats > MAX_SEATS || saved->round < 1 ||
        MAX(MAX(saved->round, saved->slot), MAX(saved->map, saved->deal)) > MAX_TOURNAMENT_HEATS)
        return false;
    Pairing *pairing = crosstable_add(table, (int)saved->round, (int)saved->slot,
                                      (int)saved->n_seats, saved->worth);
    pairing->map = (int)saved->map;
    pairing->deal = (int)saved->deal;
    pairing->ceiling = saved->ceiling;
    pairing->is_decided = saved->decided;
    for (size_t seat = 0; seat < saved->n_seats; seat++) {
        const Parlor__SavedPairingSeat *kept = saved->seats[seat];
        if (kept->entrant >= tournament->entrants->len)
            return false;
        pairing->seats[seat] = (SeatResult){.entrant = (int)kept->entrant,
                                            .rank = (int)kept->rank,
                                            .score = kept->score,
                                            .has_fault = kept->has_fault,
                                            .fills_in = kept->fills_in};
    }
    guint index = table->pairings->len - 1;
    Match *match = match_index_find(loader->tournaments->matches, saved->match);
    if (saved->decided)
        g_strlcpy(pairing->match, saved->match, sizeof pairing->match);
    else if (match && match_is_unfinished(match) && match->seat_count == pairing->seat_count)
        tournament_tables_attach(tournament, index, match);
    if (tournament->next_to_seat == index && (pairing->is_decided || *pairing->match))
        tournament->next_to_seat++;
    return true;
}

static bool load_part(void *context, const char *code, TournamentPart part, const void *saved) {
    const TournamentLoader *loader = context;
    Tournament *tournament = tournament_index_find(loader->tournaments, code);
    if (part == TOURNAMENT_PART_HEAD)
        return !tournament && load_head(loader, code, saved);
    return tournament &&
           (part == TOURNAMENT_PART_ENTRANT ? load_entrant(loader, tournament, saved)
                                            : load_pairing(loader, tournament, saved));
}

bool tournament_loader_load_unfinished(TournamentIndex *tournaments, Players *players,
                                       GError **error) {
    if (!tournament_rows_read_parts(match_index_store(tournaments->matches),
                                    tournaments->context->scratch, load_part,
                                    &(TournamentLoader){tournaments, players}, error))
        return false;
    for (guint index = 0; index < tournaments->all->len; index++)
        tournament_tables_set_pace(tournaments, tournaments->all->pdata[index]);
    tournaments->has_unsaved = true;
    tournament_saver_mark_saved(tournaments);
    for (guint index = 0; index < tournaments->all->len; index++)
        tournament_progress_cut_off_heats(tournaments, tournaments->all->pdata[index],
                                          "Its server stopped before the last heat was over.");
    clock_arm(tournaments->wake_up, 0);
    return true;
}
