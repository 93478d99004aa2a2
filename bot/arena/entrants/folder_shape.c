#include "bot/arena/entrants/folder_shape.h"

#include "bot/arena/entrants/in1000.h"
#include "bot/arena/entrants/listing.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/runtime/bot.h"
#include "bot/runtime/source/bot_folder.h"
#include "bot/runtime/source/source_file.h"

#define SOURCE_FOLDERS "src|sources?|include"
#define PROJECT_FOLDERS SOURCE_FOLDERS "|lib|tests?|examples?|build|bin|out|target|dist"

typedef struct {
    int inner; // subfolders and archives that may hold a bot
    int parts; // those of them that are named like a part of a project
    bool has_source_folder;
    int loose;                        // files that could play
    bool has_course_name;             // one of those has
    bool helper_is_used, bot_is_used; // by a file of the other kind
} Shape;

static bool may_hold_bot(const char *path) {
    if (!listing_is_folder(path))
        return file_name_is_archive(path);
    g_autoptr(Bot) bot = bot_open(path, NULL, NULL);
    g_autofree char *excess = NULL;
    g_auto(GStrv) files = bot ? NULL : bot_folder_list(path, &excess);
    for (char **file = files; file && *file; file++)
        if (file_name_is_archive(*file))
            return true;
    return bot != NULL;
}

static bool could_play(const SourceFile *file) {
    return source_file_is_course_brain(file) || source_file_is_main(file) ||
           language_has_kind(file->name, BOT_JAR) ||
           (!file->language && file->is_executable && source_file_is_program(file));
}

static bool is_named(const char *name, const char *pattern) {
    return g_regex_match_simple(pattern, name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

// `folders` are the names of those beside the files, in lower case.
static void examine_files(const GPtrArray *files, const GPtrArray *folders, Shape *shape) {
    g_autoptr(GHashTable) used_by_bots =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) used_by_helpers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < files->len; index++)
        source_file_collect(files->pdata[index],
                            "\\b(?:(?:import|from|include|new|require)\\W+|(?=[A-Z]\\w*\\.))(\\w+)",
                            could_play(files->pdata[index]) ? used_by_bots : used_by_helpers);
    bool has_compiled_bot = false, has_compiled_helper = false;
    for (guint index = 0; index < files->len; index++) {
        const SourceFile *file = files->pdata[index];
        g_autofree char *stem = file_name_stem(file->name);
        bool is_compiled = file->language && file->language->compile.program;
        if (could_play(file)) {
            has_compiled_bot |= is_compiled || !file->language;
            shape->loose++;
            shape->has_course_name |= g_str_equal(file->name, IN1000_BRAIN_FILE);
            shape->bot_is_used |= g_hash_table_contains(used_by_helpers, stem);
        } else if (file->language) {
            shape->helper_is_used |= g_hash_table_contains(used_by_bots, stem);
            has_compiled_helper |= is_compiled;
        }
    }
    shape->helper_is_used |= has_compiled_bot && has_compiled_helper;
    for (guint index = 0; index < folders->len; index++)
        shape->helper_is_used |= g_hash_table_contains(used_by_bots, folders->pdata[index]);
}

static Shape examine(const char *folder, const GPtrArray *paths) {
    Shape shape = {0};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (guint index = 0; index < paths->len; index++) {
        const char *path = paths->pdata[index];
        g_autofree char *name = g_path_get_basename(path);
        if (listing_is_clutter(path) || listing_encloses(path, folder))
            continue;
        if (listing_is_folder(path)) {
            g_ptr_array_add(folders, g_ascii_strdown(name, -1));
            shape.has_source_folder |= is_named(name, "^(" SOURCE_FOLDERS ")$");
        }
        if (shape.inner - shape.parts < 2 && may_hold_bot(path)) {
            shape.inner++;
            shape.parts += is_named(name, "^(" PROJECT_FOLDERS ")$");
        } else if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_strv_builder_add(builder, name);
        }
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autoptr(GPtrArray) files = source_files_read(folder, names);
    examine_files(files, folders, &shape);
    return shape;
}

// One program, laid out in src/, tests/ and the like.
static bool is_project(const Shape *shape) {
    return shape->has_source_folder && shape->inner == shape->parts && shape->loose <= 1 &&
           shape->inner + shape->loose > 0;
}

bool folder_shape_is_single(const char *folder, const GPtrArray *paths, bool among_others) {
    g_autofree char *run = g_build_filename(folder, "run", NULL);
    if (g_file_test(run, G_FILE_TEST_IS_REGULAR) || in1000_is_project(folder))
        return true;
    Shape shape = examine(folder, paths);
    if (is_project(&shape) || (among_others && shape.has_course_name && shape.inner < 2))
        return true;
    if (shape.inner > shape.parts || (shape.inner > 0 && shape.loose == 0))
        return shape.inner == 1 && shape.loose == 0 && among_others;
    return shape.bot_is_used ||
           (shape.loose == 1 && (shape.has_course_name || shape.helper_is_used));
}

bool folder_shape_is_class(const char *folder) {
    g_autoptr(GPtrArray) paths = listing_read(folder, NULL);
    if (!paths || in1000_is_project(folder))
        return false;
    Shape shape = examine(folder, paths);
    return shape.inner > 1 && !is_project(&shape) && !shape.has_course_name && !shape.bot_is_used;
}

bool folder_shape_holds_several(const char *folder, const GPtrArray *paths) {
    Shape shape = examine(folder, paths);
    bool has_own_brain = shape.has_course_name && shape.inner < 2;
    return shape.inner + shape.loose > 1 && !has_own_brain &&
           !folder_shape_is_single(folder, paths, true);
}
