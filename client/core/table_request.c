#include "client/core/table_request.h"

#include "client/core/limits.h"

static TableRequest *table_request_new(TableRequestKind kind, const char *code) {
    TableRequest *wish = g_new0(TableRequest, 1);
    wish->kind = kind;
    wish->code = code ? g_strstrip(g_utf8_make_valid(code, -1)) : NULL;
    wish->bots = g_ptr_array_new_with_free_func(g_free);
    return wish;
}

TableRequest *table_request_to_create(Settings *settings) {
    TableRequest *wish = table_request_new(REQUEST_CREATE, NULL);
    wish->settings = settings;
    wish->seats = settings_game(settings)->min_seats;
    wish->own_seats = 1;
    return wish;
}

TableRequest *table_request_to_join(const char *code) {
    return table_request_new(REQUEST_JOIN, code);
}

TableRequest *table_request_to_watch(const char *code) {
    return table_request_new(REQUEST_WATCH, code);
}

TableRequest *table_request_for_rematch(const TableRequest *wish, const MatchModel *match) {
    // Our own settings still say `map=random`, where the table's hold the map that was drawn.
    TableRequest *again =
        table_request_to_create(settings_copy(wish->settings ? wish->settings : match->settings));
    again->seats = match->seats;
    again->own_seats = __builtin_popcount(match->mine);
    again->unlisted = match->table->unlisted;
    again->rematch_of = g_strdup(match->table->match);
    for (guint index = 0; index < wish->bots_started; index++)
        table_request_add_bot(again, wish->bots->pdata[index]);
    return again;
}

void table_request_free(TableRequest *wish) {
    if (!wish)
        return;
    g_clear_pointer(&wish->settings, settings_free);
    g_ptr_array_unref(wish->bots);
    g_free(wish->code);
    g_free(wish->seed);
    g_free(wish->rematch_of);
    g_free(wish);
}

void table_request_add_bot(TableRequest *wish, const char *bot) {
    g_ptr_array_add(wish->bots, g_strdup(bot));
}

void table_request_fill_with_bots(TableRequest *wish, const char *bot) {
    while (wish->own_seats + (int)wish->bots->len < wish->seats)
        table_request_add_bot(wish, bot);
}

void table_request_drop_unseated_bots(TableRequest *wish) {
    wish->bots_started -= wish->bots_started > 0;
    g_ptr_array_set_size(wish->bots, (int)wish->bots_started);
    wish->open_at_last_start = 0;
}

void table_request_allow_countdown(Settings *settings) {
    const Pacing *pacing = settings_game(settings)->pacing;
    g_autofree char *value = g_strdup_printf("%d", COUNTDOWN_MS);
    if (pacing && !settings_is_given(settings, pacing->countdown_key))
        settings_set(settings, pacing->countdown_key, value, NULL);
}

static uint32_t send_create(const TableRequest *wish, Link *link) {
    g_autoptr(Scratch) scratch = scratch_new();
    Parlor__SeatOrder ours = PARLOR__SEAT_ORDER__INIT, open = PARLOR__SEAT_ORDER__INIT;
    ours.mine = true;
    Parlor__SeatOrder *seats[MAX_SEATS];
    for (int seat = 0; seat < wish->seats; seat++)
        seats[seat] = seat < wish->own_seats ? &ours : &open;

    Parlor__Create create = PARLOR__CREATE__INIT;
    create.game = (char *)settings_game(wish->settings)->name;
    create.settings = settings_to_wire(wish->settings, SETTINGS_GIVEN, scratch, &create.n_settings);
    create.seats = seats;
    create.n_seats = (size_t)wish->seats;
    create.unlisted = wish->unlisted;
    create.seed = wish->seed;
    create.rematch_of = wish->rematch_of;
    return link_request(link, &create.base);
}

uint32_t table_request_send(const TableRequest *wish, Link *link) {
    if (wish->kind == REQUEST_CREATE)
        return send_create(wish, link);
    Parlor__Join join = PARLOR__JOIN__INIT;
    Parlor__Watch watch = PARLOR__WATCH__INIT;
    join.match = watch.match = wish->code;
    return link_request(link, wish->kind == REQUEST_JOIN ? &join.base : &watch.base);
}

bool table_request_seat_bots(TableRequest *wish, const MatchModel *match, Opponents *opponents,
                             const Link *link, GError **error) {
    int open = match_model_open_seats(match);
    bool last_is_seated = !wish->bots_started || open != wish->open_at_last_start;
    if (match->table->phase != PARLOR__PHASE__WAITING || !open || !last_is_seated ||
        wish->bots_started == wish->bots->len)
        return true;
    wish->open_at_last_start = open;
    const char *bot = wish->bots->pdata[wish->bots_started++];
    return opponents_start(opponents, link, bot, match->table->match, error);
}
