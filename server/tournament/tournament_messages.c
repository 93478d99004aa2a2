#include "server/tournament/tournament_messages.h"

#include "common/results/pairings/knockout.h"
#include "server/tournament/tournament_headings.h"
#include "server/tournament/tournament_standings.h"

Parlor__Tournament *tournament_messages_summary(Tournament *tournament) {
    Scratch *scratch = tournament->context->scratch;
    Parlor__Tournament *told = SCRATCH_ARRAY(scratch, Parlor__Tournament, 1);
    parlor__tournament__init(told);
    told->tournament = tournament->code;
    told->format = (char *)(tournament->format ? tournament->format->name : HEATS_FORMAT);
    told->n_games = tournament->games->len;
    told->games = SCRATCH_ARRAY(scratch, char *, told->n_games);
    for (size_t index = 0; index < told->n_games; index++)
        told->games[index] = (char *)settings_game(tournament->games->pdata[index])->name;
    told->stage = tournament->stage;
    told->title = tournament_title(tournament);
    told->heading = tournament_heading(tournament);
    told->note = tournament_note(tournament);
    told->figure_name = tournament_figure_name(tournament);
    told->organiser = tournament->organiser->name;
    told->unlisted = tournament->plan->unlisted;
    told->players = tournament->plan->players;
    told->entrants = tournament->entrants->len;
    told->round = (uint32_t)crosstable_round(&tournament->crosstable);
    told->rounds = (uint32_t)tournament_rounds(tournament);
    if (tournament->format && tournament_is_between_rounds(tournament))
        told->next_ms =
            (uint32_t)MAX(tournament_next_round_ms(tournament) - tournament->context->now_ms, 0);
    told->ended = tournament->ended;
    told->open = !tournament_why_closed(tournament);
    told->you = -1;
    return told;
}

static const char *status_of(const Tournament *tournament, const TournamentEntrant *entrant) {
    if (entrant->is_out)
        return "out";
    if (entrant->attendance != ENTRANT_PLAYS)
        return entrant->attendance == ENTRANT_IDLE ? "idle" : "left";
    return entrant->player && !entrant->client && !tournament_is_over(tournament) ? "away" : "";
}

static void add_standings(Tournament *tournament, Parlor__Tournament *told) {
    Scratch *scratch = tournament->context->scratch;
    const PointsRow *rows = tournament_standings(tournament);
    told->n_standings = tournament->entrants->len;
    told->standings = SCRATCH_ARRAY(scratch, Parlor__TournamentStanding *, told->n_standings);
    for (size_t place = 0; place < told->n_standings; place++) {
        const TournamentEntrant *entrant = tournament_entrant(tournament, rows[place].entrant);
        Parlor__TournamentStanding *standing = told->standings[place] =
            SCRATCH_ARRAY(scratch, Parlor__TournamentStanding, 1);
        parlor__tournament_standing__init(standing);
        standing->rank = (uint32_t)rows[place].rank;
        standing->name = entrant->name;
        standing->points = rows[place].points;
        standing->figure = tournament_figure(tournament, &rows[place]);
        standing->tie_break = rows[place].tie_break;
        standing->games = (uint32_t)rows[place].games;
        standing->entrant = (uint32_t)entrant->number;
        standing->bot = entrant->bot;
        standing->status = (char *)status_of(tournament, entrant);
    }
}

static Parlor__TournamentPairing *describe_pairing(const Tournament *tournament,
                                                   const Pairing *pairing) {
    Scratch *scratch = tournament->context->scratch;
    Parlor__TournamentPairing *told = SCRATCH_ARRAY(scratch, Parlor__TournamentPairing, 1);
    parlor__tournament_pairing__init(told);
    told->round = (uint32_t)pairing->round;
    told->slot = (uint32_t)pairing->slot;
    told->match = (char *)pairing->match;
    told->decided = pairing->is_decided;
    if (pairing->is_decided && !*pairing->match)
        told->note = pairing->seat_count == 1 ? "bye" : "walkover";
    told->n_seats = (size_t)pairing->seat_count;
    told->seats = SCRATCH_ARRAY(scratch, Parlor__TournamentSeat *, told->n_seats);
    for (int index = 0; index < pairing->seat_count; index++) {
        const SeatResult *result = &pairing->seats[index];
        Parlor__TournamentSeat *seat = told->seats[index] =
            SCRATCH_ARRAY(scratch, Parlor__TournamentSeat, 1);
        parlor__tournament_seat__init(seat);
        seat->entrant = (uint32_t)result->entrant;
        seat->name = tournament_entrant(tournament, result->entrant)->name;
        seat->score = result->score;
        seat->won = pairing->seat_count > 1 && pairing_share_won(pairing, index) == 1;
        seat->fills_in = result->fills_in;
    }
    return told;
}

