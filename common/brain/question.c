#include "common/brain/question.h"

#include "common/base/error.h"
#include "common/base/message_json.h"
#include "common/rules/registry.h"

bool question_take_table(Question *question, const Parlor__Table *table, int seat) {
    *question = (Question){.game = registry_find(table->game, NULL), .seat = seat};
    question_take_settings(question, table);
    return question->game != NULL;
}

void question_take_settings(Question *question, const Parlor__Table *table) {
    question->seed = table->seats[question->seat]->seed;
    for (size_t i = 0; i < table->n_settings; i++)
        if (g_str_equal(table->settings[i]->key, "move_ms"))
            question->time_ms = (int)g_ascii_strtoll(table->settings[i]->value, NULL, 10);
}

bool question_take_state(Question *question, const Parlor__State *state) {
    question->turn = state->turn;
    question->legal_count = state->n_legal;
    question->legal = state->legal;
    question->view = registry_unwrap_view(question->game, state->view);
    return question->view != NULL;
}

static void append_number(const char *before, int64_t number, GString *out) {
    message_json_append_number(number, g_string_append(out, before));
}

static void append_head(const Question *question, GString *out) {
    g_string_append(g_string_append(out, "{\"game\":\""), question->game->name);
    append_number("\",\"turn\":", question->turn, out);
    append_number(",\"seat\":", question->seat, out);
    append_number(",\"seed\":", question->seed, out);
    append_number(",\"time_ms\":", question->time_ms, out);
    g_string_append(out, ",\"legal\":[");
    for (size_t i = 0; i < question->legal_count; i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        message_json_append_text(question->legal[i], out);
    }
    g_string_append(out, question->asks_for_errors ? "],\"tell_errors\":true," : "],");
}

void question_append_line(const Question *question, GString *out) {
    append_head(question, out);
    message_json_append(question->view, g_string_append(out, "\"view\":"));
    g_string_append(out, "}\n");
}

static bool read_legal(Question *question, const json_t *list, Scratch *scratch, GError **error) {
    size_t count = json_array_size(list);
    if (count < 1 || count > MAX_LEGAL_MOVES)
        return error_failure(error, "\"legal\" must be a list of 1 to %d moves", MAX_LEGAL_MOVES);
    char **legal = SCRATCH_ARRAY(scratch, char *, count);
    for (size_t i = 0; i < count; i++) {
        const char *move = json_string_value(json_array_get(list, i));
        if (!move)
            return error_failure(error, "the moves in \"legal\" must be strings");
        legal[i] = scratch_copy_text(scratch, move);
    }
    question->legal = legal;
    question->legal_count = count;
    return true;
}

bool question_read_line(Question *question, const char *line, size_t size, Scratch *scratch,
                        GError **error) {
    json_error_t problem;
    g_autoptr(json_t) json = json_loadb(line, size, 0, &problem);
    const char *game = NULL;
    json_int_t turn = 0, seat = 0, seed = 0, time_ms = 0;
    json_t *legal = NULL, *view = NULL;
    if (!json || json_unpack_ex(json, &problem, 0, "{s:s, s:I, s?I, s?I, s?I, s:o, s:o}", "game",
                                &game, "turn", &turn, "seat", &seat, "seed", &seed, "time_ms",
                                &time_ms, "legal", &legal, "view", &view) != 0)
        return error_failure(error, "this is no question in JSON: %s", problem.text);
    if (turn < 1 || turn > G_MAXINT32)
        return error_failure(error, "\"turn\" must count from 1");
    if (seat < 0 || seat >= MAX_SEATS)
        return error_failure(error, "\"seat\" must be from 0 to %d", MAX_SEATS - 1);

    *question = (Question){
        .game = registry_find(game, error),
        .turn = (uint32_t)turn,
        .seat = (int)seat,
        .seed = (uint32_t)seed,
        .time_ms = (int)CLAMP(time_ms, 0, G_MAXINT),
    };
    if (!question->game || !read_legal(question, legal, scratch, error))
        return false;
    question->view = message_json_read(question->game->view_type, view, scratch, error);
    return question->view != NULL;
}
