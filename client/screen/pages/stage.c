#include "client/screen/pages/stage.h"

#include <event2/buffer.h>

#include "client/core/limits.h"
#include "client/core/stage_message.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/table/table.h"

enum {
    BOARD_COLUMNS = 72,
    NAME_COLUMNS = 26,
    FIGURE_COLUMNS = 18,
};

typedef struct {
    Page page;
    struct event *readable;
    struct evbuffer *input;
    StageMessage *board; // NULL before the first
    char *match;         // the heat that is being played
    bool started;
} Stage;

static void take_message(Stage *stage, StageMessage *message) {
    app_close_above(&stage->page);
    g_free(stage->match);
    stage->match = g_strdup(message->watch);
    stage->started = message->watch;
    if (message->watch) {
        table_open(stage->page.app, table_request_to_watch(message->watch));
        stage_message_free(message);
    } else {
        stage_message_free(stage->board);
        stage->board = message;
    }
}

static void on_readable(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    Stage *stage = context;
    GError *error = NULL;
    bool has_ended = evbuffer_read(stage->input, descriptor, -1) <= 0;
    for (char *line; !error && (line = evbuffer_readln(stage->input, NULL, EVBUFFER_EOL_LF));
         free(line)) {
        StageMessage *message = stage_message_parse(line, &error);
        if (message)
            take_message(stage, message);
    }
    if (!error && evbuffer_get_length(stage->input) > MAX_STAGE_LINE_BYTES)
        error_failure(&error, "The stage got a line that is too long.");
    if (error || has_ended)
        app_quit(stage->page.app, error);
}

static void draw_standing(const StageMessage *board, Area row, size_t index, int rank,
                          double best) {
    StageStanding standing = stage_message_standing(board, index);
    bool leads = rank == 1 && standing.games;
    Style style = leads                                         ? INK_YELLOW | BOLD
                  : stage_message_is_next(board, standing.name) ? ACCENT
                                                                : PLAIN;
    draw(area_part(row, 4, 0, NAME_COLUMNS - 1, 1), 0, 0, style, "%s", standing.name);
    if (!standing.games)
        return;
    draw(row, 0, 0, style, "%2d.", rank);
    draw_meter(
        area_part(row, 4 + NAME_COLUMNS, 0, row.width - 4 - NAME_COLUMNS - FIGURE_COLUMNS, 1),
        style, best > 0 ? standing.score / best : 0);
    draw_right(row, 0, style, "%.2f  %2d heat%s", standing.score, standing.games,
               standing.games == 1 ? " " : "s");
}

static void draw_standings(const StageMessage *board, Area area, int pitch) {
    double best = 0;
    for (size_t index = 0; index < board->standing_count; index++)
        best = MAX(best, stage_message_standing(board, index).score);
    int rank = 1;
    for (size_t index = 0; index < board->standing_count; index++) {
        if (index && stage_message_standing(board, index).score !=
                         stage_message_standing(board, index - 1).score)
            rank = (int)index + 1;
        draw_standing(board, area_part(area, 0, (int)index * pitch, area.width, 1), index, rank,
                      best);
    }
}

static void draw_stage(Page *page, Area whole) {
    const Stage *stage = (Stage *)page;
    const StageMessage *board = stage->board;
    app_title(page->app, "The final");
    if (board) {
        int count = (int)board->standing_count, pitch = 2 * count + 7 <= whole.height ? 2 : 1;
        Area area = draw_dialog(whole, BOARD_COLUMNS, (count - 1) * pitch + 6, NULL);
        g_autofree char *names = stage_message_next_names(board);
        draw_centred(area, 0, INK_YELLOW | BOLD, "%s", board->heading);
        draw_standings(board, area_part(area, 0, 2, area.width, area.height - 5), pitch);
        if (board->next_count) {
            draw_centred(area, area.height - 2, PLAIN, "Next: %s", names);
            draw_centred(area, area.height - 1, stage->started ? DIM : GOOD,
                         stage->started ? "The heat is on." : "Press Space to start");
            bar_add(' ', "Space", stage->started ? "watch" : "start the heat");
        }
    }
    bar_add('q', "q", "quit");
}

static bool stage_key(Page *page, Key key) {
    Stage *stage = (Stage *)page;
    bool goes_on = stage->board && stage->board->next_count;
    GError *error = NULL;
    if ((key == 'q' || key == PRESS_ESCAPE) && goes_on)
        dialog_confirm(page, "Leave the final unfinished?", page_close);
    else if ((key != ' ' && key != PRESS_ENTER) || !goes_on)
        return false;
    else if (stage->match)
        table_open(page->app, table_request_to_watch(stage->match));
    else if (!stage->started && !(stage->started = stage_message_send_start(&error)))
        app_quit(page->app, error);
    return true;
}

static void free_stage(Page *page) {
    Stage *stage = (Stage *)page;
    event_free(stage->readable);
    evbuffer_free(stage->input);
    stage_message_free(stage->board);
    g_free(stage->match);
}

void final_stage_open(App *app) {
    static const PageKind kind = {.draw = draw_stage, .key = stage_key, .free = free_stage};
    Stage *stage = APP_OPEN(app, Stage, &kind);
    stage->input = evbuffer_new();
    stage->readable =
        event_new(app->loop, STAGE_MESSAGE_DESCRIPTOR, EV_READ | EV_PERSIST, on_readable, stage);
    event_add(stage->readable, NULL);
}
