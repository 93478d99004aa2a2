#include "bot/arena/commands/trial.h"

#include "common/base/error.h"
#include "common/rules/settings.h"
#include "common/session/local_server.h"

struct TrialServer {
    LocalServer *server;
    struct event_base *loop;
    Link *link;
    BotHost *host;
    const Trial *trial;
    TrialResult *result;
    GError *error;
};

static void fail(TrialServer *trials, const char *why) {
    if (!trials->error)
        error_failure(&trials->error, "%s", why);
    event_base_loopbreak(trials->loop);
}

static void on_ready(void *context, bool again G_GNUC_UNUSED) {
    event_base_loopbreak(((TrialServer *)context)->loop);
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    TrialServer *trials = context;
    if (!bot_host_take(trials->host, message) &&
        message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR)
        fail(trials, message->error->text);
}

static void on_lost(void *trials, const char *why, bool retrying G_GNUC_UNUSED) {
    fail(trials, why);
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table G_GNUC_UNUSED, int seat) {
    const Trial *trial = ((TrialServer *)context)->trial;
    return seat == trial->seat ? trial->bot : trial->opponent;
}

static void match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    TrialServer *trials = context;
    int seat = trials->trial->seat;
    const Parlor__Outcome *outcome = result->outcomes[seat];
    *trials->result = (TrialResult){
        .score = outcome->score,
        .opponent_score = trials->trial->opponent ? result->outcomes[1 - seat]->score : 0,
        .fault = fault_from_name(outcome->fault),
        .why = g_strdup(reports[seat].why ? reports[seat].why : outcome->detail),
        .log = reports[seat].log ? brain_log_text(reports[seat].log) : g_strdup(""),
        .times = reports[seat].times,
    };
    event_base_loopbreak(trials->loop);
}

static bool wait_for_news(TrialServer *trials, GError **error) {
    event_base_dispatch(trials->loop);
    if (!trials->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&trials->error));
    return false;
}

TrialServer *trial_server_open(GError **error) {
    static const LinkHandlers link_handlers = {on_ready, on_message, on_lost, NULL};
    static const BotHostHandlers holder_handlers = {bot_for_seat, match_done};
    g_autoptr(TrialServer) trials = g_new0(TrialServer, 1);
    trials->loop = event_base_new();
    if (!(trials->server = local_server_start(LOCAL_SERVER_THROWAWAY, error)))
        return NULL;
    LinkOptions options = {
        .address = local_server_address(trials->server),
        .invite = local_server_invite(trials->server),
        .name = "check",
        .bot = true,
        .temporary = true,
        .no_reconnect = true,
    };
    if (!(trials->link = link_open(trials->loop, &options, &link_handlers, trials, error)))
        return NULL;
    trials->host = bot_host_new(trials->loop, trials->link, &(BotHostOptions){.keep_time = true},
                                &holder_handlers, trials);
    return wait_for_news(trials, error) ? g_steal_pointer(&trials) : NULL;
}

void trial_server_free(TrialServer *trials) {
    if (!trials)
        return;
    bot_host_free(trials->host);
    g_clear_pointer(&trials->link, link_free);
    g_clear_pointer(&trials->server, local_server_free);
    event_base_free(trials->loop);
    g_free(trials);
}

bool trial_server_play(TrialServer *trials, const Trial *trial, TrialResult *result,
                       GError **error) {
    trials->trial = trial;
    trials->result = result;
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__SeatOrder ours = PARLOR__SEAT_ORDER__INIT;
    ours.mine = true;
    Parlor__Create create = PARLOR__CREATE__INIT;
    create.game = (char *)settings_game(trial->settings)->name;
    create.settings =
        settings_to_wire(trial->settings, SETTINGS_GIVEN, scratch, &create.n_settings);
    create.seats = (Parlor__SeatOrder *[]){&ours, &ours};
    create.n_seats = trial->opponent ? 2 : 1;
    create.seed = (char *)trial->seed;
    create.holders_keep_time = true;
    link_request(trials->link, &create.base);
    return wait_for_news(trials, error);
}

void trial_result_clear(TrialResult *result) {
    g_free(result->why);
    g_free(result->log);
}
