#include "bot/arena/league/api/reply.h"

#include "bot/arena/report/playback.h"

static const struct {
    Status status;
    const char *code;
} refusals[REFUSAL_COUNT] = {
    [REFUSAL_BAD_REQUEST] = {STATUS_BAD_REQUEST, "bad_request"},
    [REFUSAL_BAD_NAME] = {STATUS_BAD_REQUEST, "bad_name"},
    [REFUSAL_BAD_MAP] = {STATUS_BAD_REQUEST, "bad_map"},
    [REFUSAL_NOT_A_BOT] = {STATUS_BAD_REQUEST, "not_a_bot"},
    [REFUSAL_UNAUTHORIZED] = {STATUS_UNAUTHORIZED, "unauthorized"},
    [REFUSAL_WRONG_CODE] = {STATUS_FORBIDDEN, "wrong_code"},
    [REFUSAL_ROSTER_ONLY] = {STATUS_FORBIDDEN, "roster_only"},
    [REFUSAL_FORBIDDEN] = {STATUS_FORBIDDEN, "forbidden"},
    [REFUSAL_NOT_FOUND] = {STATUS_NOT_FOUND, "not_found"},
    [REFUSAL_NAME_TAKEN] = {STATUS_CONFLICT, "name_taken"},
    [REFUSAL_PAST_DEADLINE] = {STATUS_CONFLICT, "past_deadline"},
    [REFUSAL_CLOSED] = {STATUS_CONFLICT, "closed"},
    [REFUSAL_REPLACED] = {STATUS_CONFLICT, "replaced"},
    [REFUSAL_TOO_MANY_DRAFTS] = {STATUS_CONFLICT, "too_many_drafts"},
    [REFUSAL_TOO_MANY_VERSIONS] = {STATUS_CONFLICT, "too_many_versions"},
    [REFUSAL_LEAGUE_FULL] = {STATUS_CONFLICT, "league_full"},
    [REFUSAL_TOO_LARGE] = {STATUS_TOO_LARGE, "too_large"},
    [REFUSAL_TOO_FAST] = {STATUS_TOO_MANY, "too_fast"},
    [REFUSAL_BUSY] = {STATUS_TOO_MANY, "busy"},
    [REFUSAL_MACHINE_FAILED] = {STATUS_UNAVAILABLE, "machine_failed"},
    [REFUSAL_DISK_FULL] = {STATUS_NO_STORAGE, "disk_full"},
};

// An answer that waits for another thread.
typedef struct {
    Request *request;
    const Store *store;
    json_t *json;
    Record *record;
    GBytes *body;
    GError *error;
} LateReply;

static void on_gone(void *place) {
    *(Request **)place = NULL;
}

void reply_later(Request *request, Request **place) {
    *place = request;
    if (request)
        request_hold(request, on_gone, place);
}

void reply_refuse(Request *request, GError *error) {
    if (error->domain != REFUSAL_ERROR) {
        refusal_log_failure(error);
        g_clear_error(&error);
        refusal_set(&error, REFUSAL_DISK_FULL,
                    "The league's disk is full or failing, so this was not stored. Keep your own "
                    "copy, and tell your teacher.");
    }
    if (request)
        request_refuse(request, refusals[error->code].status, refusals[error->code].code,
                       error->message);
    g_error_free(error);
}

static void answer(Request *request, json_t *json) {
    if (request)
        request_answer_json(request, STATUS_OK, json);
    else
        json_decref(json);
}

void reply_now(Request *request, json_t *json, GError *error) {
    if (json)
        answer(request, json);
    else
        reply_refuse(request, error);
}

static void sync_store(void *task) {
    LateReply *reply = task;
    store_sync(reply->store, &reply->error);
}

static void on_synced(void *task) {
    g_autofree LateReply *reply = task;
    if (reply->error && store_checkpoint((Store *)reply->store, NULL))
        g_clear_error(&reply->error);
    if (reply->error) {
        refusal_log_failure(reply->error);
        g_clear_error(&reply->error);
        g_clear_pointer(&reply->json, json_decref);
        reply_refuse(reply->request,
                     g_error_new_literal(REFUSAL_ERROR, REFUSAL_DISK_FULL,
                                         "The league's disk is failing, so this may be lost. Keep "
                                         "your own copy, and tell your teacher."));
    } else {
        answer(reply->request, reply->json);
    }
}

void reply_when_safe(const Api *api, Request *request, json_t *json, GError *error) {
    if (!json) {
        reply_refuse(request, error);
        return;
    }
    LateReply *reply = g_new(LateReply, 1);
    *reply = (LateReply){.store = api->base->store, .json = json};
    reply_later(request, &reply->request);
    background_run(api->syncing, sync_store, on_synced, reply);
}

static void compose_game(void *task) {
    LateReply *reply = task;
    g_autofree char *rest = json_compact(reply->json);
    GString *body = g_string_new("{\"track\":");
    playback_append_track(reply->record, (int)json_integer_at(reply->json, "seat"), body,
                          &reply->error);
    reply->body = g_string_free_to_bytes(g_string_append(g_string_append_c(body, ','), rest + 1));
}

static void on_game_composed(void *task) {
    g_autofree LateReply *reply = task;
    if (reply->error)
        reply_refuse(reply->request, reply->error);
    else if (reply->request)
        request_answer(reply->request, STATUS_OK, "application/json", reply->body);
    g_bytes_unref(reply->body);
    json_decref(reply->json);
    record_free(reply->record);
}

void reply_with_game(const Api *api, Request *request, json_t *game, Record *record) {
    LateReply *reply = g_new(LateReply, 1);
    *reply = (LateReply){.json = game, .record = record};
    reply_later(request, &reply->request);
    background_run(api->base->background, compose_game, on_game_composed, reply);
}
