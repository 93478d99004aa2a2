#include "client/screen/tournament/tournament_page.h"

#include <signal.h>

#include "client/screen/app/bot_choice.h"
#include "client/screen/table/replay.h"
#include "client/screen/table/table.h"
#include "client/screen/tournament/tournament_scene.h"
#include "common/base/clock.h"
#include "common/base/error.h"
#include "common/rules/registry.h"

enum {
    RESULT_SHOWN_MS = 3000,
    BOTS_RESULT_SHOWN_MS = 1200,
    TYPING_CHECK_MS = 200,
    PLACES_PER_PAGE = 10,
};

typedef struct {
    Page page;
    TournamentRequest *request;
    uint32_t request_number;
    TournamentScene scene;
    char shown[CODE_LENGTH + 1];   // the match whose page is above this one
    char offered[CODE_LENGTH + 1]; // the latest that was opened unasked
    uint32_t offered_round;
    struct event *back_to_standings;
    bool has_said_go, place_is_gone;
} TournamentPage;

static bool is_presenting(const TournamentPage *page) {
    return page->request->kind == TOURNAMENT_PRESENT;
}

// A line that is being typed stays, or its letters would turn into commands and moves.
static bool waits_for_typing(const TournamentPage *page) {
    const Page *top = app_top_page(page->page.app);
    bool is_typing = top && top->kind->takes_text;
    if (is_typing)
        clock_arm(page->back_to_standings, TYPING_CHECK_MS);
    return is_typing;
}

static void open_match(TournamentPage *page, const char *match) {
    bool is_own = g_str_equal(match, page->scene.tournament->match);
    app_close_above(&page->page);
    event_del(page->back_to_standings);
    g_strlcpy(page->shown, match, sizeof page->shown);
    table_open(page->page.app,
               is_own ? table_request_to_join(match) : table_request_to_watch(match));
}

// Players are taken to their games, and those who only watch to a game of each round.
static void open_due_match(TournamentPage *page) {
    const Parlor__Tournament *now = page->scene.tournament;
    const Parlor__TournamentPairing *open = tournament_wire_open_pairing(now);
    bool is_free = page_is_on_top(&page->page) || evtimer_pending(page->back_to_standings, NULL);
    bool wants_a_game = !now->playing && open && is_free && page->offered_round != now->round;
    const char *match = wants_a_game ? open->match : now->match;
    if (!*match || g_str_equal(match, page->offered))
        return;
    if (*now->match)
        canvas_ring_bell();
    if (waits_for_typing(page)) {
        app_notice(page->page.app, "The next game is starting: finish your line, or press Esc.");
        return;
    }
    g_strlcpy(page->offered, match, sizeof page->offered);
    page->offered_round = now->round;
    open_match(page, match);
}

static void on_back_to_standings(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                                 void *page) {
    if (waits_for_typing(page))
        return;
    app_close_above(page);
    open_due_match(page);
}

static void on_uncovered(Page *own) {
    TournamentPage *page = (TournamentPage *)own;
    page->shown[0] = '\0';
    event_del(page->back_to_standings);
    if (page->scene.tournament && *page->scene.tournament->match)
        open_due_match(page);
}

static void take_tournament(TournamentPage *page, const Parlor__Tournament *tournament) {
    TournamentScene *scene = &page->scene;
    if (!scene->tournament || scene->tournament->round != tournament->round) {
        page->has_said_go = false;
        scene->tables = (Picker){0};
    }
    scene->hides_bracket |= tournament->stage == TOURNAMENT_STAGE(FINISHED);
    message_free(scene->tournament);
    scene->tournament = message_copy(tournament);
    scene->arrived_ms = clock_now_ms();
    if (tournament->stage == TOURNAMENT_STAGE(ABANDONED) && *page->shown)
        app_notice(page->page.app, "The tournament has ended early, so this game does not count.");
    open_due_match(page);
}

static void take_answer(TournamentPage *page, const ServerMessage *answer) {
    App *app = page->page.app;
    GError *error = NULL;
    page->request_number = 0;
    if (MESSAGE_IS(answer, ERROR) && answer->error->code == PARLOR__ERROR__CODE__MATCH_FULL) {
        app_notice(app, "%s", answer->error->text);
        page->request->kind = TOURNAMENT_WATCH;
        page->request_number = tournament_request_send(page->request, app->link);
    } else if (MESSAGE_IS(answer, TOURNAMENT)
                   ? tournament_request_take_answer(page->request, answer->tournament,
                                                    app->opponents, app->link, &error)
                   : message_unexpected(answer, &error)) {
        take_tournament(page, answer->tournament);
    } else {
        page_fail(&page->page, error);
    }
}

