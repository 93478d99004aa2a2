#include "bot/arena/league/store/members.h"

#include <string.h>

#include "bot/arena/league/core/limits.h"
#include "bot/arena/league/core/refusal.h"
#include "bot/arena/roster/roster.h"
#include "common/base/text.h"

struct Members {
    Store *store;
    const Contest *bots_to_beat;
    GPtrArray *all;
    GHashTable *by_id, *by_token;
    GHashTable *by_name_key; // names and nicknames
};

static void member_free(void *pointer) {
    Member *member = pointer;
    g_free(member->name);
    g_free(member->nickname);
    g_free(member->roster_key);
    g_free(member->roster_id);
    json_decref(member->last_try);
    g_free(member);
}

static void list_member(Members *members, Member *member) {
    g_hash_table_insert(members->by_id, &member->id, member);
    g_hash_table_insert(members->by_token, member->token.digits, member);
    g_hash_table_insert(members->by_name_key, text_name_key(member->name), member);
    g_hash_table_insert(members->by_name_key, text_name_key(member_shown_name(member)), member);
}

static void unlist_member(Members *members, const Member *member) {
    g_autofree char *name = text_name_key(member->name);
    g_autofree char *shown = text_name_key(member_shown_name(member));
    g_hash_table_remove(members->by_id, &member->id);
    g_hash_table_remove(members->by_token, member->token.digits);
    g_hash_table_remove(members->by_name_key, name);
    g_hash_table_remove(members->by_name_key, shown);
}

static bool load_after(Members *members, int64_t id, GError **error) {
    g_autoptr(Query) row = store_query(
        members->store,
        "SELECT id, name, nickname, roster_key, roster_id, token, extension, counts, version_count,"
        " version_bytes, last_try_json FROM members WHERE id > ? ORDER BY id",
        "i", id);
    GError *failure = NULL;
    while (store_next_row(members->store, row, &failure)) {
        Member *member = g_new(Member, 1);
        *member = (Member){.id = sqlite3_column_int64(row, 0),
                           .name = league_store_text(row, 1),
                           .nickname = league_store_text(row, 2),
                           .roster_key = league_store_text(row, 3),
                           .roster_id = league_store_text(row, 4),
                           .extension = sqlite3_column_int64(row, 6),
                           .counts = sqlite3_column_int(row, 7),
                           .version_count = sqlite3_column_int(row, 8),
                           .version_bytes = sqlite3_column_int64(row, 9),
                           .last_try = league_store_json(row, 10)};
        g_strlcpy(member->token.digits, (const char *)sqlite3_column_text(row, 5), sizeof(Token));
        g_ptr_array_add(members->all, member);
        list_member(members, member);
    }
    return league_store_rows_ended(failure, error);
}

