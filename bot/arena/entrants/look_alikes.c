#include "bot/arena/entrants/look_alikes.h"

#include <string.h>

#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/in1000.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/runtime/source/source_file.h"

static char *hash_without_spacing(const char *code) {
    g_autoptr(GString) dense = g_string_new("");
    for (; *code; code++)
        if (!g_ascii_isspace(*code))
            g_string_append_c(dense, *code);
    return dense->len ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, dense->str, -1) : NULL;
}

static int compare_texts(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

// The file that plays and those that it names, and so on. All have the course's files, changed or
// not, so they tell nothing. Behind a `run`, any source may be in use.
static GPtrArray *files_in_use(const GPtrArray *files, const char *main_file) {
    GPtrArray *used = g_ptr_array_new();
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree bool *is_used = g_new0(bool, files->len);
    bool takes_all = !language_of(main_file) || language_of(main_file)->compile.program;
    guint before;
    do {
        before = used->len;
        for (guint index = 0; index < files->len; index++) {
            const SourceFile *file = files->pdata[index];
            g_autofree char *stem = file_name_stem(file->name);
            bool is_named = takes_all || g_hash_table_contains(words, stem);
            if (is_used[index] || !(g_str_equal(file->path, main_file) ||
                                    (is_named && *file->code && !in1000_is_course_file(stem))))
                continue;
            is_used[index] = true;
            g_ptr_array_add(used, (void *)file);
            source_file_collect(file, "\\b(?:import|from|require)\\W+(?:\\w+[./](?!js))*(\\w+)",
                                words);
        }
    } while (used->len > before);
    return used;
}

// NULL if it has no files. A program without source is compared whole.
static char *fingerprint(const Entrant *entrant) {
    const Bot *bot = entrant->bot;
    if (!bot_file(bot) || bot_excess(bot))
        return NULL;
    char *lone[] = {(char *)bot_file(bot), NULL};
    g_autofree char *home =
        bot_files(bot) ? g_strdup(bot_path(bot)) : g_path_get_dirname(bot_path(bot));
    g_autoptr(GPtrArray) files =
        source_files_read(home, bot_files(bot) ? (char *const *)bot_files(bot) : lone);
    g_autoptr(GPtrArray) used = files_in_use(files, bot_file(bot));
    g_autoptr(GPtrArray) hashes = g_ptr_array_new_with_free_func(g_free);
    for (guint index = 0; index < used->len; index++) {
        char *hash = hash_without_spacing(((SourceFile *)used->pdata[index])->code);
        if (hash)
            g_ptr_array_add(hashes, hash);
    }
    if (hashes->len == 0)
        return g_strdup(entrant->digest);
    g_ptr_array_sort(hashes, compare_texts);
    g_ptr_array_add(hashes, g_strdup(bot_class(bot)));
    g_ptr_array_add(hashes, NULL);
    return g_strjoinv(" ", (char **)hashes->pdata);
}

static char *list_names(const GPtrArray *group, const Entrant *but, guint most) {
    GString *names = g_string_new("");
    guint count = 0;
    for (guint index = 0; index < group->len; index++)
        if (group->pdata[index] != but && count++ < most)
            g_string_append_printf(names, "%s%s", count > 1 ? ", " : "",
                                   ((Entrant *)group->pdata[index])->name);
    if (count > most)
        g_string_append_printf(names, " and %u more", count - most);
    return g_string_free(names, false);
}

void look_alikes_find(Contest *contest) {
    g_autoptr(GHashTable) by_source = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        g_autofree char *key = fingerprint(contest_entrant(contest, index));
        GPtrArray *group = key ? g_hash_table_lookup(by_source, key) : NULL;
        if (key && !group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_source, g_steal_pointer(&key), group);
        }
        if (group)
            g_ptr_array_add(group, contest_entrant(contest, index));
    }
    for (guint index = 0; index < groups->len; index++) {
        const GPtrArray *group = groups->pdata[index];
        if (group->len < 2)
            continue;
        g_autofree char *names = list_names(group, NULL, group->len);
        contest_warn(contest->warnings,
                     "These have the same source but for comments and spacing: %s.", names);
        for (guint member = 0; member < group->len; member++)
            ((Entrant *)group->pdata[member])->look_alikes =
                list_names(group, group->pdata[member], MAX_LISTED_LINES);
    }
}
