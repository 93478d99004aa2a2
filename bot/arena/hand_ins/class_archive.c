#include "bot/arena/hand_ins/class_archive.h"

#include <string.h>

#include "bot/arena/hand_ins/archive_reader.h"
#include "bot/arena/hand_ins/layout.h"
#include "bot/arena/hand_ins/limits.h"
#include "common/base/error.h"
#include "common/base/text.h"

typedef struct {
    const char *folder;
    GHashTable *problems, *shares;
    GPtrArray *remarks;
    Allowance unowned; // for all that is in no layout
} ClassArchive;

static Allowance *share_of(void *context, const char *path) {
    ClassArchive *archive = context;
    for (int depth = 0; depth <= MAX_ENCLOSING_FOLDERS; depth++) {
        g_autoptr(LayoutPath) place = layout_read_path(path, true);
        if (place) {
            g_autofree char *key = g_strdup_printf("%s/%s/%s/%d", place->name, place->id,
                                                   place->deadline, place->is_late);
            Allowance *share = g_hash_table_lookup(archive->shares, key);
            if (!share) {
                share = g_new(Allowance, 1);
                *share = (Allowance){MAX_DELIVERY_BYTES, MAX_DELIVERY_FILES};
                g_hash_table_insert(archive->shares, g_steal_pointer(&key), share);
            }
            return share;
        }
        if (!(path = strchr(path, '/')))
            break;
        path++;
    }
    return &archive->unowned;
}

static bool write_entry(void *context, const ArchiveEntry *entry, GError **error) {
    ClassArchive *archive = context;
    g_autofree char *shown = text_plain(entry->file.path, MAX_SHOWN_PATH_CHARACTERS);
    if (entry->is_misplaced) {
        remarks_add(archive->remarks, "%s is left out: %s.", shown, entry->problem);
        return true;
    }
    HandedFile file = entry->file;
    g_autofree char *path = g_build_filename(archive->folder, file.path, NULL);
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        remarks_add(archive->remarks, "There are two files called %s, and the later is taken.",
                    shown);
    if (entry->problem) {
        file.bytes = nothing;
        g_hash_table_replace(archive->problems, g_steal_pointer(&path), g_strdup(entry->problem));
    }
    g_autoptr(GError) why = NULL;
    if (handed_file_write(&file, archive->folder, &why))
        return true;
    if (!g_error_matches(why, PARLOR_ERROR, ERROR_USAGE))
        return error_failure(error, "%s", why->message);
    remarks_add(archive->remarks, "%s", why->message);
    return true;
}

bool class_archive_unpack(GBytes *bytes, const char *folder, GHashTable *problems,
                          GPtrArray *remarks, GError **error) {
    g_autoptr(GHashTable) shares = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    int64_t unowned_bytes =
        MAX_DELIVERY_BYTES + MAX_PLAIN_GROWTH * (int64_t)g_bytes_get_size(bytes);
    ClassArchive archive = {folder, problems, shares, remarks, {unowned_bytes, MAX_EXPORT_FILES}};
    Allowance whole = {(int64_t)MAX_EXPORT_GIB << 30, MAX_EXPORT_FILES};
    ArchiveVisitor visitor = {&whole, share_of, write_entry, &archive};
    return handed_file_write(&(HandedFile){.path = ""}, folder, error) &&
           archive_reader_visit(bytes, &visitor, error);
}
