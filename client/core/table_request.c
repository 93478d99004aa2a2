#include "client/core/table_request.h"

#include "client/core/limits.h"
#include "common/rules/presets.h"

static TableRequest *table_request_new(TableRequestKind kind, const char *code) {
    TableRequest *request = g_new0(TableRequest, 1);
    request->kind = kind;
    request->code = code ? g_strstrip(g_utf8_make_valid(code, -1)) : NULL;
    request->bots = g_ptr_array_new_with_free_func(g_free);
    return request;
}

TableRequest *table_request_to_create(Settings *settings) {
    TableRequest *request = table_request_new(REQUEST_CREATE, NULL);
    request->settings = settings;
    request->seats = settings_game(settings)->min_seats;
    request->own_seats = 1;
    return request;
}

TableRequest *table_request_to_challenge(const Game *game, const char *rival) {
    TableRequest *request = table_request_to_create(settings_new(game));
    request->seats = MAX(2, game->min_seats);
    request->rival = g_strdup(rival);
    return request;
}

TableRequest *table_request_to_join(const char *code) {
    return table_request_new(REQUEST_JOIN, code);
}

TableRequest *table_request_to_watch(const char *code) {
    return table_request_new(REQUEST_WATCH, code);
}

TableRequest *table_request_for_rematch(const TableRequest *request, const MatchModel *match) {
    // Our own settings still say `map=random`, where the table's hold the map that was drawn.
    TableRequest *again = table_request_to_create(
        settings_copy(request->settings ? request->settings : match->settings));
    again->seats = match->seats;
    again->own_seats = __builtin_popcount(match->mine);
    again->unlisted = match->table->unlisted;
    again->rematch_of = g_strdup(match->table->match);
    for (guint index = 0; index < request->bots_started; index++)
        table_request_add_bot(again, request->bots->pdata[index]);
    return again;
}

void table_request_free(TableRequest *request) {
    if (!request)
        return;
    g_clear_pointer(&request->settings, settings_free);
    g_ptr_array_unref(request->bots);
    g_free(request->code);
    g_free(request->seed);
    g_free(request->rival);
    g_free(request->rematch_of);
    g_free(request);
}

void table_request_add_bot(TableRequest *request, const char *bot) {
    g_ptr_array_add(request->bots, g_strdup(bot));
}

void table_request_fill_with_bots(TableRequest *request, const char *bot) {
    while (request->own_seats + (int)request->bots->len < request->seats)
        table_request_add_bot(request, bot);
}

void table_request_drop_unseated_bots(TableRequest *request) {
    request->bots_started -= request->bots_started > 0;
    g_ptr_array_set_size(request->bots, (int)request->bots_started);
    request->open_at_last_start = 0;
}

void table_request_remove_bot(TableRequest *request, const MatchModel *match, int seat,
                              Link *link) {
    Parlor__TableAction action = PARLOR__TABLE_ACTION__INIT;
    action.match = match->table->match;
    action.kind = TABLE_ACTION(REMOVE_BOT);
    action.seat = (uint32_t)seat;
    link_send(link, &action.base);
    // A bot is named after its file, or is a built-in's name, with a number if that is taken.
    g_autofree char *stem = g_strndup(match->names[seat], strcspn(match->names[seat], " "));
    for (guint index = request->bots_started; index-- > 0;)
        if (strstr(request->bots->pdata[index], stem)) {
            g_ptr_array_remove_index(request->bots, index);
            request->bots_started--;
            break;
        }
}

void table_request_send_action(Link *link, const char *code, Parlor__TableAction__Kind kind) {
    Parlor__TableAction action = PARLOR__TABLE_ACTION__INIT;
    action.match = (char *)code;
    action.kind = kind;
    link_send(link, &action.base);
}

void table_request_allow_countdown(Settings *settings) {
    const Pacing *pacing = settings_game(settings)->pacing;
    g_autofree char *value = g_strdup_printf("%d", COUNTDOWN_MS);
    if (pacing && !settings_is_given(settings, pacing->countdown_key))
        settings_set(settings, pacing->countdown_key, value, NULL);
}

static uint32_t send_create(const TableRequest *request, Link *link) {
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__SeatOrder ours = PARLOR__SEAT_ORDER__INIT, open = PARLOR__SEAT_ORDER__INIT;
    ours.mine = true;
    Parlor__SeatOrder *seats[MAX_SEATS];
    for (int seat = 0; seat < request->seats; seat++)
        seats[seat] = seat < request->own_seats ? &ours : &open;
    Parlor__SeatOrder kept = PARLOR__SEAT_ORDER__INIT;
    kept.challenge = request->rival;
    if (request->rival && request->own_seats < request->seats)
        seats[request->own_seats] = &kept;
    const Preset *usual = presets_entry(settings_game(request->settings), 0);
    bool awaits_people = request->seats > request->own_seats + (int)request->bots->len;
    if (usual && awaits_people && !request->rematch_of)
        presets_apply(usual, request->settings, true);

    Parlor__Create create = PARLOR__CREATE__INIT;
    create.game = (char *)settings_game(request->settings)->name;
    create.settings =
        settings_to_wire(request->settings, SETTINGS_GIVEN, scratch, &create.n_settings);
    create.seats = seats;
    create.n_seats = (size_t)request->seats;
    create.unlisted = request->unlisted;
    create.seed = request->seed;
    create.rematch_of = request->rematch_of;
    return link_request(link, &create.base);
}

uint32_t table_request_send(const TableRequest *request, Link *link) {
    if (request->kind == REQUEST_CREATE)
        return send_create(request, link);
    Parlor__Join join = PARLOR__JOIN__INIT;
    Parlor__Watch watch = PARLOR__WATCH__INIT;
    join.match = watch.match = request->code;
    return link_request(link, request->kind == REQUEST_JOIN ? &join.base : &watch.base);
}

bool table_request_seat_bots(TableRequest *request, const MatchModel *match, Opponents *opponents,
                             const Link *link, GError **error) {
    int open = match_model_open_seats(match);
    bool last_is_seated = !request->bots_started || open != request->open_at_last_start;
    if (last_is_seated)
        request->open_at_last_start = 0;
    if (match->table->phase != PARLOR__PHASE__WAITING || !open || !last_is_seated ||
        request->bots_started == request->bots->len)
        return true;
    request->open_at_last_start = open;
    const char *bot = request->bots->pdata[request->bots_started++];
    return opponents_start(opponents, link, bot, match->table->match, NULL, error);
}
