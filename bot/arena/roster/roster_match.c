#include "bot/arena/roster/roster_match.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum {
    NOBODY_YET = -1,
    SEVERAL = -2,
    MAX_COMPARED_CHARACTERS = 200, // of a name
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

static char *name_of(const GPtrArray *roster, int row) {
    return text_plain(((RosterRow *)roster->pdata[row])->name, MAX_COMPARED_CHARACTERS);
}

// Of the rows that own nothing yet, or of all with NULL.
static GHashTable *index_names(const GPtrArray *roster, const int *owned) {
    GHashTable *rows = index_new();
    for (int row = 0; row < (int)roster->len; row++) {
        g_autofree char *name = name_of(roster, row);
        if (!owned || owned[row] == NOBODY_YET)
            index_name(rows, name, row);
    }
    return rows;
}

static void claim_by_names(Matching *matching) {
    g_autoptr(GHashTable) rows = index_names(matching->roster, matching->owned),
                          hand_ins = index_new();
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

// A platform may leave out a middle name, and so give one student another's name.
static bool has_a_word_of(const char *letters, const char *name) {
    g_auto(GStrv) words = g_strsplit(name, " ", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *key = letters_of(*word);
        if (strlen(key) > 1 && strstr(letters, key))
            return true;
    }
    return false;
}

bool roster_match_check(const GPtrArray *roster, const HandInLabel *hand_ins, int count,
                        GError **error) {
    g_autoptr(GHashTable) ids = index_ids(roster), names = index_names(roster, NULL);
    for (const HandInLabel *hand_in = hand_ins; hand_in < hand_ins + count; hand_in++) {
        if (!hand_in->id || g_str_equal(hand_in->id, hand_in->name))
            continue;
        g_autofree char *id = roster_id_key(hand_in->id), *letters = letters_of(hand_in->name);
        int by_id = index_find(ids, id), by_name = index_find(names, letters);
        if (by_id < 0 || by_name == NOBODY_YET || by_name == by_id)
            continue;
        g_autofree char *other = name_of(roster, by_id);
        g_autofree char *own = text_plain(hand_in->name, MAX_COMPARED_CHARACTERS);
        if (!has_a_word_of(letters, other))
            return error_usage(
                error,
                "The roster gives the id %s to %s, but on the platform it is %s's. Correct it, or "
                "remove the roster's column of ids or row numbers, so that names are matched.",
                hand_in->id, other, own);
    }
    return true;
}
