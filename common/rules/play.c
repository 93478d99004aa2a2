#include "common/rules/play.h"

#include <string.h>

#include "common/rules/registry.h"

typedef enum {
    EVENT_MOVE,
    EVENT_MISS,
    EVENT_OUT,
    EVENT_TURN,
    EVENT_ABANDON,
} EventKind;

typedef struct {
    uint32_t turn;
    uint32_t moves;
    uint32_t moved_turn; // that of the latest accepted move
    guint spelling;      // a hash of its text
    uint8_t moved;
    uint8_t fault;
} PlaySeat;

struct Play {
    const Game *game;
    void *state;
    GByteArray *events;
    uint32_t step;
    bool paced, own_pace, abandoned;
    SeatSet asked; // this turn
    SeatSet newly_asked;
    SeatSet waiting;
    SeatSet retiring; // out, but the rules hear of it only when the turn is applied
    SeatSet last_movers;
    Move held[MAX_SEATS];
    Move last_moves[MAX_SEATS];
    int seat_count;
    PlaySeat seats[];
};

static void begin_turn(Play *play) {
    play->asked = play->game->due(play->state);
    play->newly_asked = play->asked & ~play->waiting;
    play->waiting = play->asked;
    FOR_EACH_SEAT (seat, play->newly_asked) {
        play->seats[seat].turn++;
        play->held[seat] = MOVE_NOT_YET;
    }
}

Play *play_new(const Settings *settings, int seats, const Seed *seed) {
    Play *play = g_malloc0(sizeof *play + (size_t)seats * sizeof(PlaySeat));
    play->game = settings_game(settings);
    play->state = play->game->start(settings, seats, seed);
    play->events = g_byte_array_new();
    play->paced = game_tick_ms(settings) > 0;
    play->own_pace =
        play->game->own_pace_key && settings_number(settings, play->game->own_pace_key);
    play->seat_count = seats;
    begin_turn(play);
    return play;
}

void play_free(Play *play) {
    if (!play)
        return;
    play->game->free(play->state);
    g_byte_array_unref(play->events);
    g_free(play);
}

const Game *play_game(const Play *play) {
    return play->game;
}

int play_seats(const Play *play) {
    return play->seat_count;
}

const void *play_rules_state(const Play *play) {
    return play->state;
}

uint32_t play_step(const Play *play) {
    return play->step;
}

uint32_t play_turn(const Play *play, int seat) {
    return play->seats[seat].turn;
}

uint32_t play_moves_made(const Play *play, int seat) {
    return play->seats[seat].moves;
}

bool play_is_abandoned(const Play *play) {
    return play->abandoned;
}

SeatSet play_waiting(const Play *play) {
    return play->waiting;
}

SeatSet play_newly_asked(const Play *play) {
    return play->newly_asked & play->waiting;
}

bool play_can_advance(const Play *play) {
    return !play->waiting || (play->own_pace && play->game->due(play->state) & ~play->waiting);
}

SeatSet play_in_play(const Play *play) {
    return play_is_over(play) ? 0 : play->game->in_play(play->state) & ~play->retiring;
}

bool play_is_over(const Play *play) {
    return play->asked == 0;
}

Fault play_fault(const Play *play, int seat) {
    Fault fault = play->seats[seat].fault;
    return !fault && play_is_over(play) ? play->game->standing(play->state, seat).fault : fault;
}