static void take_result(TournamentPage *page, const Parlor__Result *result) {
    bool has_person = false;
    for (size_t seat = 0; seat < result->n_outcomes; seat++)
        has_person |= !result->outcomes[seat]->bot;
    if (g_str_equal(result->match, page->shown))
        clock_arm(page->back_to_standings, has_person ? RESULT_SHOWN_MS : BOTS_RESULT_SHOWN_MS);
}

static void on_message(Page *own, const ServerMessage *message) {
    TournamentPage *page = (TournamentPage *)own;
    const char *code = page->scene.tournament ? page->request->code : NULL;
    GError *error = NULL;
    if (message->request && message->request == page->request_number) {
        take_answer(page, message);
    } else if (MESSAGE_IS(message, TOURNAMENT) &&
               g_strcmp0(message->tournament->tournament, code) == 0) {
        take_tournament(page, message->tournament);
    } else if (MESSAGE_IS(message, RESULT)) {
        take_result(page, message->result);
    } else if (MESSAGE_IS(message, ERROR) && g_strcmp0(message->error->match, code) == 0) {
        page->place_is_gone = !message->request;
        message_unexpected(message, &error);
        app_notice(own->app, "%s", error->message);
        if (page->place_is_gone)
            page_fail(own, g_steal_pointer(&error));
        g_clear_error(&error);
    }
}

static void on_connected(Page *own, bool again) {
    TournamentPage *page = (TournamentPage *)own;
    if (!again || !page->scene.tournament)
        page->request_number = tournament_request_send(page->request, own->app->link);
}

static void on_bot_failed(Page *own, const char *code, const char *why) {
    if (g_strcmp0(code, ((TournamentPage *)own)->request->code) == 0)
        app_notice(own->app, "%s", why);
}

static bool may_start(const TournamentPage *page) {
    const Parlor__Tournament *now = page->scene.tournament;
    if (is_presenting(page))
        return tournament_wire_planned_heat(now) && !page->has_said_go;
    return now->may_start && now->entrants >= 2 && !tournament_wire_open_pairing(now);
}

static bool may_enter(const Parlor__Tournament *now) {
    const Parlor__TournamentStanding *own = tournament_wire_own_standing(now);
    return own ? !tournament_wire_is_over(now) &&
                     (!now->playing || g_str_equal(own->status, "idle") ||
                      g_str_equal(own->status, "left"))
               : now->open;
}

static void draw_page(Page *own, Area area) {
    TournamentPage *page = (TournamentPage *)own;
    const Parlor__Tournament *now = page->scene.tournament;
    if (!now) {
        draw_centred(area, area.height / 2, DIM, "Finding the tournament...");
        bar_add('q', "q", "leave");
        return;
    }
    app_title(own->app, "%s  %s", now->tournament, now->title);
    bool waits_for_go =
        may_start(page) &&
        (is_presenting(page) || (now->stage == TOURNAMENT_STAGE(GATHERING) && !now->players));
    if (may_start(page))
        bar_add(' ', "Space", "start");
    const Parlor__TournamentPairing *chosen = tournament_scene_chosen(&page->scene);
    if (chosen && *chosen->match)
        bar_add(PRESS_ENTER, "Enter", chosen->decided ? "replay" : "watch");
    tournament_scene_draw(&page->scene, own->app, area, waits_for_go ? "Press Space to start" : "");
    if (may_enter(now))
        bar_add('e', "e", now->you >= 0 ? "come back" : "enter");
    if (now->open)
        bar_add('b', "b", "add a bot");
    if (now->may_end)
        bar_add('x', "x", "end it");
    bar_add('q', "q", "leave");
}

static void add_bot(Page *own, const char *bot) {
    App *app = own->app;
    g_autoptr(GError) error = NULL;
    if (app->link && !opponents_start(app->opponents, app->link, bot,
                                      ((TournamentPage *)own)->request->code, NULL, &error))
        app_notice(app, "%s", error->message);
}

static void end_early(Page *own) {
    if (own->app->link)
        tournament_request_end(((TournamentPage *)own)->request, own->app->link);
}

static void say_go(TournamentPage *page) {
    GError *error = NULL;
    page->has_said_go = true;
    tournament_request_start(page->request, page->page.app->link, &error);
    if (error)
        page_fail(&page->page, error);
}

