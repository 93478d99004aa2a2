#include "bot/arena/folder/former_entrants.h"

#include "bot/arena/folder/game_files.h"
#include "bot/arena/folder/out_folder.h"

static bool has_former_entrant(const json_t *standings, const Contest *contest) {
    const json_t *rows = json_object_get(standings, "standings");
    for (size_t place = 0; place < json_array_size(rows); place++) {
        const char *name = json_string_value(json_object_get(json_array_get(rows, place), "name"));
        if (name && contest_find_entrant(contest, name) < 0)
            return true;
    }
    return false;
}

static bool erase_final(const OwnFiles *folder, const Contest *contest, GError **error) {
    g_autofree char *path = g_build_filename(own_files_folder(folder), OUT_FOLDER_FINAL, NULL);
    g_autoptr(json_t) standings = out_folder_read(path, OUT_FOLDER_STANDINGS, NULL);
    g_autoptr(json_t) earlier =
        out_folder_read(path, OUT_FOLDER_EARLIER OUT_FOLDER_STANDINGS, NULL);
    if (!has_former_entrant(standings, contest) && !has_former_entrant(earlier, contest))
        return true;
    g_autoptr(OwnFiles) final = own_files_open(path, error);
    return final && own_files_remove_all(final, "", error) &&
           own_files_forget_removed(final, error);
}

bool former_entrants_erase(OwnFiles *folder, const Contest *contest, GError **error) {
    return own_files_remove_all(folder, GAME_FILES_SET_ASIDE "/", error) &&
           own_files_forget_removed(folder, error) && erase_final(folder, contest, error);
}
