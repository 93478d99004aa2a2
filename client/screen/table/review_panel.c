#include "client/screen/table/review_panel.h"

#include "client/screen/canvas/chart.h"
#include "common/base/message_json.h"
#include "common/review/review_queue.h"

enum {
    CHART_ROWS = 5,
    SUMMARY_NOTE_BYTES = 150, // short sentences share a note
};

struct ReviewPanel {
    ReviewQueue *queue;
    json_t *review; // NULL until it has come
    char *why_not;
    GPtrArray *summary; // of GString
    size_t note;
};

static void free_note(void *note) {
    g_string_free(note, true);
}

static void on_review(void *context, const char *json, const char *why_not) {
    ReviewPanel *panel = context;
    panel->why_not = g_strdup(why_not);
    panel->review = json ? json_loads(json, 0, NULL) : NULL;
    const json_t *sentences = json_object_get(panel->review, "summary");
    GString *note = NULL;
    for (size_t i = 0; i < json_array_size(sentences); i++) {
        const char *sentence = json_string_value(json_array_get(sentences, i));
        if (note && note->len + strlen(sentence) < SUMMARY_NOTE_BYTES)
            g_string_append_printf(note, " %s", sentence);
        else
            g_ptr_array_add(panel->summary, note = g_string_new(sentence));
    }
}

ReviewPanel *review_panel_new(struct event_base *loop, const Record *record, int seat) {
    ReviewPanel *panel = g_new(ReviewPanel, 1);
    *panel = (ReviewPanel){.queue = review_queue_new(loop),
                           .summary = g_ptr_array_new_with_free_func(free_note)};
    review_queue_add(panel->queue, record, seat, on_review, panel, NULL);
    return panel;
}

void review_panel_free(ReviewPanel *panel) {
    if (!panel)
        return;
    review_queue_free(panel->queue);
    json_decref(panel->review);
    g_ptr_array_unref(panel->summary);
    g_free(panel->why_not);
    g_free(panel);
}

static size_t count_moments(const ReviewPanel *panel) {
    return json_array_size(json_object_get(panel->review, "moments"));
}

// NULL in the summary.
static const json_t *moment_member(const ReviewPanel *panel, const char *key) {
    if (panel->note < panel->summary->len)
        return NULL;
    const json_t *moments = json_object_get(panel->review, "moments");
    return json_object_get(json_array_get(moments, panel->note - panel->summary->len), key);
}

void review_panel_turn(ReviewPanel *panel, int notes) {
    int count = (int)(panel->summary->len + count_moments(panel));
    if (count > 0)
        panel->note = (size_t)(((int)panel->note + notes + count) % count);
}

int64_t review_panel_step(const ReviewPanel *panel) {
    return moment_member(panel, "step") ? json_integer_value(moment_member(panel, "step")) : -1;
}

const ProtobufCMessage *review_panel_played_on(const ReviewPanel *panel, const Game *game,
                                               size_t ticks, Scratch *scratch) {
    const json_t *changes = moment_member(panel, "play_on");
    if (ticks >= json_array_size(changes))
        return NULL;
    g_autoptr(json_t) view = json_object();
    for (size_t i = 0; i <= ticks; i++)
        json_object_update(view, json_array_get(changes, i));
    return message_json_read(game->view_type, view, scratch, NULL);
}

void review_panel_shade(const ReviewPanel *panel, uint32_t step, Scene *scene) {
    g_autofree char *key = g_strdup_printf("%u", step);
    const json_t *cells = json_object_get(json_object_get(panel->review, "lost_cells"), key);
    for (size_t i = 0; i < json_array_size(cells); i++)
        g_hash_table_add(scene->lost_cells,
                         GINT_TO_POINTER((int)json_integer_value(json_array_get(cells, i))));
}

// Returns the row after it.
static int draw_curve(const json_t *curve, Area area, uint32_t step) {
    size_t count = json_array_size(curve);
    g_autofree double *chances = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        chances[i] = json_number_value(json_array_get(curve, i));
    step = (uint32_t)MIN(step, count - 1);
    draw(area, 0, 0, BOLD, "Chance to win: %.0f%%", 100 * chances[step]);
    draw_series(area_part(area, 0, 1, area.width, CHART_ROWS + 1), INK_GREEN, chances, count, step);
    return CHART_ROWS + 2;
}

void review_panel_draw(const ReviewPanel *panel, Area area, uint32_t step) {
    Area inside = draw_box(area, INK_YELLOW, "Review");
    if (!panel->review) {
        draw_paragraph(inside, 0, panel->why_not ? BAD : DIM,
                       panel->why_not ? panel->why_not : "Thinking...");
        return;
    }
    const json_t *curve = json_object_get(panel->review, "curve");
    int row = json_array_size(curve) ? draw_curve(curve, inside, step) : 0;
    size_t summaries = panel->summary->len;
    if (panel->note < summaries) {
        draw(inside, 0, row, ACCENT, "%s",
             json_string_value(json_object_get(panel->review, "name")));
        row = draw_paragraph(inside, row + 1, PLAIN,
                             ((GString *)panel->summary->pdata[panel->note])->str);
    } else {
        draw(inside, 0, row, ACCENT, "Mistake %zu of %zu", panel->note - summaries + 1,
             count_moments(panel));
        row =
            draw_paragraph(inside, row + 1, PLAIN, json_string_value(moment_member(panel, "text")));
    }
    if (panel->note + 1 < summaries)
        draw(inside, 0, row++, DIM, "n: more");
    else if (panel->note + 1 == summaries && count_moments(panel))
        draw(inside, 0, row++, DIM, "n: the worst mistake");
    else if (moment_member(panel, "play_on"))
        draw(inside, 0, row++, DIM, "c: champion plays on");
    if (json_object_get(panel->review, "lost_cells"))
        draw_paragraph(inside, row + 1, DIM, "On a shaded cell, a wolf could force a capture.");
    if (summaries + count_moments(panel) > 1)
        bar_add('n', "n b", "next, back");
    if (moment_member(panel, "play_on"))
        bar_add('c', "c", "champion plays on");
}
