// Exports with archives in them, built from likely and hostile names and then spoiled; and any
// bytes as an archive or a roster. Everybody gets a bot or a harmless reason, and nothing but
// folders and plain files is written, all inside the given folder.
#include <archive.h>
#include <archive_entry.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>

#include "bot/arena/entrants/export.h"
#include "bot/arena/entrants/listing.h"
#include "bot/arena/hand_ins/class_archive.h"
#include "bot/arena/hand_ins/delivery.h"
#include "bot/arena/roster/roster_match.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/rules/registry.h"
#include "tests/fuzz/distort.h"
#include "tests/fuzz/world.h"

enum {
    MOST_ENTRIES = 6,
    MOST_NESTING = 6,
    ARCHIVE_ROOM = 256 * 1024,
    OPEN_FOLDERS = 16,
};

#define BRAIN "class Sauehjerne:\n    def velg_retning(self):\n        return 'ned'\n"
// Deep enough that a path with a few .. in it would stay where it is looked for.
#define INSIDE "1/2/3/4/ours"

static const char *const STARTS[] = {
    "ada/deadline-2020-11-03-2359/",
    "ada/deadline-okt.3.2020-23:59/after_deadline_not_part_of_delivery/",
    "ada/deadline-okt.3.2020-23:59/",
    "bob_101_501_",
    "bob_LATE_101_502_",
    "A\xCC\x8A_7_assignsubmission_file_/",
    "\x8F\x9B_8_assignsubmission_file_",
    "",
    "../",
    "/",
    "a\\..\\..\\",
    "sauehjerne.py/"};
static const char *const FILES[] = {
    "sauehjerne.py", "sauehjerne-1.py", "a.zip", "a.tar-1.gz", "a.7z",
    "run",           "bot.jar",         "a.pdf", ".",          ".."};

static char *choose_path(Choices *choices, Scratch *scratch, bool is_export) {
    const char *start = is_export || choose_rarely(choices) ? CHOOSE_FROM(choices, STARTS) : "";
    const char *middle = choose_rarely(choices) ? choose_text(choices, scratch) : "";
    return g_strconcat(start, middle, CHOOSE_FROM(choices, FILES), NULL);
}

// NOLINTNEXTLINE(misc-no-recursion)
static GString *build_archive(Choices *choices, Scratch *scratch, int nesting) {
    static const char *const formats[] = {"zip", "gnutar", "7zip"};
    struct archive *writer = archive_write_new();
    archive_write_set_format_by_name(writer, CHOOSE_FROM(choices, formats));
    archive_write_set_format_option(writer, "7zip", "compression", "deflate");
    if (choose_rarely(choices))
        archive_write_add_filter_gzip(writer);
    g_autofree char *room = g_malloc(ARCHIVE_ROOM);
    size_t used = 0;
    archive_write_open_memory(writer, room, ARCHIVE_ROOM, &used);
    for (int left = 1 + choose(choices, MOST_ENTRIES); left > 0; left--) {
        g_autofree char *path = choose_path(choices, scratch, nesting == 0);
        bool is_nested = g_regex_match_simple("\\.(zip|gz|7z)$", path, G_REGEX_RAW, 0);
        g_autoptr(GString) contents =
            is_nested && nesting < MOST_NESTING
                ? build_archive(choices, scratch, nesting + 1)
                : g_string_new(choose_rarely(choices) ? choose_text(choices, scratch) : BRAIN);
        bool is_link = choose_rarely(choices);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_copy_pathname(entry, path);
        archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0755);
        archive_entry_copy_symlink(entry, is_link ? ".." : NULL);
        archive_entry_set_size(entry, is_link ? 0 : (la_int64_t)contents->len);
        if (archive_write_header(writer, entry) >= ARCHIVE_WARN && !is_link)
            archive_write_data(writer, contents->str, contents->len);
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    GString *bytes = g_string_new_len(room, (gssize)used);
    if (used > 0 && choose_rarely(choices))
        distort_bytes(bytes, choices);
    return bytes;
}

static void require_plain(const GPtrArray *remarks) {
    for (guint index = 0; index < remarks->len; index++)
        REQUIRE(text_is_plain(remarks->pdata[index]));
}

