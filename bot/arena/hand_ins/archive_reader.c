#include "bot/arena/hand_ins/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/hand_ins/limits.h"
#include "common/base/error.h"

enum {
    CHUNK_BYTES = 64 * 1024,
    ZIP_END_BYTES = 22,
    ZIP64_LOCATOR_BYTES = 20,
};

#define TOO_LARGE "it is too large"
#define LOCKED "it needs a password"

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

static uint64_t little_endian(const uint8_t *at) {
    return at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24;
}

// A zip is read from its end. One that is cut short may end in a zip that it holds, which would
// then pass for the whole.
static bool is_cut_zip(const uint8_t *bytes, size_t size) {
    if (size < ZIP_END_BYTES || memcmp(bytes, "PK\3\4", 4) != 0)
        return false;
    size_t end = size - ZIP_END_BYTES, earliest = end - MIN(end, G_MAXUINT16);
    while (end > earliest && memcmp(bytes + end, "PK\5\6", 4) != 0)
        end--;
    if (memcmp(bytes + end, "PK\5\6", 4) != 0)
        return true;
    if (end >= ZIP64_LOCATOR_BYTES && memcmp(bytes + end - ZIP64_LOCATOR_BYTES, "PK\6\7", 4) == 0)
        return false;
    return little_endian(bytes + end + 12) + little_endian(bytes + end + 16) != end;
}

static Archive *archive_new(void) {
    Archive *archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    return archive;
}

static bool refuse_damaged(Archive *archive, GError **error) {
    // The library crashes if it is asked this of an archive whose format it has not found.
    if (archive_format(archive) && archive_read_has_encrypted_entries(archive) > 0)
        return error_usage(error, LOCKED);
    g_autofree char *cause = g_strdup(archive_error_string(archive));
    return error_usage(error, "it is damaged (%s)",
                       cause ? g_strstrip(cause) : "no cause is given");
}

// Gives the entry its path, or else the problem with it.
static void place(ArchiveEntry *entry, const char *given) {
    g_autofree char *name = g_strdelimit(file_name_clean(given ? given : "?"), "\\", '/');
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    GString *path = g_string_new("");
    int depth = 0;
    for (char **part = parts; *part; part++) {
        if (!**part || g_str_equal(*part, "."))
            continue;
        if (g_str_equal(*part, ".."))
            entry->problem = "its path leads out of the archive";
        g_string_append_printf(path, "%s%s", depth++ ? "/" : "", *part);
        if (strlen(*part) > MAX_PATH_PART_BYTES || path->len > MAX_PATH_BYTES ||
            depth > MAX_PATH_DEPTH) {
            entry->problem = "its path is too long";
            break;
        }
    }
    if (!given)
        entry->problem = "its name cannot be read";
    entry->is_misplaced = entry->problem != NULL;
    entry->file.path = g_string_free(path, false);
}

// The size that the archive states is not trusted.
static void read_bytes(Archive *archive, ArchiveEntry *entry, int64_t most, int64_t *read) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    uint8_t chunk[CHUNK_BYTES];
    la_ssize_t count = 0;
    while (bytes->len <= most && (count = archive_read_data(archive, chunk, sizeof chunk)) > 0)
        g_byte_array_append(bytes, chunk, (guint)count);
    *read = bytes->len;
    entry->is_damaged = count < 0;
    if (count < 0)
        entry->problem = "it is damaged";
    else if (bytes->len > most)
        entry->problem = TOO_LARGE;
    else
        entry->file.bytes = g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

// Returns the bytes that it unpacked.
static int64_t read_entry(Archive *archive, struct archive_entry *header, const Allowance *share,
                          ArchiveEntry *entry) {
    int64_t most = file_name_is_archive(entry->file.path) ? MAX_DELIVERY_BYTES : MAX_BOT_BYTES;
    most = MIN(most, share->bytes);
    int64_t read = 0;
    if (archive_entry_filetype(header) == AE_IFDIR)
        return 0;
    entry->file.is_executable = archive_entry_perm(header) & 0100;
    entry->is_damaged = archive_entry_is_encrypted(header);
    if (entry->is_damaged)
        entry->problem = LOCKED;
    else if (archive_entry_filetype(header) != AE_IFREG || archive_entry_hardlink(header))
        entry->problem = "it is a link, or no ordinary file";
    else if (archive_entry_size(header) > most)
        entry->problem = TOO_LARGE;
    else
        read_bytes(archive, entry, most, &read);
    return read;
}

static bool take_entry(Archive *archive, struct archive_entry *header,
                       const ArchiveVisitor *visitor, GError **error) {
    Allowance *whole = visitor->allowance;
    ArchiveEntry entry = {0};
    place(&entry, archive_entry_pathname(header));
    g_autofree char *path = entry.file.path;
    bool is_wanted = entry.problem || (*path && !file_name_is_clutter(path));
    Allowance *share =
        is_wanted && visitor->share_of ? visitor->share_of(visitor->context, path) : NULL;
    if (share && share->files-- <= 0) {
        is_wanted = share->files == -1; // once is enough
        entry.problem = "there are too many files";
    }
    int64_t read = is_wanted && !entry.problem
                       ? read_entry(archive, header, share ? share : whole, &entry)
                       : 0;
    g_autoptr(GBytes) bytes = entry.file.bytes;
    if (share)
        share->bytes -= MIN(read, share->bytes);
    // Only in a zip is a file passed over without unpacking it.
    bool can_skip =
        archive_format(archive) == ARCHIVE_FORMAT_ZIP && archive_filter_count(archive) == 1;
    int64_t cost = can_skip ? read : MAX(read, archive_entry_size(header));
    if (cost > whole->bytes || whole->files-- <= 0)
        return error_usage(error, cost > whole->bytes ? TOO_LARGE : "it holds too many files");
    whole->bytes -= cost;
    return !is_wanted || visitor->visit(visitor->context, &entry, error);
}

static bool visit_all(GBytes *bytes, const ArchiveVisitor *visitor, GError **error) {
    gsize size;
    const uint8_t *start = g_bytes_get_data(bytes, &size);
    if (size == 0 || is_cut_zip(start, size))
        return error_usage(error, "it is damaged (its end is missing)");
    g_autoptr(Archive) archive = archive_new();
    if (archive_read_open_memory(archive, start, size) != ARCHIVE_OK)
        return refuse_damaged(archive, error);
    struct archive_entry *header;
    for (int status; (status = archive_read_next_header(archive, &header)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return refuse_damaged(archive, error);
        if (!take_entry(archive, header, visitor, error))
            return false;
    }
    return true;
}

bool archive_reader_visit(GBytes *bytes, const ArchiveVisitor *visitor, GError **error) {
    // libarchive gives names in the locale's encoding, and none at all if that lacks a letter.
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8)
        return error_failure(error, "Reading archives needs the locale C.UTF-8.");
    locale_t earlier = uselocale(utf8);
    bool done = visit_all(bytes, visitor, error);
    uselocale(earlier);
    freelocale(utf8);
    return done;
}
