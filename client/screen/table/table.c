#include "client/screen/table/table.h"

#include "client/core/limits.h"
#include "client/core/wording.h"
#include "client/screen/app/bot_choice.h"
#include "client/screen/app/current_server.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/table/attention.h"
#include "client/screen/table/controls.h"
#include "client/screen/table/replay.h"
#include "client/screen/table/scene.h"
#include "client/screen/table/waiting.h"
#include "common/session/catch_up.h"

typedef struct {
    Page page;
    TableRequest *request;
    uint32_t request_number;
    MatchModel *match; // NULL until we have a place, and so are the next two
    Scene *scene;
    Controls *controls;
    CatchUp *catch_up; // NULL until the drawing needs one
    Chat chat;
    Attention attention;
    bool bots_chosen_here; // so that one which fails need not end the match
    bool seat_is_gone;
} Table;

static bool is_waiting(const Table *table) {
    return table->match->table->phase == PARLOR__PHASE__WAITING;
}

static void fail(Table *table, const char *why) {
    page_fail(&table->page, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

static void seat_bots(Table *table) {
    App *app = table->page.app;
    GError *error = NULL;
    if (app_is_connected(app) &&
        !table_request_seat_bots(table->request, table->match, app->opponents, app->link, &error))
        page_fail(&table->page, error);
}

static void on_bot_failed(Page *page, const char *code, const char *why) {
    Table *table = (Table *)page;
    if (!table->match || !g_str_equal(code, table->match->table->match))
        return;
    if (!is_waiting(table)) {
        chat_add(&table->chat, INK_RED, "%s", why);
    } else if (table->bots_chosen_here) {
        table_request_drop_unseated_bots(table->request);
        app_notice(page->app, "%s", why);
    } else {
        int status = opponents_failure_code(page->app->opponents);
        page_fail(page, g_error_new_literal(PARLOR_ERROR, status, why));
    }
}

static void on_step(void *scene, const Parlor__State *state) {
    scene_see(scene, state);
}

// A drawing with a memory sees every step, also those from before we came, or came back.
static void show_step(Table *table, const Parlor__State *state) {
    if (!table->scene->drawing->see || state->seat != match_model_first_seat(table->match))
        return;
    if (state->step + 1 < table->scene->steps_seen) { // the server has lost its latest moves
        g_clear_pointer(&table->catch_up, catch_up_free);
        scene_forget(table->scene);
    }
    if (!table->catch_up)
        table->catch_up = catch_up_new(table->page.app->link,
                                       &(CatchUpOptions){.match = state->match,
                                                         .seat = state->seat,
                                                         .every_step = true,
                                                         .max_past_steps = MAX_CATCH_UP_STEPS,
                                                         .handler = on_step,
                                                         .context = table->scene});
    catch_up_take_state(table->catch_up, state);
}

static void tell_of_rating(Table *table, const Parlor__Table *before) {
    const char *news = wording_rating_news(before, table->match->table);
    if (news && table->match->seats > 1)
        chat_add(&table->chat, DIM, "%s", news);
}

static void tell_changes(Table *table, const Parlor__Table *before) {
    const MatchModel *match = table->match;
    bool has_shrunk = (int)before->n_seats != match->seats;
    if (before->phase == PARLOR__PHASE__WAITING)
        table->scene->seat = match_model_first_seat(match);
    for (int seat = 0; seat < match->seats && !has_shrunk; seat++) {
        g_autofree char *change = wording_seat_change(match, before, seat);
        if (change)
            chat_add(&table->chat, DIM, "%s", change);
    }
    tell_of_rating(table, before);
}

static void take_place(Table *table, const ServerMessage *answer) {
    App *app = table->page.app;
    if (app->open_tournament && message_tells_of_tournament(answer)) {
        page_close(&table->page);
        app->open_tournament(app, answer->error->match, table->request->kind == REQUEST_JOIN);
        return;
    }
    GError *error = NULL;
    table->match = match_model_from_answer(answer, &error);
    if (!table->match) {
        page_fail(&table->page, error);
        return;
    }
    table->scene = scene_new(table->match);
    table->controls = controls_new(table->page.app, table->match, table->scene);
    tell_of_rating(table, NULL);
    seat_bots(table);
}

static void on_error(Table *table, uint32_t request, const Parlor__Error *refusal) {
    const char *ending = wording_lost_place(request, refusal);
    table->seat_is_gone = ending;
    if (ending)
        fail(table, ending);
    else
        app_notice(table->page.app, "%s", refusal->text);
}

static void on_message(Page *page, const ServerMessage *message) {
    Table *table = (Table *)page;
    if (!table->match) {
        if (message->request && message->request == table->request_number)
            take_place(table, message);
        return;
    }
    if (table->catch_up && catch_up_take_reply(table->catch_up, message))
        return;
    Parlor__Table *before = MESSAGE_IS(message, TABLE) ? message_copy(table->match->table) : NULL;
    MatchChange change = match_model_take(table->match, message);
    if (controls_take(table->controls, message))
        change = CHANGE_NONE;
    if (change == CHANGE_STATE) {
        show_step(table, message->state);
    } else if (change == CHANGE_TABLE && before) {
        tell_changes(table, before);
        attention_take_table(&table->attention, page, before, table->match);
        seat_bots(table);
    } else if (change == CHANGE_RESULT && table->match->seats > 1) {
        if (!g_str_equal(message->result->rating_note, table->match->table->rating_note) ||
            message->result->n_rating_changes)
            chat_add(&table->chat, BOLD, "%s", message->result->rating_note);
    } else if (change == CHANGE_CHAT) {
        chat_add(&table->chat, PLAIN, "%s: %s", message->said->name, message->said->text);
    } else if (change == CHANGE_ERROR || (MESSAGE_IS(message, ERROR) && !message->request)) {
        on_error(table, message->request, message->error);
    }
    message_free(before);
    if (table->match->table->phase == PARLOR__PHASE__CANCELLED) {
        g_autofree char *why = wording_cancellation(table->match->table);
        fail(table, why);
    }
}

static void on_connected(Page *page, bool again) {
    Table *table = (Table *)page;
    if (table->catch_up)
        catch_up_reconnected(table->catch_up, page->app->link);
    if (!table->match) {
        table->request_number = table_request_send(table->request, page->app->link);
        return;
    }
    const char *code = table->match->table->match;
    g_autoptr(TableRequest) back =
        table->match->mine ? table_request_to_join(code) : table_request_to_watch(code);
    if (!again)
        table_request_send(back, page->app->link);
    controls_reconnected(table->controls, again);
}

static bool may_rematch(const MatchModel *match) {
    return !*match->table->tournament && (match->mine || *match->table->rematch);
}

static void draw_afterwards(const Table *table, Area row) {
    const MatchModel *match = table->match;
    if (*match->table->rematch)
        draw(row, 0, 0, HINTED, "A rematch is offered: press n.");
    if (may_rematch(match))
        bar_add('n', "n", "rematch");
    bar_add('v', "v", "replay");
    bar_add(PRESS_TAB, "Tab", table->scene->result_hidden ? "result" : "board");
}

static void draw_table(Page *page, Area area) {
    Table *table = (Table *)page;
    const MatchModel *match = table->match;
    if (!match) {
        draw_centred(area, area.height / 2, DIM, "Finding a seat...");
        bar_add('q', "q", "leave");
        return;
    }
    app_title(page->app, "%s  %s%s", match->game->title, match->mine ? "match " : "watching ",
              match->table->match);
    Area status = area_part(area, 1, area.height - 1, area.width - 2, 1);
    Area board = scene_draw(table->scene, area, &table->chat);
    if (is_waiting(table)) {
        waiting_draw(page->app, match, table->request, board);
    } else if (match->result) {
        draw_afterwards(table, status);
    } else if (match->mine) {
        controls_draw(table->controls, status);
        attention_draw(&table->attention, table->scene, status);
        bar_add('i', "i", "hint");
        bar_add('o', "o", "autopilot");
    }
    bar_add('t', "t", "chat");
    bar_add('?', "?", "help");
    bar_add('q', "q", "leave");
}

static void add_bots(Table *table, const char *bot, int count) {
    for (int added = 0; added < count; added++)
        table_request_add_bot(table->request, bot);
    table->bots_chosen_here = true;
    seat_bots(table);
}

static void add_one_bot(Page *page, const char *bot) {
    add_bots((Table *)page, bot, 1);
}

static void fill_with_bots(Page *page, const char *bot) {
    add_bots((Table *)page, bot, match_model_open_seats(((Table *)page)->match));
}

static void use_hint_bot(Page *page, const char *bot) {
    controls_use_bot(((Table *)page)->controls, bot);
}

static void remove_bot(Page *page, int index G_GNUC_UNUSED, const char *name) {
    Table *table = (Table *)page;
    for (int seat = 0; seat < table->match->seats && page->app->link; seat++)
        if (g_str_equal(table->match->names[seat], name))
            table_request_remove_bot(table->request, table->match, seat, page->app->link);
}

static void choose_bot_to_remove(Table *table) {
    const MatchModel *match = table->match;
    Choice *choice = dialog_choice(&table->page, "Remove a bot", remove_bot);
    for (int seat = 0; seat < match->seats; seat++)
        if (match->table->seats[seat]->bot && *match->names[seat])
            choice_add(choice, match->names[seat], "");
}

static bool waiting_key(Table *table, Key key) {
    if (key == 's' && table->page.app->link)
        table_request_send_action(table->page.app->link, table->match->table->match,
                                  TABLE_ACTION(START));
    else if (key == 'x' && waiting_may_remove_bot(table->match))
        choose_bot_to_remove(table);
    if ((key != 'b' && key != 'f') || !table->match->mine)
        return false;
    bots_choose(&table->page, table->match->game, key == 'b' ? "Seat a bot" : "Fill the seats with",
                key == 'b' ? add_one_bot : fill_with_bots);
    return true;
}

static bool afterwards_key(Table *table, Key key) {
    const MatchModel *match = table->match;
    if (key == 'v') {
        replay_open_match(table->page.app, match->table->match);
    } else if (key == 'n' && may_rematch(match)) {
        page_close(&table->page);
        table_open(table->page.app, match->mine ? table_request_for_rematch(table->request, match)
                                                : table_request_to_watch(match->table->rematch));
        ((Table *)app_top_page(table->page.app))->chat = table->chat;
        table->chat = (Chat){0};
    } else {
        return false;
    }
    return true;
}

static bool playing_key(Table *table, Key key) {
    if (key == 'i')
        controls_ask_for_hint(table->controls);
    else if (key == 'o')
        controls_switch_autopilot(table->controls);
    else if (key == 'b')
        bots_choose(&table->page, table->match->game, "Take hints from", use_hint_bot);
    else if (key == 'q' || key == '0' || key == PRESS_ESCAPE)
        dialog_confirm(&table->page, "Resign and leave the match?", page_close);
    else
        return false;
    return true;
}

static bool table_key(Page *page, Key key) {
    Table *table = (Table *)page;
    if (!table->match)
        return false;
    if (key == 't') {
        chat_open_line(page->app, table->match->table->match);
        return true;
    }
    if (chat_key(&table->chat, key) || attention_key(page->app, table->match, key))
        return true;
    if (is_waiting(table))
        return waiting_key(table, key);
    if (scene_key(table->scene, key))
        return true;
    return table->match->result ? afterwards_key(table, key)
                                : table->match->mine && playing_key(table, key);
}

static char *table_help(const Page *page) {
    const Table *table = (const Table *)page;
    if (!table->match)
        return g_strdup("q\tleave");
    return scene_help(table->scene, table->match->mine
                                        ? "i\ta hint from a bot; the table is told\n"
                                          "o\tautopilot on or off; the table is told\n"
                                          "b\tchoose the bot for hints and autopilot\n"
                                          "t, PgUp, PgDn\tchat, and scroll it\n"
                                          "c, x\twhen a rival idles: claim the win, abort\n"
                                          "n, v\tafter the game: a rematch, the replay\n"
                                          "q\tleave, which resigns\n"
                                        : "t\tchat\nv\tafter the game: the replay\nq\tleave\n");
}

static void leave(const Table *table) {
    App *app = table->page.app;
    Parlor__Leave message = PARLOR__LEAVE__INIT;
    message.match = table->match->table->match;
    // After Ctrl-C, `parlor join` can take the seat back, unless the match needs this process.
    bool may_return = app->signal_number && !is_waiting(table) && app->destination &&
                      !app->destination->local && !opponents_count(app->opponents);
    if (app->link && !may_return && !table->seat_is_gone)
        link_send(app->link, &message.base);
    if (is_waiting(table))
        opponents_dismiss(app->opponents, message.match);
}

static void free_table(Page *page) {
    Table *table = (Table *)page;
    if (table->match)
        leave(table);
    controls_free(table->controls);
    catch_up_free(table->catch_up);
    scene_free(table->scene);
    match_model_free(table->match);
    table_request_free(table->request);
    chat_clear(&table->chat);
}

void table_open(App *app, TableRequest *request) {
    static const PageKind kind = {.draw = draw_table,
                                  .key = table_key,
                                  .message = on_message,
                                  .connected = on_connected,
                                  .bot_failed = on_bot_failed,
                                  .help = table_help,
                                  .free = free_table};
    Table *table = APP_OPEN(app, Table, &kind);
    table->request = request;
    if (request->settings)
        table_request_allow_countdown(request->settings);
    if (app_is_connected(app))
        on_connected(&table->page, false);
}