// False if the text is too long, or not UTF-8, and so is no game's move.
static bool to_word(const char *text, char word[MAX_MOVE_BYTES + 1]) {
    while (g_ascii_isspace(*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        length--;
    if (length > MAX_MOVE_BYTES)
        return false;
    bool ascii = true;
    for (size_t i = 0; i < length; i++) {
        word[i] = g_ascii_tolower(text[i]);
        ascii &= (uint8_t)text[i] < 0x80;
    }
    word[length] = '\0';
    if (ascii)
        return true;
    if (!g_utf8_validate(word, -1, NULL))
        return false;
    g_autofree char *lower = g_utf8_strdown(word, -1);
    return g_strlcpy(word, lower, MAX_MOVE_BYTES + 1) <= MAX_MOVE_BYTES;
}

Move play_read_move(const Play *play, int seat, const char *text, const char **why) {
    char word[MAX_MOVE_BYTES + 1];
    if (to_word(text, word))
        return play->game->read_move(play->state, seat, word, why);
    *why = "A move is a short word or a number.";
    return MOVE_REFUSED;
}

bool play_is_repeat(const Play *play, int seat, uint32_t turn, const char *text) {
    const PlaySeat *own = &play->seats[seat];
    char word[MAX_MOVE_BYTES + 1];
    if (turn == 0 || turn != own->moved_turn || !to_word(text, word))
        return false;
    if (g_ascii_strcasecmp(word, play->game->move_text(own->moved)) == 0 ||
        own->spelling == g_str_hash(text))
        return true;
    const char *why;
    bool still_held = turn == own->turn && play->game->due(play->state) & SEAT_BIT(seat);
    return still_held && play->game->read_move(play->state, seat, word, &why) == own->moved;
}

static void note_event(Play *play, EventKind kind, int seat, int value) {
    uint8_t event[EVENT_BYTES] = {(uint8_t)((int)kind * MAX_SEATS + seat), (uint8_t)value};
    g_byte_array_append(play->events, event, EVENT_BYTES);
}

void play_move(Play *play, int seat, Move move) {
    note_event(play, EVENT_MOVE, seat, move);
    play->held[seat] = move;
    play->waiting &= ~SEAT_BIT(seat);
    PlaySeat *own = &play->seats[seat];
    own->moves++;
    own->moved = (uint8_t)move;
    own->moved_turn = own->turn;
    own->spelling = 0;
}

void play_note_spelling(Play *play, int seat, const char *text) {
    play->seats[seat].spelling = g_str_hash(text);
}

void play_miss(Play *play, int seat) {
    note_event(play, EVENT_MISS, seat, 0);
    play->held[seat] = play->game->pacing->missed_move;
    play->waiting &= ~SEAT_BIT(seat);
}

void play_out(Play *play, int seat, Fault fault) {
    note_event(play, EVENT_OUT, seat, (int)fault);
    play->seats[seat].fault = (uint8_t)fault;
    play->waiting &= ~SEAT_BIT(seat);
    if (fault != FAULT_RESIGNED && fault != FAULT_LEFT && !play->own_pace &&
        play->asked & SEAT_BIT(seat)) {
        play->retiring |= SEAT_BIT(seat);
        return;
    }
    play->game->retire(play->state, seat);
    play->waiting &= play->game->due(play->state);
}

void play_abandon(Play *play) {
    note_event(play, EVENT_ABANDON, 0, 0);
    SeatSet leaving = play_in_play(play);
    FOR_EACH_SEAT (seat, leaving) {
        play->seats[seat].fault = FAULT_LEFT;
    }
    play->retiring |= leaving;
    play->waiting = 0;
    play->abandoned = true;
}

void play_advance(Play *play) {
    note_event(play, EVENT_TURN, 0, 0);
    FOR_EACH_SEAT (seat, play->retiring) {
        play->game->retire(play->state, seat);
    }
    play->retiring = 0;
    play->last_movers = play->game->due(play->state) & ~play->waiting;
    memcpy(play->last_moves, play->held, sizeof play->held);
    if (play->last_movers)
        play->game->apply(play->state, play->held);
    play->step++;
    begin_turn(play);
}

static bool is_legal(const Play *play, int seat, Move move) {
    Move legal[MAX_LEGAL_MOVES];
    for (int left = play->game->legal(play->state, seat, legal); left > 0; left--)
        if (legal[left - 1] == move)
            return true;
    return false;
}

bool play_event(Play *play, const uint8_t event[EVENT_BYTES]) {
    int kind = event[0] / MAX_SEATS, seat = event[0] % MAX_SEATS, value = event[1];
    bool waits = play->waiting & SEAT_BIT(seat);
    if (kind == EVENT_MOVE && waits && is_legal(play, seat, value))
        play_move(play, seat, value);
    else if (kind == EVENT_MISS && waits && play->paced && value == 0)
        play_miss(play, seat);
    else if (kind == EVENT_OUT && play_in_play(play) & SEAT_BIT(seat) && value > FAULT_NONE &&
             value < FAULT_COUNT)
        play_out(play, seat, (Fault)value);
    else if (kind == EVENT_TURN && !seat && !value && play_can_advance(play) && !play_is_over(play))
        play_advance(play);
    else if (kind == EVENT_ABANDON && !seat && !value && play_in_play(play))
        play_abandon(play);
    else
        return false;
    return true;
}

bool play_event_is_move_by(const uint8_t event[EVENT_BYTES], int seat) {
    return event[0] == EVENT_MOVE * MAX_SEATS + seat;
}

bool play_event_ends_turn(const uint8_t event[EVENT_BYTES]) {
    return event[0] / MAX_SEATS == EVENT_TURN;
}

const GByteArray *play_events(const Play *play) {
    return play->events;
}

bool play_follow(Play *play, const uint8_t *events, size_t size, uint32_t until_step) {
    while (play->step < until_step && play->events->len + EVENT_BYTES <= size)
        if (!play_event(play, events + play->events->len))
            return false;
    return true;
}

const ProtobufCMessage *play_view(const Play *play, int seat, Scratch *scratch) {
    return play->game->view(play->state, seat, scratch);
}

Parlor__State play_state_head(const Play *play, int seat, Scratch *scratch) {
    Parlor__State state = PARLOR__STATE__INIT;
    state.seat = seat;
    state.step = play->step;
    state.waiting = play->waiting;
    if (seat == SPECTATOR)
        return state;
    state.turn = play->seats[seat].turn;
    if (play->waiting & SEAT_BIT(seat)) {
        Move legal[MAX_LEGAL_MOVES];
        state.n_legal = (size_t)play->game->legal(play->state, seat, legal);
        state.legal = SCRATCH_ARRAY(scratch, char *, state.n_legal);
        for (size_t i = 0; i < state.n_legal; i++)
            state.legal[i] = (char *)play->game->move_text(legal[i]);
    }
    return state;
}

Parlor__State *play_state(const Play *play, int seat, Scratch *scratch) {
    Parlor__State *state = SCRATCH_ARRAY(scratch, Parlor__State, 1);
    *state = play_state_head(play, seat, scratch);
    state->view = SCRATCH_ARRAY(scratch, Parlor__View, 1);
    *state->view = registry_wrap_view(play_view(play, seat, scratch));
    return state;
}

void play_narrate(const Play *play, const char *const *names, GString *line) {
    if (play->last_movers)
        play->game->narrate(play->state, play->last_movers, play->last_moves, names, line);
}

static bool ranks_above(const Play *play, int seat, int other) {
    const Game *game = play->game;
    bool is_out = play_fault(play, seat), other_is_out = play_fault(play, other);
    if (!game->out_keeps_rank && is_out != other_is_out)
        return other_is_out;
    Standing own = game->standing(play->state, seat), rival = game->standing(play->state, other);
    if (own.score != rival.score)
        return game->fewer_is_better ? own.score < rival.score : own.score > rival.score;
    return own.tie_break > rival.tie_break;
}

Parlor__Outcome **play_outcomes(const Play *play, Scratch *scratch) {
    Parlor__Outcome **list = SCRATCH_ARRAY(scratch, Parlor__Outcome *, (size_t)play->seat_count);
    for (int seat = 0; seat < play->seat_count; seat++) {
        Parlor__Outcome *outcome = list[seat] = SCRATCH_ARRAY(scratch, Parlor__Outcome, 1);
        parlor__outcome__init(outcome);
        Standing standing = play->game->standing(play->state, seat);
        outcome->score = standing.score;
        if (standing.why)
            outcome->detail = (char *)standing.why;
        outcome->fault = (char *)fault_name(play_fault(play, seat));
        outcome->rank = 1;
        for (int other = 0; other < play->seat_count && !play->abandoned; other++)
            outcome->rank += ranks_above(play, other, seat);
    }
    return list;
}