Members *members_load(Store *store, const Contest *bots_to_beat, GError **error) {
    Members *members = g_new(Members, 1);
    *members =
        (Members){.store = store,
                  .bots_to_beat = bots_to_beat,
                  .all = g_ptr_array_new_with_free_func(member_free),
                  .by_id = g_hash_table_new(g_int64_hash, g_int64_equal),
                  .by_token = g_hash_table_new(g_str_hash, g_str_equal),
                  .by_name_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (!load_after(members, 0, error))
        g_clear_pointer(&members, members_free);
    return members;
}

void members_free(Members *members) {
    g_hash_table_unref(members->by_id);
    g_hash_table_unref(members->by_token);
    g_hash_table_unref(members->by_name_key);
    g_ptr_array_unref(members->all);
    g_free(members);
}

const GPtrArray *members_all(const Members *members) {
    return members->all;
}

Member *members_find(const Members *members, int64_t id) {
    return g_hash_table_lookup(members->by_id, &id);
}

Member *members_find_by_token(const Members *members, const char *token) {
    return g_hash_table_lookup(members->by_token, token);
}

static bool is_taken(const Members *members, const char *name, const Member *but) {
    g_autofree char *key = text_name_key(name);
    const Member *owner = g_hash_table_lookup(members->by_name_key, key);
    return owner ? owner != but : contest_find_entrant(members->bots_to_beat, name) >= 0;
}

static bool check_name(const Members *members, const char *name, const Member *owner,
                       GError **error) {
    bool is_fit = g_utf8_strlen(name, -1) <= MAX_MEMBER_NAME_CHARACTERS && text_is_plain(name);
    g_autofree char *key = is_fit ? text_name_key(name) : NULL;
    if (!key || !*key)
        return refusal_set(error, REFUSAL_BAD_NAME, "A name has 1 to %d characters, on one line.",
                           MAX_MEMBER_NAME_CHARACTERS);
    return !is_taken(members, name, owner) ||
           refusal_set(error, REFUSAL_NAME_TAKEN, "The name %s is taken.%s", name,
                       owner ? ""
                             : " If it is yours, open your personal link, or ask your "
                               "teacher for it.");
}

static Member *insert(Members *members, const Member *fresh, GError **error) {
    Store *store = members->store;
    Token token = token_draw();
    if (!store_run(store,
                   store_query(store,
                               "INSERT INTO members (name, nickname, token, roster_key, roster_id)"
                               " VALUES (?, ?, ?, ?, ?)",
                               "ttttt", fresh->name, fresh->nickname, token.digits,
                               fresh->roster_key, fresh->roster_id),
                   error) ||
        !load_after(members, sqlite3_last_insert_rowid(store_database(store)) - 1, error))
        return NULL;
    return members_find_by_token(members, token.digits);
}

Member *members_add(Members *members, const char *name, GError **error) {
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    return check_name(members, trimmed, NULL, error)
               ? insert(members, &(Member){.name = trimmed}, error)
               : NULL;
}

// A hash, so that what is kept of a removed student does not name them.
static char *roster_key_of(const char *id, const char *name, int namesakes_before) {
    g_autofree char *key = id ? roster_id_key(id) : text_name_key(name);
    g_autofree char *whole = g_strdup_printf("%s %d %s", id ? "id" : "name", namesakes_before, key);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
}

static char *free_name_for(const Members *members, const RosterRow *row) {
    char *name = g_strdup(row->name);
    for (int number = 1; is_taken(members, name, NULL); number++) {
        g_free(name);
        name = number == 1 && row->ids[0] ? g_strdup_printf("%s (%s)", row->name, row->ids[0])
                                          : g_strdup_printf("%s (%d)", row->name, number + 1);
    }
    return name;
}

// The member of the row's name whom no row has claimed: one who joined with the class code, or
// came from a roster with other columns. Two different ids are two students.
static Member *find_unclaimed(const Members *members, const RosterRow *row, GHashTable *claims) {
    g_autofree char *name_key = text_name_key(row->name);
    Member *member = g_hash_table_lookup(members->by_name_key, name_key);
    g_autofree char *own_key = member ? text_name_key(member->name) : NULL;
    bool fits = member && g_str_equal(own_key, name_key) && !(member->roster_id && row->ids[0]) &&
                !(member->roster_key && g_hash_table_contains(claims, member->roster_key));
    return fits ? member : NULL;
}

static bool claim(Members *members, Member *member, const RosterRow *row, const char *key,
                  GError **error) {
    if (member->roster_id)
        return true;
    g_free(member->roster_key);
    member->roster_key = g_strdup(key);
    member->roster_id = g_strdup(row->ids[0]);
    return store_run(members->store,
                     store_query(members->store,
                                 "UPDATE members SET roster_key = ?, roster_id = ? WHERE id = ?",
                                 "tti", key, row->ids[0], member->id),
                     error);
}

static bool add_from_roster(Members *members, const RosterRow *row, char *key, GError **error) {
    g_autofree char *name = free_name_for(members, row);
    bool has_nickname =
        !g_str_equal(row->name, row->shown_name) && !is_taken(members, row->shown_name, NULL);
    Member fresh = {.name = name,
                    .nickname = has_nickname ? row->shown_name : NULL,
                    .roster_key = key,
                    .roster_id = row->ids[0]};
    return insert(members, &fresh, error);
}

static bool read_roster_keys(Store *store, GHashTable *keys, GError **error) {
    g_autoptr(Query) row = store_query(store,
                                       "SELECT roster_key FROM members WHERE roster_key NOT NULL"
                                       " UNION SELECT roster_key FROM struck_off",
                                       "");
    GError *failure = NULL;
    while (store_next_row(store, row, &failure))
        g_hash_table_add(keys, league_store_text(row, 0));
    return league_store_rows_ended(failure, error);
}

// A key for each row. They belong to `claims`, which gets them.
static GPtrArray *list_roster_keys(const GPtrArray *roster, GHashTable *claims) {
    GPtrArray *keys = g_ptr_array_new();
    for (guint index = 0; index < roster->len; index++) {
        const RosterRow *row = roster->pdata[index];
        char *key = NULL;
        for (int namesakes = 0; !key || g_hash_table_contains(claims, key); namesakes++) {
            g_free(key);
            key = roster_key_of(row->ids[0], row->name, namesakes);
        }
        g_hash_table_add(claims, key);
        g_ptr_array_add(keys, key);
    }
    return keys;
}

// The ids may have come in another order last time, as when a column has been added.
static bool is_known(const RosterRow *row, const char *key, GHashTable *known) {
    bool is_found = g_hash_table_contains(known, key);
    for (char **id = row->ids; !is_found && row->ids[0] && *++id;) {
        g_autofree char *other = roster_key_of(*id, row->name, 0);
        is_found = g_hash_table_contains(known, other);
    }
    return is_found;
}

bool members_take_roster(Members *members, const GPtrArray *roster, GError **error) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) keys = list_roster_keys(roster, claims);
    if (!read_roster_keys(members->store, known, error))
        return false;
    for (guint index = 0; index < roster->len; index++) {
        const RosterRow *row = roster->pdata[index];
        if (is_known(row, keys->pdata[index], known))
            continue;
        Member *member = find_unclaimed(members, row, claims);
        if (member ? !claim(members, member, row, keys->pdata[index], error)
                   : !add_from_roster(members, row, keys->pdata[index], error))
            return false;
    }
    return true;
}

