#include "bot/arena/check/bench.h"

#include "common/base/error.h"
#include "common/session/local_server.h"

struct Bench {
    LocalServer *server;
    struct event_base *loop;
    Link *link;
    BotHost *host;
    const Trial *trial;
    TrialResult *result;
    GError *error;
};

static void fail(Bench *bench, const char *why) {
    if (!bench->error)
        error_failure(&bench->error, "%s", why);
    event_base_loopbreak(bench->loop);
}

static void on_ready(void *context, bool again G_GNUC_UNUSED) {
    event_base_loopbreak(((Bench *)context)->loop);
}

static void on_message(void *context, const Parlor__ServerMessage *message) {
    Bench *bench = context;
    if (!bot_host_take(bench->host, message) &&
        message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR)
        fail(bench, message->error->text);
}

static void on_lost(void *bench, const char *why, bool retrying G_GNUC_UNUSED) {
    fail(bench, why);
}

static const Bot *bot_for_seat(void *context, const Parlor__Table *table G_GNUC_UNUSED, int seat) {
    const Trial *trial = ((Bench *)context)->trial;
    return seat == trial->seat ? trial->bot : trial->opponent;
}

static void match_done(void *context, const Parlor__Result *result, const SeatReport *reports) {
    Bench *bench = context;
    int seat = bench->trial->seat;
    const Parlor__Outcome *outcome = result->outcomes[seat];
    *bench->result = (TrialResult){
        .score = outcome->score,
        .opponent_score = bench->trial->opponent ? result->outcomes[1 - seat]->score : 0,
        .fault = fault_from_name(outcome->fault),
        .why = g_strdup(reports[seat].why ? reports[seat].why : outcome->detail),
        .log = reports[seat].log ? brain_log_text(reports[seat].log) : g_strdup(""),
        .times = reports[seat].times,
    };
    event_base_loopbreak(bench->loop);
}

static bool wait_for_news(Bench *bench, GError **error) {
    event_base_dispatch(bench->loop);
    if (!bench->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&bench->error));
    return false;
}

Bench *bench_open(GError **error) {
    static const LinkHandlers link_handlers = {on_ready, on_message, on_lost, NULL};
    static const BotHostHandlers holder_handlers = {bot_for_seat, match_done};
    g_autoptr(Bench) bench = g_new0(Bench, 1);
    bench->loop = event_base_new();
    if (!(bench->server = local_server_start(LOCAL_SERVER_THROWAWAY, error)))
        return NULL;
    LinkOptions options = {
        .address = local_server_address(bench->server),
        .invite = local_server_invite(bench->server),
        .name = "check",
        .bot = true,
        .temporary = true,
        .no_reconnect = true,
    };
    if (!(bench->link = link_open(bench->loop, &options, &link_handlers, bench, error)))
        return NULL;
    bench->host = bot_host_new(bench->loop, bench->link, &(BotHostOptions){.keep_time = true},
                               &holder_handlers, bench);
    return wait_for_news(bench, error) ? g_steal_pointer(&bench) : NULL;
}

void bench_free(Bench *bench) {
    if (!bench)
        return;
    bot_host_free(bench->host);
    g_clear_pointer(&bench->link, link_free);
    g_clear_pointer(&bench->server, local_server_free);
    event_base_free(bench->loop);
    g_free(bench);
}

bool bench_play(Bench *bench, const Trial *trial, TrialResult *result, GError **error) {
    bench->trial = trial;
    bench->result = result;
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
    link_request(bench->link, &create.base);
    return wait_for_news(bench, error);
}

void trial_result_clear(TrialResult *result) {
    g_free(result->why);
    g_free(result->log);
}
