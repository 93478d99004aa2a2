#include "bot/runtime/source/main_file.h"

#include <string.h>

#include "bot/runtime/source/limits.h"
#include "common/base/text.h"

// The better first.
typedef enum {
    ROLE_RUN_SCRIPT,
    ROLE_COURSE_BRAIN,
    ROLE_UNMARKED_RUN_SCRIPT, // archives lose the mark of an executable
    ROLE_MAIN_SOURCE,
    ROLE_BUILT_PROGRAM, // which may well be the sources' old build, or a library
    ROLE_NONE,
} Role;

typedef struct {
    const SourceFile *file;
    Role role;
    const SourceFile *user; // the student's file that imports this brain
    int use;                // how surely that makes it the sheep's brain
    bool is_library;        // another program's main file names it
} Candidate;

static bool is_named(const SourceFile *file, const char *pattern) {
    return g_regex_match_simple(pattern, file->name, G_REGEX_RAW, 0);
}

static bool is_course_class(const SourceFile *file) {
    return is_named(file, "^(sau|ulv|gress|stein|spillbrett)\\.py$");
}

static bool has_usual_name(const SourceFile *file) {
    return is_named(file, "^(sauehjerne|main|__main__|bot|index)\\.");
}

static bool is_test(const SourceFile *file) {
    return is_named(file, "^test|test\\.");
}

static Role find_role(const SourceFile *file) {
    if (g_str_equal(file->name, "run") && source_file_is_program(file))
        return file->is_executable && file->depth == 0 ? ROLE_RUN_SCRIPT : ROLE_UNMARKED_RUN_SCRIPT;
    // The wolf has a velg_retning too, in some students' code.
    if (source_file_is_course_brain(file))
        return is_named(file, "^ulv(e_?hjerne)?\\.py$") ? ROLE_NONE : ROLE_COURSE_BRAIN;
    if (source_file_is_main(file))
        return is_course_class(file) ? ROLE_NONE : ROLE_MAIN_SOURCE;
    if (file->language)
        return file->language->kind == BOT_JAR ? ROLE_BUILT_PROGRAM : ROLE_NONE;
    return file->is_executable && source_file_is_program(file) && !is_named(file, "\\.s?o$")
               ? ROLE_BUILT_PROGRAM
               : ROLE_NONE;
}

static void note_import(GHashTable *brains, const SourceFile *user, const char *module, int use) {
    g_autofree char *lower =
        g_strdelimit(g_ascii_strdown(module + strspn(module, "."), -1), ".", '/');
    g_autofree char *path = g_strconcat(user->folder, lower, ".py", NULL);
    Candidate *brain = g_hash_table_lookup(brains, path);
    if (brain && brain->file != user && use > brain->use) {
        brain->user = user;
        brain->use = use;
    }
}

// An import counts for more in sau.py, if what it brings is called, and if it comes later, as it
// then replaces an earlier one of the same name.
static void note_imports(GHashTable *brains, const SourceFile *user) {
    g_autoptr(GHashTable) called = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    source_file_collect(user, "(?<![\\w.])(\\w++)(?=(?:\\.\\w++)*[ \\t]*\\()", called);
    g_autoptr(GRegex) imports = g_regex_new(
        "(?m)^[ \\t]*(?:from[ \\t]+([\\w.]+)[ \\t]+)?import[ \\t(]+(.*)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int order = 0;
    for (g_regex_match(imports, user->code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *from = g_match_info_fetch(match, 1), *list = g_match_info_fetch(match, 2);
        g_auto(GStrv) items = g_strsplit_set(list, ",)", -1);
        for (char **item = items; *item; item++) {
            const char *last_word = *item + strlen(g_strstrip(*item));
            while (last_word > *item && !strchr(" \t", last_word[-1]))
                last_word--;
            g_autofree char *known_as = g_ascii_strdown(last_word, (gssize)strcspn(last_word, "."));
            bool is_called = *known_as == '*' || g_hash_table_contains(called, known_as);
            int use = (2 * is_called + g_str_equal(user->name, "sau.py")) * SNIFFED_BYTES + ++order;
            (*item)[strcspn(*item, " \t")] = '\0';
            g_autofree char *module = g_strconcat(from, ".", *item, NULL);
            note_import(brains, user, from, use);
            note_import(brains, user, module, use);
        }
    }
}

static void find_users(GArray *candidates, const GPtrArray *files) {
    g_autoptr(GHashTable) brains = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (candidate->role == ROLE_COURSE_BRAIN)
            g_hash_table_insert(brains, g_ascii_strdown(candidate->file->path, -1), candidate);
    }
    for (guint i = 0; g_hash_table_size(brains) > 1 && i < files->len; i++) {
        const SourceFile *file = files->pdata[i];
        if (language_has_kind(file->name, BOT_PYTHON) && !is_test(file) &&
            !is_named(file, "^ulv") &&
            (is_course_class(file) || !source_file_is_course_brain(file)))
            note_imports(brains, file);
    }
}

static char *stem_of(const SourceFile *file) {
    return g_strndup(file->name, strcspn(file->name, "."));
}

static void find_libraries(GArray *candidates) {
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < candidates->len; i++) {
        const SourceFile *file = g_array_index(candidates, Candidate, i).file;
        g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autofree char *stem = stem_of(file);
        if (!is_test(file))
            source_file_collect(
                file, "\\b(?:(?:import|from|new|require)\\W+|(?=[A-Z]\\w*\\.))(\\w+)", own);
        g_hash_table_remove(own, stem);
        GHashTableIter names;
        g_hash_table_iter_init(&names, own);
        for (void *name; g_hash_table_iter_next(&names, &name, NULL);)
            g_hash_table_add(named, g_strdup(name));
    }
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        g_autofree char *stem = stem_of(candidate->file);
        candidate->is_library =
            candidate->role == ROLE_MAIN_SOURCE && g_hash_table_contains(named, stem);
    }
}