bool members_remove(Members *members, Member *member, GError **error) {
    static const char *const steps[] = {
        ("INSERT INTO struck_off SELECT roster_key FROM members"
         " WHERE id = ? AND roster_key NOT NULL"),
        "DELETE FROM results WHERE contender IN (SELECT id FROM versions WHERE member = ?)",
        "DELETE FROM kept_games WHERE version IN (SELECT id FROM versions WHERE member = ?)",
        "DELETE FROM version_files WHERE version IN (SELECT id FROM versions WHERE member = ?)",
        "DELETE FROM versions WHERE member = ?",
        "DELETE FROM drafts WHERE member = ?",
        "DELETE FROM members WHERE id = ?",
    };
    Store *store = members->store;
    bool is_done = store_begin(store, error);
    for (size_t step = 0; is_done && step < G_N_ELEMENTS(steps); step++)
        is_done = store_run(store, store_query(store, steps[step], "i", member->id), error);
    if (!store_end(store, is_done, error))
        return false;
    unlist_member(members, member);
    g_ptr_array_remove(members->all, member);
    return true;
}

static bool set_text(Members *members, const char *sql, const char *text, const Member *member,
                     GError **error) {
    return store_run(members->store, store_query(members->store, sql, "ti", text, member->id),
                     error);
}

bool members_set_nickname(Members *members, Member *member, const char *nickname, GError **error) {
    g_autofree char *trimmed = g_strstrip(g_strdup(nickname));
    if (!*trimmed)
        g_clear_pointer(&trimmed, g_free);
    if ((trimmed && !check_name(members, trimmed, member, error)) ||
        !set_text(members, "UPDATE members SET nickname = ? WHERE id = ?", trimmed, member, error))
        return false;
    unlist_member(members, member);
    g_free(member->nickname);
    member->nickname = g_steal_pointer(&trimmed);
    list_member(members, member);
    return true;
}

bool members_set_extension(Members *members, Member *member, int64_t deadline, GError **error) {
    Query *update = store_query(members->store, "UPDATE members SET extension = ? WHERE id = ?",
                                "ii", deadline, member->id);
    if (!store_run(members->store, update, error))
        return false;
    member->extension = deadline;
    return true;
}

bool members_renew_token(Members *members, Member *member, GError **error) {
    Token token = token_draw();
    if (!set_text(members, "UPDATE members SET token = ? WHERE id = ?", token.digits, member,
                  error))
        return false;
    unlist_member(members, member);
    member->token = token;
    list_member(members, member);
    return true;
}

bool members_set_last_try(Members *members, Member *member, json_t *last_try, GError **error) {
    g_autofree char *text = json_compact(last_try);
    json_decref(member->last_try);
    member->last_try = last_try;
    return set_text(members, "UPDATE members SET last_try_json = ? WHERE id = ?", text, member,
                    error);
}
