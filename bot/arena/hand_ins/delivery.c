#include "bot/arena/hand_ins/delivery.h"

#include <string.h>

#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/hand_ins/limits.h"
#include "bot/runtime/source/language.h"
#include "common/base/error.h"
#include "common/base/text.h"

typedef struct {
    GPtrArray *unpacked, *remarks;
    Allowance allowance;
    int archives;
} Unpacking;

typedef struct {
    const char *path;
    GPtrArray *files, *remarks;
} OpenArchive;

// With a damaged file missing, another could pass for the brain: so none of them counts.
static bool collect(void *context, const ArchiveEntry *entry, GError **error) {
    OpenArchive *archive = context;
    g_autofree char *path = g_build_filename(archive->path, entry->file.path, NULL);
    g_autofree char *shown = text_plain(path, MAX_SHOWN_PATH_CHARACTERS);
    if (entry->is_damaged)
        return error_usage(error, "%s", entry->problem);
    if (entry->problem || strlen(path) > MAX_PATH_BYTES)
        remarks_add(archive->remarks, "%s is left out: %s.", shown,
                    entry->problem ? entry->problem : "its path is too long");
    else if (entry->file.bytes)
        file_set_add(archive->files, path, entry->file.bytes, entry->file.is_executable);
    return true;
}

static bool is_data(const HandedFile *archive, const GPtrArray *files) {
    g_autofree char *name = g_path_get_basename(archive->path);
    for (guint index = 0; index < files->len; index++) {
        const HandedFile *file = files->pdata[index];
        gsize size;
        const char *text = g_bytes_get_data(file->bytes, &size);
        if (!size || !file_name_is_code(file->path) || file_name_is_archive(file->path))
            continue;
        const char *found = memmem(text, MIN(size - 1, SNIFFED_BYTES), name, strlen(name));
        if (found && (found[strlen(name)] == '"' || found[strlen(name)] == '\''))
            return true;
    }
    return false;
}

static bool unpack_files(Unpacking *unpacking, const GPtrArray *files, int nesting, GError **error);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_ARCHIVE_NESTING
static bool unpack_archive(Unpacking *unpacking, const HandedFile *file, int nesting,
                           GError **error) {
    g_autoptr(GPtrArray) inside = file_set_new();
    OpenArchive archive = {file->path, inside, unpacking->remarks};
    ArchiveVisitor visitor = {&unpacking->allowance, NULL, collect, &archive};
    g_autoptr(GError) why = NULL;
    if (nesting == MAX_ARCHIVE_NESTING)
        error_usage(&why, "archives are nested more than %d deep", MAX_ARCHIVE_NESTING);
    else if (archive_reader_visit(file->bytes, &visitor, &why))
        return unpack_files(unpacking, inside, nesting + 1, error);
    if (!g_error_matches(why, PARLOR_ERROR, ERROR_USAGE))
        return error_failure(error, "%s", why->message);
    remarks_add(unpacking->remarks, "%s cannot be unpacked: %s.", file->path, why->message);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool unpack_files(Unpacking *unpacking, const GPtrArray *files, int nesting,
                         GError **error) {
    for (guint index = 0; index < files->len; index++) {
        const HandedFile *file = files->pdata[index];
        bool is_archive = file_name_is_archive(file->path);
        if (is_archive && ++unpacking->archives > MAX_DELIVERY_ARCHIVES)
            remarks_add(unpacking->remarks, "Only the first %d archives are unpacked.",
                        MAX_DELIVERY_ARCHIVES);
        else if (!is_archive || is_data(file, files))
            file_set_add(unpacking->unpacked, file->path, file->bytes, file->is_executable);
        else if (!unpack_archive(unpacking, file, nesting, error))
            return false;
    }
    return true;
}

GPtrArray *delivery_unpack(const GPtrArray *files, Allowance allowance, GPtrArray *remarks,
                           GError **error) {
    g_autoptr(GPtrArray) unpacked = file_set_new();
    Unpacking unpacking = {unpacked, remarks, allowance, 0};
    return unpack_files(&unpacking, files, 0, error) ? g_steal_pointer(&unpacked) : NULL;
}

// Most archives lose the mark of an executable.
static bool needs_mark(const HandedFile *file) {
    g_autofree char *name = g_path_get_basename(file->path);
    gsize size;
    const char *start = g_bytes_get_data(file->bytes, &size);
    return size >= 4 && (memcmp(start, "\177ELF", 4) == 0 ||
                         (g_str_equal(name, "run") && memcmp(start, "#!", 2) == 0));
}

static bool write_files(const GPtrArray *files, const char *folder, GPtrArray *remarks,
                        GError **error) {
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < files->len; index++) {
        HandedFile file = *(HandedFile *)files->pdata[index];
        file.is_executable |= needs_mark(&file);
        if (!g_hash_table_add(written, file.path))
            remarks_add(remarks, "There are two files called %s, and the later is taken.",
                        file.path);
        g_autoptr(GError) why = NULL;
        if (handed_file_write(&file, folder, &why))
            continue;
        if (!g_error_matches(why, PARLOR_ERROR, ERROR_USAGE))
            return error_failure(error, "%s", why->message);
        remarks_add(remarks, "%s", why->message);
    }
    return true;
}

static bool refuse_botless(const GPtrArray *files, GError **error) {
    for (guint index = 0; index < files->len; index++) {
        const HandedFile *file = files->pdata[index];
        const Language *language = language_of(file->path);
        if (!language || !language->comment_pattern ||
            g_bytes_get_size(file->bytes) <= SNIFFED_BYTES)
            continue;
        g_autofree char *name = text_plain(file->path, MAX_SHOWN_PATH_CHARACTERS);
        return error_usage(error,
                           "No bot was found in the first %d MiB of %s. Put large tables in a "
                           "file of their own.",
                           SNIFFED_BYTES >> 20, name);
    }
    g_autoptr(GString) names = g_string_new("");
    for (guint index = 0; index < MIN(files->len, MAX_NAMED_FILES); index++) {
        g_autofree char *name =
            text_plain(((HandedFile *)files->pdata[index])->path, MAX_SHOWN_PATH_CHARACTERS);
        g_string_append_printf(names, "%s%s", index ? ", " : ", only ", name);
    }
    if (files->len > MAX_NAMED_FILES)
        g_string_append_printf(names, " and %u more", files->len - MAX_NAMED_FILES);
    return error_usage(error, "No bot was handed in%s.", names->str);
}

Bot *delivery_open(const GPtrArray *files, const Game *game, const char *folder, GPtrArray *remarks,
                   GError **error) {
    g_autoptr(GPtrArray) unpacked = delivery_unpack(files, DELIVERY_ALLOWANCE, remarks, error);
    if (!unpacked || !write_files(unpacked, folder, remarks, error))
        return NULL;
    g_autoptr(Bot) bot = unpacked->len > 0 ? bot_open(folder, NULL, NULL) : NULL;
    if (!bot)
        refuse_botless(unpacked, error);
    else if (bot_excess(bot))
        error_usage(error, "%s", bot_excess(bot));
    else if (!bot_plays(bot, game, NULL))
        error_usage(error, "%s is a bot for another game than %s.", bot_file(bot), game->name);
    else
        return g_steal_pointer(&bot);
    return NULL;
}
