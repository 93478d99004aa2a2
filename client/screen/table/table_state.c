#include "client/screen/table/table_state.h"

#include "client/core/limits.h"
#include "client/core/wording.h"

bool table_state_is_waiting(const Table *table) {
    return table->match->table->phase == PARLOR__PHASE__WAITING;
}

static void fail(Table *table, const char *why) {
    page_fail(&table->page, g_error_new_literal(PARLOR_ERROR, ERROR_FAILURE, why));
}

void table_state_seat_bots(Table *table) {
    App *app = table->page.app;
    GError *error = NULL;
    if (app_is_connected(app) &&
        !table_request_seat_bots(table->request, table->match, app->opponents, app->link, &error))
        page_fail(&table->page, error);
}

void table_state_take_bot_failure(Page *page, const char *code, const char *why) {
    Table *table = (Table *)page;
    if (!table->match || !g_str_equal(code, table->match->table->match))
        return;
    if (!table_state_is_waiting(table)) {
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
    table_state_seat_bots(table);
}

static void on_error(Table *table, uint32_t request, const Parlor__Error *refusal) {
    const char *ending = wording_lost_place(request, refusal);
    table->seat_is_gone = ending;
    if (ending)
        fail(table, ending);
    else
        app_notice(table->page.app, "%s", refusal->text);
}

void table_state_take_message(Page *page, const ServerMessage *message) {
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
        table_state_seat_bots(table);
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

void table_state_connect(Page *page, bool again) {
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

static void leave(const Table *table) {
    App *app = table->page.app;
    Parlor__Leave message = PARLOR__LEAVE__INIT;
    message.match = table->match->table->match;
    // After Ctrl-C, `parlor join` can take the seat back, unless the match needs this process.
    bool may_return = app->signal_number && !table_state_is_waiting(table) && app->destination &&
                      !app->destination->local && !opponents_count(app->opponents);
    if (app->link && !may_return && !table->seat_is_gone)
        link_send(app->link, &message.base);
    if (table_state_is_waiting(table))
        opponents_dismiss(app->opponents, message.match);
}

void table_state_free(Page *page) {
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
