#include "client/screen/table/table.h"

#include "client/screen/app/bot_choice.h"
#include "client/screen/app/dialogs.h"
#include "client/screen/table/replay.h"
#include "client/screen/table/table_state.h"
#include "client/screen/table/waiting.h"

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
    if (table_state_is_waiting(table)) {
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
    table_state_seat_bots(table);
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
    if (table_state_is_waiting(table))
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

void table_open(App *app, TableRequest *request) {
    static const PageKind kind = {.draw = draw_table,
                                  .key = table_key,
                                  .message = table_state_take_message,
                                  .connected = table_state_connect,
                                  .bot_failed = table_state_take_bot_failure,
                                  .help = table_help,
                                  .free = table_state_free};
    Table *table = APP_OPEN(app, Table, &kind);
    table->request = request;
    if (request->settings)
        table_request_allow_countdown(request->settings);
    if (app_is_connected(app))
        table_state_connect(&table->page, false);
}
