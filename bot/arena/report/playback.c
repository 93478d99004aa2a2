#include "bot/arena/report/playback.h"

#include <string.h>

#include "bot/arena/report/difference.h"
#include "bot/arena/report/limits.h"
#include "bot/arena/report/script.h"
#include "bot/arena/report/view_changes.h"
#include "bot/strategies/review/review.h"
#include "common/base/message_json.h"
#include "common/rules/record.h"

enum {
    PLAYBACK_NAME_LENGTH = 20
};

static const char FORMAT[] = "film 1, Parlor " PARLOR_VERSION;

// What one seat saw: a first frame, then each step's difference as an index into the distinct
// ones. A thousand rounds of rps have only a few dozen.
typedef struct {
    int seat;
    GString *first, *frame, *previous, *differences, *steps;
    GHashTable *indexes;
    ViewChanges *views; // made for the first frame
    size_t head_size;   // of `frame`, up to its view
} Track;

static Track track_new(int seat) {
    return (Track){.seat = seat,
                   .first = g_string_new(""),
                   .frame = g_string_new(""),
                   .previous = g_string_new(""),
                   .differences = g_string_new(""),
                   .steps = g_string_new(""),
                   .indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void track_clear(Track *track) {
    GString *texts[] = {track->first, track->frame, track->previous, track->differences,
                        track->steps};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_free(texts[i], true);
    g_hash_table_unref(track->indexes);
    g_clear_pointer(&track->views, view_changes_free);
}

static void append_frame_head(const Play *play, GString *out) {
    message_json_append_number(play_waiting(play), g_string_append(out, "{\"waiting\":"));
    g_string_append(out, ",\"turns\":[");
    for (int seat = 0; seat < play_seats(play); seat++)
        message_json_append_number(play_turn(play, seat), g_string_append(out, seat ? "," : ""));
    g_string_append(out, "],\"view\":");
}

// After the first, both frames leave out the fields of the view that they share.
static void take_frame(Track *track, const Play *play, Scratch *scratch) {
    GString *last = g_string_truncate(track->frame, track->head_size);
    track->frame = g_string_truncate(track->previous, 0);
    track->previous = last;
    append_frame_head(play, track->frame);
    track->head_size = track->frame->len;
    if (!track->views)
        track->views = view_changes_new(play_game(play)->view_type);
    view_changes_append(track->views, play_view(play, track->seat, scratch), track->previous,
                        track->frame);
    g_string_append_c(track->previous, '}');
    g_string_append_c(track->frame, '}');
    scratch_reset(scratch);
}

static void track_add(Track *track, const Play *play, Scratch *scratch) {
    take_frame(track, play, scratch);
    if (!track->first->len) {
        g_string_assign(track->first, track->frame->str);
        return;
    }
    g_autoptr(GString) difference = g_string_new("");
    difference_append(track->previous, track->frame, difference);
    void *index = NULL;
    if (!g_hash_table_lookup_extended(track->indexes, difference->str, NULL, &index)) {
        index = GUINT_TO_POINTER(g_hash_table_size(track->indexes));
        g_hash_table_insert(track->indexes, g_strdup(difference->str), index);
        g_string_append_printf(track->differences, "%s%s", index ? "," : "", difference->str);
    }
    g_string_append_printf(track->steps, "%s%u", track->steps->len ? "," : "",
                           GPOINTER_TO_UINT(index));
}

static void track_append(const Track *track, GString *out) {
    g_string_append_printf(out, "{\"first\":%s,\"differences\":[%s],\"steps\":[%s]}",
                           track->first->str, track->differences->str, track->steps->str);
}

bool playback_append_track(const Record *record, int seat, GString *out, GError **error) {
    g_autoptr(Replay) replay = replay_new(record, error);
    if (!replay)
        return false;
    Track track = track_new(seat);
    g_autoptr(Scratch) scratch = scratch_new();
    do
        track_add(&track, replay_play(replay), scratch);
    while (replay_step(replay, error));
    track_append(&track, out);
    track_clear(&track);
    return !*error;
}

static char *line_start(const char *name, int seat) {
    return g_strdup_printf("addToFilm(\"%s\",%d,", name, seat);
}

static void append_text_part(const char *name, int seat, const char *key, const char *text,
                             GString *out) {
    g_autofree char *start = line_start(name, seat);
    g_string_append_printf(out, "%s{\"%s\":", start, key);
    script_append_text(text, out);
    g_string_append(out, "});\n");
}

static bool append_tracks(const char *name, const GString *bytes, GString *out, GError **error) {
    g_autoptr(Record) record =
        record_from_file_bytes((const uint8_t *)bytes->str, bytes->len, error);
    g_autoptr(Replay) replay = record ? replay_new(record, error) : NULL;
    if (!replay)
        return false;
    const Play *play = replay_play(replay);
    bool shared = play_game(play)->same_view_for_all;
    int count = shared ? 1 : play_seats(play);
    Track tracks[MAX_SEATS];
    for (int i = 0; i < count; i++)
        tracks[i] = track_new(shared ? SPECTATOR : i);
    g_autoptr(Scratch) scratch = scratch_new();
    do {
        for (int i = 0; i < count; i++)
            track_add(&tracks[i], play, scratch);
    } while (replay_step(replay, error));
    for (Track *track = tracks; track < tracks + count; track++) {
        g_autofree char *start = line_start(name, track->seat);
        track_append(track, g_string_append(out, start));
        g_string_append(out, ");\n");
        track_clear(track);
    }
    return !*error;
}

// Empty if there is no such file.
static GString *read_source(const char *folder, const char *path) {
    g_autofree char *whole = path ? g_build_filename(folder, path, NULL) : NULL;
    g_autoptr(GMappedFile) file = whole ? g_mapped_file_new(whole, false, NULL) : NULL;
    if (!file || !g_mapped_file_get_length(file))
        return g_string_new("");
    return g_string_new_len(g_mapped_file_get_contents(file),
                            (gssize)g_mapped_file_get_length(file));
}

static void free_source(void *source) {
    g_string_free(source, true);
}

// The end of a log is where a traceback is, so it is the middle that goes. Whole lines go, as each
// starts with its turn.
GString *playback_shorten_log(GString *log) {
    if (log->len <= MAX_REPORTED_LOG_BYTES)
        return log;
    size_t half = MAX_REPORTED_LOG_BYTES / 2;
    const char *line_end = memchr(log->str + log->len - half, '\n', half);
    size_t end = line_end ? (size_t)(line_end - log->str) : log->len;
    g_string_erase(log, (gssize)half, (gssize)(end - half));
    return g_string_insert(log, (gssize)half, "\n(The middle of this log is left out.)");
}

// Each seat's log, and last the replay.
static GPtrArray *read_sources(const ReportGame *game, const char *folder) {
    GPtrArray *sources = g_ptr_array_new_with_free_func(free_source);
    for (int seat = 0; seat < game->seat_count; seat++)
        g_ptr_array_add(sources, playback_shorten_log(read_source(folder, game->seats[seat].log)));
    g_ptr_array_add(sources, read_source(folder, game->replay));
    return sources;
}

static char *name_sources(const GPtrArray *sources) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)FORMAT, sizeof FORMAT);
    for (guint i = 0; i < sources->len; i++) {
        const GString *source = sources->pdata[i];
        guint64 size = GUINT64_TO_LE(source->len);
        g_checksum_update(sum, (const guchar *)&size, sizeof size);
        g_checksum_update(sum, (const guchar *)source->str, (gssize)source->len);
    }
    return g_strndup(g_checksum_get_string(sum), PLAYBACK_NAME_LENGTH);
}