// A script's main file may leave all the reading to the files that it imports.
static bool leads_script(const SourceFile *file, GHashTable *main_languages) {
    return g_hash_table_contains(main_languages, file->language) &&
           !file->language->compile.program && has_usual_name(file);
}

static GArray *find_candidates(const GPtrArray *files) {
    g_autofree Role *roles = g_new(Role, files->len);
    g_autoptr(GHashTable) main_languages = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < files->len; i++)
        if ((roles[i] = find_role(files->pdata[i])) == ROLE_MAIN_SOURCE)
            g_hash_table_add(main_languages, (void *)((SourceFile *)files->pdata[i])->language);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < files->len; i++) {
        Candidate candidate = {.file = files->pdata[i], .role = roles[i]};
        if (roles[i] == ROLE_NONE && leads_script(candidate.file, main_languages) &&
            source_file_matches(candidate.file, "\\b(import|require)\\b"))
            candidate.role = ROLE_MAIN_SOURCE;
        if (candidate.role != ROLE_NONE)
            g_array_append_val(candidates, candidate);
    }
    find_users(candidates, files);
    find_libraries(candidates);
    return candidates;
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *one = first, *other = second;
    const int differences[] = {
        (int)one->role - (int)other->role,
        one->is_library - other->is_library,
        (one->user ? one->user : one->file)->depth -
            (other->user ? other->user : other->file)->depth,
        other->use - one->use,
        is_course_class(one->file) - is_course_class(other->file),
        has_usual_name(other->file) - has_usual_name(one->file),
        is_test(one->file) - is_test(other->file),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(differences); i++)
        if (differences[i])
            return differences[i];
    return strcmp(one->file->path, other->file->path);
}

static bool is_rival(const Candidate *other, const Candidate *chosen) {
    if (is_course_class(other->file))
        return false;
    if (other->role == chosen->role)
        return !other->is_library || chosen->is_library;
    return other->role == ROLE_COURSE_BRAIN ||
           (chosen->role == ROLE_COURSE_BRAIN && other->role != ROLE_BUILT_PROGRAM &&
            (other->role != ROLE_MAIN_SOURCE || source_file_matches(other->file, "stdin|legal")));
}

static char *describe_choice(const GArray *candidates) {
    const Candidate *chosen = &g_array_index(candidates, Candidate, 0);
    g_autoptr(GString) others = g_string_new("");
    int count = 0;
    for (const Candidate *other = chosen + 1; other < chosen + candidates->len; other++)
        if (is_rival(other, chosen) && ++count <= MAX_NAMED_RIVAL_FILES)
            g_string_append_printf(others, "%s%s", count > 1 ? ", " : "", other->file->path);
    if (count == 0)
        return NULL;
    if (count > MAX_NAMED_RIVAL_FILES)
        g_string_append_printf(others, " and %d more", count - MAX_NAMED_RIVAL_FILES);
    g_autofree char *remark =
        chosen->user
            ? g_strdup_printf("%s plays, as %s imports it. Not taken: %s.", chosen->file->path,
                              chosen->user->path, others->str)
            : g_strdup_printf("Several files could be the bot, and %s plays. Not taken: %s.",
                              chosen->file->path, others->str);
    return text_plain(remark, G_MAXSIZE);
}

const SourceFile *main_file_choose(const GPtrArray *files, char **remark) {
    g_autoptr(GArray) candidates = find_candidates(files);
    if (candidates->len == 0)
        return NULL;
    g_array_sort(candidates, compare_candidates);
    *remark = describe_choice(candidates);
    return g_array_index(candidates, Candidate, 0).file;
}
