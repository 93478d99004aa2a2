// Replay files: a true record must verify, and a spoiled one is refused or shown, harmlessly.
#include "client/core/playback.h"
#include "client/plain/plain.h"
#include "common/base/message_json.h"
#include "tests/fuzz/distort.h"
#include "tests/fuzz/sample.h"
#include "tests/fuzz/world.h"

static void append_record(GString *file, Choices *choices) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_auto(Sample) sample = sample_start(choices);
    sample_finish(&sample, choices);
    Record record = sample_record(&sample, scratch);
    REQUIRE(record_verify(&record, NULL));
    g_autoptr(GBytes) bytes = record_pack((const Record *)distort(&record.base, choices, scratch));
    g_string_append_len(file, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static void look_at_a_step(const Record *record, Choices *choices) {
    g_autoptr(Playback) playback = playback_new(record, NULL);
    REQUIRE(playback);
    playback_seek(playback, (uint32_t)choose(choices, playback->steps + 1));
    g_autoptr(GString) line = g_string_new("");
    message_json_append(&match_model_state(playback->match, SPECTATOR)->base, line);
    g_autoptr(json_t) json = json_loads(line->str, 0, NULL);
    REQUIRE(json);
}

void fuzz(Choices *choices) {
    g_autoptr(GString) file = g_string_new("parlor replay 1\n");
    if (choose_rarely(choices))
        g_string_append_len(file, (const char *)choices->bytes, (gssize)choices->left);
    else
        append_record(file, choices);
    distort_bytes(file, choices);

    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = record_from_file_bytes((uint8_t *)file->str, file->len, &error);
    if (record && plain_replay(record, &error)) {
        look_at_a_step(record, choices);
        plain_verify(record, &error);
    }
    if (error)
        world_require_harmless(error->message);
}
