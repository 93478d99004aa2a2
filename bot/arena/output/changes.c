#include "bot/arena/output/changes.h"

#include <stdio.h>

#include "common/base/text.h"

static void print_text_change(const char *what, const char *before, const char *after) {
    if (g_str_equal(before, after))
        return;
    g_autofree char *shown_before = text_plain(*before ? before : "none", G_MAXSIZE);
    g_autofree char *shown_after = text_plain(*after ? after : "none", G_MAXSIZE);
    fprintf(stderr, "changed: %s from %s to %s\n", what, shown_before, shown_after);
}

static void print_number_change(const char *what, int before, int after) {
    if (before != after)
        fprintf(stderr, "changed: %s from %d to %d\n", what, before, after);
}

static void print_settings(const Contest *kept, const Contest *contest) {
    const Settings *before = contest_map(kept, 0)->settings;
    const Settings *after = contest_map(contest, 0)->settings;
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(contest->game, index)); index++) {
        const char *key = entry->key;
        if (entry->kind == SETTING_NUMBER)
            print_number_change(key, settings_number(before, key), settings_number(after, key));
        else if (!contest_setting_is_of_map(contest->game, key))
            print_text_change(key, settings_text(before, key), settings_text(after, key));
    }
}

// A list of maps or entrants: each one's name, and then what it consists of.
static GPtrArray *list_maps(const Contest *contest) {
    GPtrArray *list = g_ptr_array_new();
    const Setting *setting = contest_map_setting(contest->game);
    for (int index = 0; setting && index < (int)contest->maps->len; index++) {
        const ContestMap *map = contest_map(contest, index);
        g_ptr_array_add(list, map->label);
        g_ptr_array_add(list, (char *)settings_text(map->settings, setting->key));
    }
    return list;
}

static GPtrArray *list_entrants(const Contest *contest) {
    GPtrArray *list = g_ptr_array_new();
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        g_ptr_array_add(list, contest_entrant(contest, index)->name);
        g_ptr_array_add(list, contest_entrant(contest, index)->digest);
    }
    return list;
}

// Names those of `list` that `other` lacks, or else those that it has with other contents.
static void print_names(const char *what, const char *how, const GPtrArray *list,
                        const GPtrArray *other, bool lacking) {
    g_autoptr(GHashTable) contents = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < other->len; index += 2)
        g_hash_table_insert(contents, other->pdata[index], other->pdata[index + 1]);
    g_autoptr(GString) names = g_string_new("");
    for (guint index = 0; index < list->len; index += 2) {
        const char *content = g_hash_table_lookup(contents, list->pdata[index]);
        if (lacking ? !content : content && !g_str_equal(content, list->pdata[index + 1]))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   (char *)list->pdata[index]);
    }
    if (names->len > 0)
        fprintf(stderr, "changed: %s %s: %s\n", what, how, names->str);
}

static void print_lists(const char *what, GPtrArray *(*list)(const Contest *), const Contest *kept,
                        const Contest *contest) {
    g_autoptr(GPtrArray) before = list(kept), after = list(contest);
    print_names(what, "added", after, before, true);
    print_names(what, "left out", before, after, true);
    print_names(what, "with new contents", after, before, false);
}

void changes_print(const Contest *kept, const Contest *contest) {
    print_text_change("--format", format_name(kept->format), format_name(contest->format));
    print_number_change("--games", kept->games, contest->games);
    print_text_change("--rank-by", measure_name(kept->rank_by), measure_name(contest->rank_by));
    print_text_change("the sandbox", kept->sandboxed ? "on" : "off",
                      contest->sandboxed ? "on" : "off");
    print_text_change("--late", kept->admits_late ? "on" : "off",
                      contest->admits_late ? "on" : "off");
    if (g_strcmp0(kept->roster, contest->roster) != 0)
        fprintf(stderr, "changed: the roster %s\n", contest->roster ? "is new" : "is left out");
    print_settings(kept, contest);
    print_lists("maps", list_maps, kept, contest);
    print_lists("entrants", list_entrants, kept, contest);
}
