// `parlor replay` in plain mode, and getting its record.
#include "client/core/playback.h"
#include "client/core/wording.h"
#include "client/games/drawings.h"
#include "client/plain/command.h"
#include "client/plain/console/output.h"
#include "client/plain/plain.h"
#include "common/session/record_fetch.h"

typedef struct {
    PlainCommand *command;
    RecordFetch *fetch;
    Record *record;
} Download;

static void on_message(void *context, const ServerMessage *message) {
    Download *download = context;
    GError *error = NULL;
    if (record_fetch_take(download->fetch, message, &download->record, &error))
        plain_command_end(download->command, error);
}

static bool could_be_code(const char *text) {
    return strlen(text) <= CODE_LENGTH + 2 && !strpbrk(text, "./");
}

Record *plain_fetch_record(const char *file_or_code, GError **error) {
    static const PlainCommandHandlers handlers = {.message = on_message};
    if (g_file_test(file_or_code, G_FILE_TEST_EXISTS) || !could_be_code(file_or_code))
        return record_load(file_or_code, error);
    g_autoptr(PlainCommand) command =
        plain_command_open(destination_from_options(error), COMMAND_VISITOR, error);
    if (!command)
        return NULL;
    Download download = {command, record_fetch_start(plain_command_link(command), file_or_code),
                         NULL};
    plain_command_run(command, &handlers, &download, error);
    record_fetch_free(download.fetch);
    return download.record;
}

bool plain_replay(const Record *record, GError **error) {
    g_autoptr(Playback) playback = playback_new(record, error);
    g_autoptr(Replay) replay = playback ? replay_new(record, error) : NULL;
    if (!replay)
        return false;
    const MatchModel *match = playback->match;
    g_autofree char *names = wording_seats(match, SEAT_BIT(match->seats) - 1);
    say("%s: %s", match->game->title, names);
    plain_drawing(match->game)->report(match, SPECTATOR, match_model_view(match, SPECTATOR), NULL);
    g_autoptr(GString) line = g_string_new("");
    while (replay_step(replay, NULL)) {
        play_narrate(replay_play(replay), (const char *const *)match->names,
                     g_string_truncate(line, 0));
        if (line->len)
            say("%s", line->str);
    }
    playback_seek(playback, playback->steps);
    plain_show_result(match);
    return output_flush(error);
}

bool plain_verify(const Record *record, GError **error) {
    if (!record_verify(record, error))
        return false;
    g_autofree char *scores = wording_scores(record->outcomes, record->n_outcomes);
    say("verified: %s, %s", record->game, scores);
    say("The seed matches its hash, and every move is legal and leads to this result.");
    if (record->seed_chosen)
        say("The seed was chosen by the match's creator.");
    return output_flush(error);
}
