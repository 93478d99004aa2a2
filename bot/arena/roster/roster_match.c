#include "bot/arena/roster/roster_match.h"

#include <string.h>

#include "common/base/text.h"

enum {
    NOBODY_YET = -1,
    SEVERAL = -2,
};

typedef struct {
    const GPtrArray *roster;
    const HandInLabel *hand_ins;
    int count;
    int *owned;      // by row
    bool *has_owner; // by hand-in
} Matching;

// An index maps a key to a number, or to SEVERAL.
static GHashTable *index_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static int index_find(GHashTable *index, const char *key) {
    return GPOINTER_TO_INT(g_hash_table_lookup(index, key)) - 1;
}

// It takes the key.
static void index_add(GHashTable *index, char *key, int number) {
    int earlier = index_find(index, key);
    bool is_alone = *key && (earlier == NOBODY_YET || earlier == number);
    g_hash_table_replace(index, key, GINT_TO_POINTER((is_alone ? number : SEVERAL) + 1));
}

static bool claim(Matching *matching, int row, int hand_in) {
    if (row < 0 || matching->owned[row] != NOBODY_YET)
        return false;
    matching->owned[row] = hand_in;
    return matching->has_owner[hand_in] = true;
}

static bool claim_by_id(Matching *matching, GHashTable *rows, const char *id, int hand_in) {
    g_autofree char *key = id ? roster_id_key(id) : NULL;
    return key && claim(matching, index_find(rows, key), hand_in);
}

static GHashTable *index_ids(const GPtrArray *roster) {
    GHashTable *rows = index_new();
    for (int row = 0; row < (int)roster->len; row++) {
        for (char **id = ((RosterRow *)roster->pdata[row])->ids; *id; id++) {
            g_autofree char *user = g_strndup(*id, strcspn(*id, "@"));
            index_add(rows, roster_id_key(*id), row);
            index_add(rows, roster_id_key(user), row);
        }
    }
    return rows;
}

// A group is named like "ada, bob" or "group-12.ada-bob". As "ada-lovelace" is no group, it takes
// two members, and a number does not count.
static void claim_as_group(Matching *matching, GHashTable *rows, int hand_in) {
    g_auto(GStrv) parts = g_strsplit_set(matching->hand_ins[hand_in].name, ",+&-_. ", -1);
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(int));
    for (char **part = parts; *part; part++) {
        g_autofree char *key = roster_id_key(*part);
        int row = key[strspn(key, "0123456789")] ? index_find(rows, key) : NOBODY_YET;
        if (row >= 0)
            g_array_append_val(members, row);
    }
    for (guint index = 0; members->len > 1 && index < members->len; index++)
        claim(matching, g_array_index(members, int, index), hand_in);
}

static char *letters_of(const char *text) {
    g_autofree char *key = text_name_key(text);
    GString *letters = g_string_new("");
    for (const char *at = key; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(letters, g_utf8_get_char(at));
    return g_string_free(letters, false);
}

// Platforms put the last name first, and may run the words together: so every rotation is a key.
static void index_name(GHashTable *rows, const char *name, int row) {
    for (const char *at = name; at; at = strchr(at + 1, ' ')) {
        g_autofree char *rotated = g_strdup_printf("%s%.*s", at, (int)(at - name), name);
        g_autofree char *ascii = g_str_to_ascii(rotated, "C");
        index_add(rows, letters_of(rotated), row);
        if (!strchr(ascii, '?'))
            index_add(rows, letters_of(ascii), row);
    }
}

static void claim_by_names(Matching *matching) {
    g_autoptr(GHashTable) rows = index_new(), hand_ins = index_new();
    for (int row = 0; row < (int)matching->roster->len; row++) {
        g_autofree char *name = text_plain(((RosterRow *)matching->roster->pdata[row])->name, 200);
        if (matching->owned[row] == NOBODY_YET)
            index_name(rows, name, row);
    }
    for (int index = 0; index < matching->count; index++)
        if (!matching->has_owner[index])
            index_add(hand_ins, letters_of(matching->hand_ins[index].name), index);
    for (int index = 0; index < matching->count; index++) {
        g_autofree char *key = letters_of(matching->hand_ins[index].name);
        if (index_find(hand_ins, key) == index)
            claim(matching, index_find(rows, key), index);
    }
}

int *roster_match(const GPtrArray *roster, const HandInLabel *hand_ins, int count) {
    g_autofree bool *has_owner = g_new0(bool, (size_t)count + 1);
    Matching matching = {roster, hand_ins, count, g_new(int, roster->len), has_owner};
    for (guint row = 0; row < roster->len; row++)
        matching.owned[row] = NOBODY_YET;
    g_autoptr(GHashTable) rows = index_ids(roster);
    for (int index = 0; index < count; index++)
        claim_by_id(&matching, rows, hand_ins[index].id, index);
    for (int index = 0; index < count; index++)
        if (!has_owner[index])
            claim_by_id(&matching, rows, hand_ins[index].name, index);
    claim_by_names(&matching);
    for (int index = 0; index < count; index++)
        if (!has_owner[index])
            claim_as_group(&matching, rows, index);
    return matching.owned;
}
