#include "client/screen/table/attention.h"

#include "client/core/limits.h"
#include "client/core/table_request.h"
#include "common/base/clock.h"

// A line that is being typed stays, or its letters would turn into moves. It hides no countdown.
static void announce_start(Page *page) {
    canvas_ring_bell();
    if (app_top_page(page->app)->kind->takes_text)
        app_notice(page->app, "The game is starting: finish your line, or press Esc.");
    else if (!page->app->asks_to_quit)
        app_close_above(page);
}

void attention_take_table(Attention *attention, Page *page, const Parlor__Table *before,
                          const MatchModel *match) {
    const Parlor__Table *table = match->table;
    attention->warning_ends_ms = clock_now_ms() + table->warning_ms;
    if (!match->mine)
        return;
    if (before->phase == PARLOR__PHASE__WAITING && table->phase == PARLOR__PHASE__PLAYING)
        announce_start(page);
    else if ((table->warning_ms && !before->warning_ms) || (table->may_claim && !before->may_claim))
        canvas_ring_bell();
}

static void ring_for_turn(Attention *attention, const Scene *scene) {
    int64_t now = clock_now_ms(), since = attention->waiting_since_ms;
    if (scene->may_move && since && now - since >= BELL_AFTER_MS)
        canvas_ring_bell();
    attention->waiting_since_ms = scene->may_move ? 0 : since ? since : now;
}

static char *update_seconds(const char *note, int seconds) {
    g_autoptr(GRegex) time = g_regex_new("within \\d+ s,", 0, 0, NULL);
    g_autofree char *now = g_strdup_printf("within %d s,", seconds);
    g_autofree char *valid = g_utf8_make_valid(note, -1);
    return g_regex_replace_literal(time, valid, -1, 0, now, 0, NULL);
}

void attention_draw(Attention *attention, const Scene *scene, Area row) {
    const Parlor__Table *table = scene->match->table;
    ring_for_turn(attention, scene);
    if (!*table->note)
        return;
    int left_ms = (int)CLAMP(attention->warning_ends_ms - clock_now_ms(), 0, G_MAXINT / 2);
    g_autofree char *note =
        left_ms ? update_seconds(table->note, (left_ms + 999) / 1000) : g_strdup(table->note);
    if (left_ms)
        canvas_draw_again_in(left_ms % 1000 + 1);
    draw_fill(row, PLAIN, " ");
    draw(row, 0, 0, table->warning_ms ? BAD : HINTED, "%s%s%s", note,
         table->may_claim ? " Press c to claim the win." : "",
         table->may_abort ? " x aborts." : "");
}

bool attention_key(App *app, const MatchModel *match, Key key) {
    bool claims = key == 'c' && match->table->may_claim;
    if (match->result || !app->link || !(claims || (key == 'x' && match->table->may_abort)))
        return false;
    table_request_send_action(app->link, match->table->match,
                              claims ? TABLE_ACTION(CLAIM) : TABLE_ACTION(ABORT));
    return true;
}