static GString *compose(const char *name, const GPtrArray *sources) {
    GString *out = g_string_new("");
    int seats = (int)sources->len - 1;
    const GString *replay = sources->pdata[seats];
    g_autoptr(GError) error = NULL;
    if (!replay->len)
        append_text_part(name, SPECTATOR, "problem", "This game has no replay.", out);
    else if (!append_tracks(name, replay, out, &error))
        append_text_part(name, SPECTATOR, "problem", error->message, out);
    for (int seat = 0; seat < seats; seat++) {
        const GString *log = sources->pdata[seat];
        if (log->len)
            append_text_part(name, seat, "log", log->str, out);
    }
    return out;
}

static char *playback_path(const char *folder, const char *name) {
    return g_strdup_printf("%s/" PLAYBACK_PATH, folder, name);
}

char *playback_write(const ReportGame *game, OwnFiles *folder, GError **error) {
    g_autoptr(GPtrArray) sources = read_sources(game, own_files_folder(folder));
    g_autofree char *name = name_sources(sources);
    g_autofree char *path = playback_path(own_files_folder(folder), name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(GString) playback = compose(name, sources);
        g_autofree char *file = g_strdup_printf(PLAYBACK_PATH, name);
        if (!own_files_write(folder, file, playback->str, playback->len, error))
            return NULL;
    }
    return g_steal_pointer(&name);
}

bool playback_append_for_seat(const char *folder, const char *name, int seat, GString *out,
                              GError **error) {
    g_autofree char *path = playback_path(folder, name), *playback = NULL;
    if (!g_file_get_contents(path, &playback, NULL, error))
        return false;
    g_autofree char *own = line_start(name, seat), *everyones = line_start(name, SPECTATOR);
    g_auto(GStrv) lines = g_strsplit(playback, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, own) || g_str_has_prefix(*line, everyones))
            g_string_append_c(g_string_append(out, *line), '\n');
    return true;
}

void playback_append_review(const char *folder, const char *name, const ReportGame *game, int seat,
                            GString *out) {
    g_autoptr(GString) bytes = read_source(folder, game->replay);
    g_autoptr(Record) record =
        record_from_file_bytes((const uint8_t *)bytes->str, bytes->len, NULL);
    g_autoptr(json_t) review = record ? review_make(record, seat, REVIEW_BRIEF, NULL) : NULL;
    if (!review)
        return;
    g_autofree char *start = line_start(name, seat), *text = json_dumps(review, REVIEW_JSON_FLAGS);
    g_string_append_printf(out, "%s{\"review\":%s});\n", start, text);
}
