#include "bot/arena/league/play/leaderboard.h"

#include <string.h>

#include "bot/arena/folder/out_folder.h"
#include "bot/arena/league/core/refusal.h"
#include "bot/arena/league/play/live_standings.h"
#include "common/base/clock.h"

#define FROZEN_KEY "frozen standings"
enum {
    SHORTEST_PAUSE_MS = 200,
    PAUSE_FOR_EACH_MS = 20, // of computing, so that it takes a twentieth of the loop at most
};

// All zeros if there is none.
typedef struct {
    json_t *standings;
    GBytes *text;
    GHashTable *rows; // by the member's id
} Edition;

struct Leaderboard {
    const LeagueBase *base;
    const Ladder *ladder;
    Edition current, frozen;
    struct event *updating;
    int64_t next_ms;
};

static void edition_clear(Edition *edition) {
    g_clear_pointer(&edition->standings, json_decref);
    g_clear_pointer(&edition->text, g_bytes_unref);
    g_clear_pointer(&edition->rows, g_hash_table_unref);
}

// Takes over the standings, and returns whether they differ from the last.
static bool edition_set(Edition *edition, json_t *standings, const LeagueFacts *facts) {
    json_object_update_new(standings,
                           json_pack("{ss so}", "state", league_state_name(facts->state),
                                     "frozen_at", json_integer_or_null(facts->frozen_at)));
    char *text = json_compact(standings);
    Edition fresh = {standings, g_bytes_new_take(text, strlen(text)), g_hash_table_new(NULL, NULL)};
    const json_t *rows = json_object_get(standings, "standings");
    for (size_t place = 0; place < json_array_size(rows); place++) {
        json_t *row = json_array_get(rows, place);
        g_hash_table_insert(fresh.rows, GSIZE_TO_POINTER(json_integer_at(row, "id")), row);
    }
    bool differs = !edition->text || !g_bytes_equal(edition->text, fresh.text);
    edition_clear(edition);
    *edition = fresh;
    return differs;
}

// The close gives each member's entrant the name that they are shown by.
static json_t *read_final(const LeagueBase *base, GError **error) {
    g_autofree char *folder = g_build_filename(base->folder, LEAGUE_RESULTS_FOLDER, NULL);
    json_t *standings = out_folder_read(folder, OUT_FOLDER_STANDINGS, error);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *members = members_all(base->members);
    for (guint index = 0; index < members->len; index++)
        g_hash_table_insert(by_name, (char *)member_shown_name(members->pdata[index]),
                            members->pdata[index]);
    const json_t *rows = json_object_get(standings, "standings");
    for (size_t place = 0; place < json_array_size(rows); place++) {
        json_t *row = json_array_get(rows, place);
        const char *name = json_text_at(row, "name");
        live_standings_label_row(row, name ? g_hash_table_lookup(by_name, name) : NULL, true);
    }
    json_object_set_new(standings, "waiting", json_integer(0));
    return standings;
}

static bool update_current(Leaderboard *board, GError **error) {
    const LeagueBase *base = board->base;
    int64_t started_ms = clock_now_ms();
    json_t *standings = base->facts->state == LEAGUE_CLOSED
                            ? read_final(base, error)
                            : live_standings_compute(base, board->ladder);
    int64_t now_ms = clock_now_ms();
    board->next_ms = now_ms + MAX(SHORTEST_PAUSE_MS, PAUSE_FOR_EACH_MS * (now_ms - started_ms));
    // A frozen board must not tell even that something has changed.
    if (standings && edition_set(&board->current, standings, base->facts))
        league_announce(base, base->facts->frozen_at ? TO_TEACHER : TO_EVERYBODY,
                        TOPIC_STANDINGS | TOPIC_STUDENTS);
    return standings;
}

// Names and removals reach a frozen board too. This takes over the standings.
static bool set_frozen(Leaderboard *board, json_t *standings, GError **error) {
    json_t *rows = json_object_get(standings, "standings");
    for (size_t place = json_array_size(rows); place-- > 0;) {
        json_t *row = json_array_get(rows, place);
        const Member *member = members_find(board->base->members, json_integer_at(row, "id"));
        if (member)
            json_object_set_new(row, "name", json_string(member_shown_name(member)));
        else if (json_integer_at(row, "id"))
            json_array_remove(rows, place);
    }
    edition_set(&board->frozen, standings, board->base->facts);
    return league_store_write_fact(board->base->store, FROZEN_KEY, standings, error);
}

bool leaderboard_update_now(Leaderboard *board, GError **error) {
    league_announce(board->base, TO_EVERYBODY, TOPIC_STANDINGS | TOPIC_STUDENTS);
    if (board->base->facts->frozen_at)
        return update_current(board, error) &&
               set_frozen(board, json_incref(board->frozen.standings), error);
    edition_clear(&board->frozen);
    return update_current(board, error) &&
           league_store_write_fact(board->base->store, FROZEN_KEY, json_false(), error);
}

static void on_update(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                      void *context) {
    g_autoptr(GError) error = NULL;
    if (!update_current(context, &error))
        refusal_log_failure(error);
}

Leaderboard *leaderboard_new(const LeagueBase *base, const Ladder *ladder, GError **error) {
    Leaderboard *board = g_new(Leaderboard, 1);
    *board = (Leaderboard){
        .base = base, .ladder = ladder, .updating = evtimer_new(base->loop, on_update, board)};
    bool is_read = !base->facts->frozen_at ||
                   league_store_read_fact(base->store, FROZEN_KEY, &board->frozen.standings, error);
    if (!is_read || !leaderboard_update_now(board, error))
        g_clear_pointer(&board, leaderboard_free);
    return board;
}

void leaderboard_free(Leaderboard *board) {
    edition_clear(&board->current);
    edition_clear(&board->frozen);
    event_free(board->updating);
    g_free(board);
}

void leaderboard_update_soon(Leaderboard *board) {
    if (!evtimer_pending(board->updating, NULL))
        clock_arm(board->updating, board->next_ms - clock_now_ms());
}

bool leaderboard_freeze(Leaderboard *board, bool is_frozen, GError **error) {
    const LeagueBase *base = board->base;
    LeagueFacts changed = *base->facts;
    if (is_frozen == (changed.frozen_at != 0))
        return true;
    changed.frozen_at = is_frozen ? league_now() : 0;
    return (!is_frozen || (update_current(board, error) &&
                           set_frozen(board, json_deep_copy(board->current.standings), error))) &&
           league_facts_save(base->store, base->facts, &changed, error) &&
           leaderboard_update_now(board, error);
}

static const Edition *edition_for(const Leaderboard *board, bool for_teacher) {
    return board->base->facts->frozen_at && !for_teacher ? &board->frozen : &board->current;
}

GBytes *leaderboard_text(const Leaderboard *board, bool for_teacher) {
    return edition_for(board, for_teacher)->text;
}

json_t *leaderboard_row(const Leaderboard *board, const Member *member, bool for_teacher) {
    return g_hash_table_lookup(edition_for(board, for_teacher)->rows, GSIZE_TO_POINTER(member->id));
}
