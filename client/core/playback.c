#include "client/core/playback.h"

#include "common/base/text.h"
#include "common/rules/registry.h"
#include "common/rules/result_text.h"

static MatchModel *match_of_record(const Record *record, GError **error) {
    Parlor__Seat seats[MAX_SEATS], *pointers[MAX_SEATS];
    Parlor__Table table = PARLOR__TABLE__INIT;
    table.n_seats = MIN(record->n_outcomes, MAX_SEATS);
    for (size_t seat = 0; seat < table.n_seats; seat++) {
        pointers[seat] = &seats[seat];
        parlor__seat__init(&seats[seat]);
        seats[seat].name = record->outcomes[seat]->name;
        seats[seat].bot = record->outcomes[seat]->bot;
    }
    table.seats = pointers;
    table.match = record->match;
    table.game = record->game;
    table.phase = PARLOR__PHASE__PLAYING;
    table.settings = record->settings;
    table.n_settings = record->n_settings;
    table.seed_hash = record->seed_hash;
    table.seed_chosen = record->seed_chosen;
    return match_model_new(&table, error);
}

Playback *playback_new(const Record *record, GError **error) {
    g_autoptr(Playback) playback = g_new0(Playback, 1);
    playback->record = record;
    playback->scratch = scratch_new();
    playback->replay = replay_new(record, error);
    if (!playback->replay || !replay_seek(playback->replay, G_MAXUINT32, error))
        return NULL;
    playback->steps = play_step(replay_play(playback->replay));
    playback->match = match_of_record(record, error);
    if (!playback->match)
        return NULL;
    playback_seek(playback, 0);
    return g_steal_pointer(&playback);
}

void playback_free(Playback *playback) {
    if (!playback)
        return;
    g_clear_pointer(&playback->replay, replay_free);
    match_model_free(playback->match);
    scratch_free(playback->scratch);
    g_free(playback);
}

void playback_seek(Playback *playback, uint32_t step) {
    playback->step = MIN(step, playback->steps);
    bool at_end = playback->step == playback->steps;
    // Seats may go out after the last turn, so the end lies beyond it.
    replay_seek(playback->replay, at_end ? G_MAXUINT32 : step, NULL);
    for (int seat = playback->match->seats - 1; seat >= SPECTATOR; seat--) {
        scratch_reset(playback->scratch);
        match_model_take_state(playback->match,
                               play_state(replay_play(playback->replay), seat, playback->scratch));
    }
    Parlor__Result result = PARLOR__RESULT__INIT;
    result.outcomes = playback->record->outcomes;
    result.n_outcomes = playback->record->n_outcomes;
    result.seed = playback->record->seed;
    if (at_end)
        result.text =
            result_text_of(replay_play(playback->replay), result.outcomes, 0, playback->scratch);
    match_model_take_result(playback->match, at_end ? &result : NULL);
}

void playback_show_view(Playback *playback, const ProtobufCMessage *view) {
    Parlor__View wrapped = registry_wrap_view(view);
    Parlor__State state = PARLOR__STATE__INIT;
    state.step = playback->step;
    state.view = &wrapped;
    for (state.seat = playback->match->seats - 1; state.seat >= SPECTATOR; state.seat--)
        match_model_take_state(playback->match, &state);
}

int playback_own_seat(const Record *record, const char *own_name) {
    g_autofree char *own = text_name_key(own_name);
    int person = SPECTATOR;
    for (int seat = 0; seat < (int)record->n_outcomes; seat++) {
        g_autofree char *plain = text_plain(record->outcomes[seat]->name, MAX_NAME_CHARACTERS);
        g_autofree char *name = text_name_key(plain);
        if (g_str_equal(name, own))
            return seat;
        if (person == SPECTATOR && !record->outcomes[seat]->bot)
            person = seat;
    }
    return MAX(person, 0);
}
