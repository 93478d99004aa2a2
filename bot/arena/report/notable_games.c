#include "bot/arena/report/notable_games.h"

#include "bot/arena/report/limits.h"

static Appearance *appearance_at(GArray *own, guint index) {
    return &g_array_index(own, Appearance, index);
}

static const ReportSeat *seat_of(const Report *report, const Appearance *appearance) {
    return &report->games[appearance->game].seats[appearance->seat];
}

static bool is_worse(const Report *report, const Appearance *one, const Appearance *other) {
    const ReportSeat *ours = seat_of(report, one), *theirs = seat_of(report, other);
    if (ours->score != theirs->score)
        return (ours->score < theirs->score) != report->game->fewer_is_better;
    return ours->fault && !theirs->fault;
}

static void mark_worst_and_best(const Report *report, GArray *own) {
    size_t maps = MAX(report->map_count, 1);
    g_autofree Appearance **worst = g_new0(Appearance *, maps), **best = g_new0(Appearance *, maps);
    for (guint index = 0; index < own->len; index++) {
        Appearance *appearance = appearance_at(own, index);
        int map = MAX(report->games[appearance->game].map, 0);
        if (!worst[map] || is_worse(report, appearance, worst[map]))
            worst[map] = appearance;
        if (!best[map] || is_worse(report, best[map], appearance))
            best[map] = appearance;
    }
    for (size_t map = 0; map < maps; map++) {
        if (!worst[map] || !best[map])
            continue;
        worst[map]->is_worst = worst[map]->is_handed_back = true;
        best[map]->is_best = best[map]->is_handed_back = true;
    }
}

// `numbers` matches what differs between games with one cause: turns, times and values.
static void number_causes(const Report *report, GArray *own, const GRegex *numbers) {
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool has_fault[FAULT_COUNT] = {0};
    for (guint index = 0; index < own->len; index++) {
        Appearance *appearance = appearance_at(own, index);
        const ReportSeat *seat = seat_of(report, appearance);
        if (!seat->fault)
            continue;
        g_autofree char *text = g_utf8_make_valid(seat->detail ? seat->detail : "", -1);
        char *cause = g_regex_replace_literal(numbers, text, -1, 0, "", 0, NULL);
        char *key = g_strconcat(fault_name(seat->fault), " ", cause, NULL);
        g_free(cause);
        appearance->cause = GPOINTER_TO_INT(g_hash_table_lookup(causes, key));
        if (!appearance->cause) {
            appearance->cause = (int)g_hash_table_size(causes) + 1;
            appearance->is_handed_back |=
                !has_fault[seat->fault] || appearance->cause <= MAX_HANDED_BACK_CAUSES;
            has_fault[seat->fault] = true;
        }
        g_hash_table_insert(causes, key, GINT_TO_POINTER(appearance->cause));
    }
}

// Any room that is left goes to games spread evenly over the rest.
static void fill_page(GArray *own) {
    size_t rest = 0;
    for (guint index = 0; index < own->len; index++)
        rest += !appearance_at(own, index)->is_handed_back;
    size_t chosen = own->len - rest, seen = 0;
    if (rest == 0 || chosen >= HANDED_BACK_GAMES)
        return;
    size_t room = HANDED_BACK_GAMES - chosen;
    for (guint index = 0; index < own->len; index++) {
        Appearance *appearance = appearance_at(own, index);
        if (!appearance->is_handed_back)
            appearance->is_handed_back = seen++ * room % rest < room;
    }
}

GPtrArray *notable_games_find(const Report *report) {
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t entrant = 0; entrant < report->entrant_count; entrant++)
        g_ptr_array_add(lists, g_array_new(false, false, sizeof(Appearance)));
    for (size_t game = 0; game < report->game_count; game++) {
        for (int seat = 0; seat < report->games[game].seat_count; seat++) {
            Appearance appearance = {.game = game, .seat = seat};
            g_array_append_val(lists->pdata[report->games[game].seats[seat].entrant], appearance);
        }
    }
    // A line's number does tell causes apart.
    g_autoptr(GRegex) numbers = g_regex_new("(?<!line |\\d)\\d+(\\.\\d+)?", 0, 0, NULL);
    for (guint entrant = 0; entrant < lists->len; entrant++) {
        mark_worst_and_best(report, lists->pdata[entrant]);
        number_causes(report, lists->pdata[entrant], numbers);
        fill_page(lists->pdata[entrant]);
    }
    return lists;
}
