#include "bot/arena/folder/unpacked_bots.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bot/arena/entrants/listing.h"
#include "bot/runtime/source/bot_folder.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"
#include "common/base/text.h"

#define UNPACKED_BOTS_FOLDER "hand-ins"

enum {
    FOLDER_NAME_CHARACTERS = 48,
    HASH_DIGITS = 8,
};

// The entrant's name, with a hash of it if it has to change to name a folder.
static char *home_of(const Entrant *entrant) {
    g_autofree char *name =
        g_strdelimit(text_plain(entrant->name, FOLDER_NAME_CHARACTERS), "/\\:*?\"<>|", '_');
    if (*name == '.')
        *name = '_';
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, entrant->name, -1);
    bool is_changed = !g_str_equal(name, entrant->name);
    return g_strdup_printf(UNPACKED_BOTS_FOLDER "/%s%s%.*s", name, is_changed ? "-" : "",
                           is_changed ? HASH_DIGITS : 0, hash);
}

static GStrv files_of(const Bot *bot) {
    return g_strdupv(bot_files(bot) ? (char **)bot_files(bot)
                                    : (char *[]){(char *)bot_file(bot), NULL});
}

static bool copy_file(OwnFiles *folder, const char *from, const char *name, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(from, false, error);
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    if (!file ||
        !own_files_write(folder, name, size ? g_mapped_file_get_contents(file) : "", size, error))
        return false;
    g_autofree char *path = g_build_filename(own_files_folder(folder), name, NULL);
    struct stat status;
    mode_t mark = g_file_test(from, G_FILE_TEST_IS_EXECUTABLE) ? S_IXUSR : 0;
    if (stat(path, &status) == 0 && (status.st_mode & S_IXUSR) != mark)
        chmod(path, (status.st_mode & 0666) | (mark ? (status.st_mode & 0444) >> 2 : 0));
    return true;
}

// A file that somebody has put there would become part of the bot.
static bool remove_strangers(OwnFiles *folder, const char *home, GHashTable *wanted,
                             GError **error) {
    g_autofree char *path = g_build_filename(own_files_folder(folder), home, NULL);
    g_autofree char *excess = NULL;
    g_auto(GStrv) files = bot_folder_list(path, &excess);
    for (char **file = files; *file; file++) {
        g_autofree char *name = g_build_filename(home, *file, NULL);
        if (!g_hash_table_contains(wanted, name) && !own_files_remove(folder, name, error))
            return false;
    }
    return true;
}

static bool move_bot(OwnFiles *folder, const Game *game, Entrant *entrant, GHashTable *wanted,
                     GError **error) {
    const Bot *bot = entrant->bot;
    g_autofree char *home = home_of(entrant);
    g_auto(GStrv) files = files_of(bot);
    if (!remove_strangers(folder, home, wanted, error))
        return false;
    for (char **file = files; *file; file++) {
        g_autofree char *from =
            g_build_filename(bot_path(bot), bot_files(bot) ? *file : NULL, NULL);
        g_autofree char *name = g_build_filename(home, *file, NULL);
        if (!copy_file(folder, from, name, error))
            return false;
    }
    g_autofree char *path = g_build_filename(own_files_folder(folder), home,
                                             bot_files(bot) ? NULL : bot_file(bot), NULL);
    Bot *kept = bot_open(path, game, error);
    if (!kept)
        return false;
    bot_free(entrant->bot);
    entrant->bot = kept;
    return true;
}

static void remove_empty_folders(const char *top) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(top));
    for (guint index = 0; index < paths->len; index++) {
        GPtrArray *inside = g_file_test(paths->pdata[index], G_FILE_TEST_IS_SYMLINK)
                                ? NULL
                                : listing_read(paths->pdata[index], NULL);
        if (inside)
            g_ptr_array_extend_and_steal(paths, inside);
    }
    for (guint index = paths->len; index-- > 0;)
        rmdir(paths->pdata[index]);
}

bool unpacked_bots_keep(OwnFiles *folder, Contest *contest, GError **error) {
    g_autofree char *top = g_build_filename(own_files_folder(folder), UNPACKED_BOTS_FOLDER, NULL);
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) unpacked = g_ptr_array_new();
    const Entrant *resident = NULL;
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        Entrant *entrant = contest_entrant(contest, index);
        const char *path = bot_path(entrant->bot);
        if (path && listing_encloses(top, path))
            resident = entrant;
        if (!path || !contest->unpacked || !listing_encloses(contest->unpacked, path))
            continue;
        g_ptr_array_add(unpacked, entrant);
        g_autofree char *home = home_of(entrant);
        g_auto(GStrv) files = files_of(entrant->bot);
        for (char **file = files; *file; file++)
            g_hash_table_add(wanted, g_build_filename(home, *file, NULL));
    }
    if (resident)
        return unpacked->len == 0 ||
               error_usage(error, "Archives are unpacked into %s, where %s is. Move it elsewhere.",
                           top, resident->name);
    if (!own_files_remove_others(folder, UNPACKED_BOTS_FOLDER, wanted, error))
        return false;
    if (unpacked->len > 0 || contest->unpacked)
        remove_empty_folders(top);
    for (guint index = 0; index < unpacked->len; index++)
        if (!move_bot(folder, contest->game, unpacked->pdata[index], wanted, error))
            return false;
    g_clear_pointer(&contest->unpacked, workspace_release);
    return true;
}