static bool table_key(TournamentPage *page, Key key) {
    TournamentScene *scene = &page->scene;
    if (key == PRESS_TAB) {
        scene->hides_bracket = !scene->hides_bracket;
        return true;
    }
    if (key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP) {
        scene->first_place += key == PRESS_PAGE_DOWN ? PLACES_PER_PAGE : -PLACES_PER_PAGE;
        return true;
    }
    PickerResult result = picker_key(&scene->tables, tournament_scene_table_count(scene), key);
    const Parlor__TournamentPairing *chosen = tournament_scene_chosen(scene);
    if (result == PICKER_PICKED && chosen && *chosen->match && chosen->decided)
        replay_open_match(page->page.app, chosen->match);
    else if (result == PICKER_PICKED && chosen && *chosen->match)
        open_match(page, chosen->match);
    return result != PICKER_IGNORED;
}

static bool page_key(Page *own, Key key) {
    TournamentPage *page = (TournamentPage *)own;
    const Parlor__Tournament *now = page->scene.tournament;
    if (!now || !own->app->link)
        return false;
    const Game *game = now->n_games ? registry_find(now->games[0], NULL) : NULL;
    bool would_be_missed =
        now->stage == TOURNAMENT_STAGE(RUNNING) && (now->playing || is_presenting(page));
    if (key == ' ' && may_start(page)) {
        say_go(page);
    } else if (key == 'e' && may_enter(now)) {
        page->request->kind = TOURNAMENT_ENTER;
        page->request_number = tournament_request_send(page->request, own->app->link);
    } else if (key == 'b' && now->open && game) {
        bots_choose(own, game, "Enter a bot", add_bot);
    } else if (key == 'x' && now->may_end) {
        dialog_confirm(own, "End the tournament for everybody, with no winner?", end_early);
    } else if ((key == 'q' || key == PRESS_ESCAPE) && would_be_missed) {
        dialog_confirm(own,
                       is_presenting(page) ? "Leave the final unfinished?"
                                           : "Leave the tournament? Its code brings you back.",
                       page_close);
    } else {
        return table_key(page, key);
    }
    return true;
}

static char *page_help(const Page *own G_GNUC_UNUSED) {
    return g_strdup("# Tournament\nYour games open by themselves.\n\n# Keys\n"
                    "up, down, Enter\twatch a table, or replay its game\n"
                    "Space\tfor the organiser: start it, or its next round\n"
                    "Tab\tthe bracket or the standings\n"
                    "e\tenter, or come back after sitting out\n"
                    "b\tenter a bot\n"
                    "x\tfor the organiser: end it early\n"
                    "q\tleave\n");
}

// After Ctrl-C, `parlor join` can take the place back, unless the server ends with this process.
static void leave(const TournamentPage *page) {
    const App *app = page->page.app;
    const Parlor__Tournament *now = page->scene.tournament;
    if (!app->link || page->place_is_gone || tournament_wire_is_over(now))
        return;
    if (now->may_end && app->destination && destination_is_private(app->destination))
        tournament_request_end(page->request, app->link);
    else if (!app->signal_number || now->stage == TOURNAMENT_STAGE(GATHERING))
        tournament_request_leave(page->request, app->link);
}

static void free_page(Page *own) {
    TournamentPage *page = (TournamentPage *)own;
    const Parlor__Tournament *now = page->scene.tournament;
    App *app = own->app;
    if (now)
        leave(page);
    if (now && is_presenting(page) && app->signal_number == SIGHUP && !app->error &&
        now->stage != TOURNAMENT_STAGE(FINISHED))
        error_failure(&app->error,
                      "parlor-arena has died, so the final has no winner. Run it again.");
    event_free(page->back_to_standings);
    message_free(page->scene.tournament);
    tournament_request_free(page->request);
}

void tournament_page_open(App *app, TournamentRequest *request) {
    static const PageKind kind = {.draw = draw_page,
                                  .key = page_key,
                                  .message = on_message,
                                  .connected = on_connected,
                                  .bot_failed = on_bot_failed,
                                  .uncovered = on_uncovered,
                                  .help = page_help,
                                  .free = free_page};
    TournamentPage *page = APP_OPEN(app, TournamentPage, &kind);
    page->request = request;
    page->back_to_standings = evtimer_new(app->loop, on_back_to_standings, page);
    if (app_is_connected(app))
        on_connected(&page->page, false);
}

void tournament_page_open_code(App *app, const char *code, bool enters) {
    tournament_page_open(
        app, tournament_request_new(enters ? TOURNAMENT_ENTER : TOURNAMENT_WATCH, code));
}