static Parlor__TournamentPairing *describe_tie(const Tournament *tournament,
                                               const KnockoutTie *tie) {
    Parlor__TournamentPairing *told = describe_pairing(tournament, tie->latest);
    for (size_t seat = 0; seat < told->n_seats; seat++)
        told->seats[seat]->won = (int)told->seats[seat]->entrant == tie->winner;
    g_autofree char *game = g_strdup_printf("game %d", tie->games);
    if (tie->is_by_lot)
        told->note = "by lot";
    else if (tie->games > 1 && !*told->note)
        told->note = scratch_copy_text(tournament->context->scratch, game);
    return told;
}

static void add_bracket(const Tournament *tournament, Parlor__Tournament *told) {
    const Crosstable *table = &tournament->crosstable;
    int latest = crosstable_round(table);
    for (int round = 1; round <= latest; round++) {
        int slots = knockout_slots(table, round);
        if (round < latest && 2 * slots > MAX_TOLD_PAIRINGS)
            continue;
        g_autofree KnockoutTie *ties = knockout_ties(table, round);
        for (int slot = 0; slot < MIN(slots, MAX_TOLD_PAIRINGS); slot++)
            told->pairings[told->n_pairings++] = describe_tie(tournament, &ties[slot]);
    }
}

static void add_latest_round(const Tournament *tournament, Parlor__Tournament *told) {
    const Crosstable *table = &tournament->crosstable;
    guint index = table->pairings->len;
    while (index > 0 && crosstable_pairing(table, index - 1)->round == crosstable_round(table))
        index--;
    for (; index < table->pairings->len && told->n_pairings < MAX_TOLD_PAIRINGS; index++)
        told->pairings[told->n_pairings++] =
            describe_pairing(tournament, crosstable_pairing(table, index));
}

Parlor__Tournament *tournament_messages_describe(Tournament *tournament) {
    Parlor__Tournament *told = tournament_messages_summary(tournament);
    add_standings(tournament, told);
    told->pairings =
        SCRATCH_ARRAY(tournament->context->scratch, Parlor__TournamentPairing *, MAX_TOLD_PAIRINGS);
    if (tournament->format && tournament->format->is_bracket)
        add_bracket(tournament, told);
    else
        add_latest_round(tournament, told);
    return told;
}

static Parlor__Tournament address_to(const Tournament *tournament, const Parlor__Tournament *whole,
                                     const Client *reader) {
    Parlor__Tournament told = *whole;
    const TournamentEntrant *own = tournament_find_entrant(tournament, reader->player);
    bool goes_on = !tournament_is_over(tournament);
    told.you = own ? own->number : -1;
    told.following = goes_on && tournament_is_followed_by(tournament, reader);
    told.playing = goes_on && own && own->client == reader;
    told.match = told.playing ? (char *)own->match : "";
    told.may_start = tournament_may_start(tournament, reader);
    told.may_end = goes_on && reader->player == tournament->organiser;
    return told;
}

static bool is_playing_bot(const Tournament *tournament, const Client *reader) {
    return reader->bot && reader->player != tournament->organiser &&
           tournament_find_entrant(tournament, reader->player);
}

// The best, and then the reader's own row. A bot that plays needs no more than a podium.
static void shorten(const Tournament *tournament, const Client *reader, Parlor__Tournament *told,
                    Parlor__TournamentStanding *kept[MAX_TOLD_STANDINGS + 1]) {
    bool is_brief = is_playing_bot(tournament, reader);
    size_t count = MIN(told->n_standings, is_brief ? PODIUM_PLACES : MAX_TOLD_STANDINGS);
    for (size_t place = 0; place < count; place++)
        kept[place] = told->standings[place];
    for (size_t place = count; told->you >= 0 && place < told->n_standings; place++)
        if ((int)told->standings[place]->entrant == told->you) {
            kept[count++] = told->standings[place];
            break;
        }
    told->standings = kept;
    told->n_standings = count;
    told->n_pairings = is_brief ? 0 : told->n_pairings;
}

void tournament_messages_answer(Tournament *tournament, const Client *reader, bool all_standings) {
    bool is_summary = !all_standings && is_playing_bot(tournament, reader);
    Parlor__Tournament told = address_to(tournament,
                                         is_summary ? tournament_messages_summary(tournament)
                                                    : tournament_messages_describe(tournament),
                                         reader);
    Parlor__TournamentStanding *kept[MAX_TOLD_STANDINGS + 1];
    if (!all_standings)
        shorten(tournament, reader, &told, kept);
    connection_answer(reader->connection, &told.base);
}

void tournament_messages_send_news(Tournament *tournament) {
    const Parlor__Tournament *whole = NULL;
    GHashTableIter followers;
    g_hash_table_iter_init(&followers, tournament->followers);
    for (Client *reader; g_hash_table_iter_next(&followers, (void **)&reader, NULL);) {
        if (!tournament_is_over(tournament) && is_playing_bot(tournament, reader))
            continue;
        whole = whole ? whole : tournament_messages_describe(tournament);
        Parlor__Tournament told = address_to(tournament, whole, reader);
        Parlor__TournamentStanding *kept[MAX_TOLD_STANDINGS + 1];
        shorten(tournament, reader, &told, kept);
        connection_send(reader->connection, &told.base);
    }
}