static void choose_for(const char *path, GHashTable *problems, bool admits_late,
                       const char *folder) {
    g_autoptr(LayoutPath) place = export_identify(path, true);
    if (!place)
        return;
    g_autoptr(Submission) submission = submission_new(place->name, place->id, path);
    export_collect(path, problems, submission);
    REQUIRE(submission_choose(submission, registry_find("sheep", NULL), admits_late, folder, NULL));
    REQUIRE(submission->bot ? !submission->reason : submission->reason && *submission->reason);
    require_plain(submission->remarks);
}

static void read_export(GBytes *bytes, bool admits_late, const char *ours) {
    g_autofree char *folder = g_build_filename(ours, "export", NULL);
    g_autoptr(GHashTable) problems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    REQUIRE(class_archive_unpack(bytes, folder, problems, remarks, &error) ||
            g_error_matches(error, PARLOR_ERROR, ERROR_USAGE));
    require_plain(remarks);
    g_free(export_find(folder));
    g_autoptr(GPtrArray) paths = listing_read(folder, NULL);
    for (guint index = 0; index < paths->len; index++) {
        g_autofree char *own = g_strdup_printf("%s/%u", ours, index);
        choose_for(paths->pdata[index], problems, admits_late, own);
    }
}

static void read_upload(GBytes *bytes, const char *ours) {
    g_autoptr(GPtrArray) files = file_set_new(), remarks = g_ptr_array_new_with_free_func(g_free);
    file_set_add(files, "upload.zip", bytes, false);
    g_autoptr(GError) error = NULL;
    g_autoptr(Bot) bot = delivery_open(files, registry_find("sheep", NULL), ours, remarks, &error);
    REQUIRE(bot || g_error_matches(error, PARLOR_ERROR, ERROR_USAGE));
    require_plain(remarks);
}

static void read_roster(Choices *choices) {
    static const char *const headers[] = {"id,name\n", "", "Fornavn;Etternavn;E-post\r\n",
                                          "Student\tID\n"};
    g_autoptr(GString) text = g_string_new(CHOOSE_FROM(choices, headers));
    g_string_append_len(text, (const char *)choices->bytes, (gssize)choices->left);
    g_autoptr(GPtrArray) roster = roster_read("roster", text->str, text->len, NULL);
    if (!roster)
        return;
    const RosterRow *first = roster->pdata[0];
    HandInLabel labels[] = {{first->name, NULL}, {"a, b", "1"}, {"", first->ids[0]}};
    g_autofree int *owned = roster_match(roster, labels, G_N_ELEMENTS(labels));
    for (guint row = 0; row < roster->len; row++) {
        const char *name = ((RosterRow *)roster->pdata[row])->shown_name;
        REQUIRE(*name && text_is_plain(name));
        REQUIRE(owned[row] >= -1 && owned[row] < (int)G_N_ELEMENTS(labels));
    }
}

static int check_and_remove(const char *path, const struct stat *status, int kind G_GNUC_UNUSED,
                            struct FTW *place) {
    REQUIRE(S_ISDIR(status->st_mode) || S_ISREG(status->st_mode));
    REQUIRE(strstr(path, INSIDE) || place->level == 0 ||
            (S_ISDIR(status->st_mode) && g_ascii_isdigit(path[place->base])));
    return remove(path);
}

void fuzz(Choices *choices) {
    g_autofree char *top = world_path("hand-ins"), *ours = g_build_filename(top, INSIDE, NULL);
    REQUIRE(g_mkdir_with_parents(ours, 0700) == 0);
    g_autoptr(Scratch) scratch = scratch_new();
    int kind = choose(choices, 4);
    if (kind < 2) {
        g_autoptr(GBytes) bytes = g_string_free_to_bytes(build_archive(choices, scratch, 0));
        read_export(bytes, kind == 1, ours);
    } else if (kind == 2) {
        g_autoptr(GBytes) bytes = g_bytes_new(choices->bytes, choices->left);
        read_upload(bytes, ours);
    } else {
        read_roster(choices);
    }
    REQUIRE(nftw(top, check_and_remove, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0);
}
