#include "bot/arena/output/final_results.h"

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/folder/game_files.h"
#include "bot/arena/folder/out_folder.h"
#include "bot/arena/output/result_files.h"

bool final_results_set_aside(OwnFiles *folder, GError **error) {
    static const char *const names[] = {OUT_FOLDER_STANDINGS, "standings.csv", "report.html"};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autofree char *path = g_build_filename(own_files_folder(folder), names[index], NULL);
        g_autofree char *aside = g_strconcat(OUT_FOLDER_EARLIER, names[index], NULL);
        g_autofree char *text = NULL;
        gsize size = 0;
        // Not a move, which would take a file that the user has changed past kept/.
        if (g_file_get_contents(path, &text, &size, NULL) &&
            (!own_files_write(folder, aside, text, size, error) ||
             !own_files_remove(folder, names[index], error)))
            return false;
    }
    return true;
}

bool final_results_write(OwnFiles *folder, const Contest *contest, GError **error) {
    g_autofree Placing *placings = contest_standings(contest);
    return game_files_prune(folder, contest, error) &&
           result_files_write(contest, placings, folder, error) &&
           own_files_remove_all(folder, OUT_FOLDER_EARLIER, error);
}
