#include "bot/arena/league/close/closing_plan.h"

#include <string.h>

#include "bot/arena/entrants/in1000.h"
#include "bot/arena/entrants/look_alikes.h"
#include "bot/arena/hand_ins/delivery.h"
#include "bot/arena/league/core/upload.h"
#include "bot/arena/league/store/versions.h"
#include "bot/sandbox/workspace.h"
#include "bot/strategies/registry.h"
#include "common/base/error.h"
#include "common/rules/registry.h"

#define PLAN_FILE "plan.json"

static bool write_private(const char *folder, const char *name, const void *bytes, size_t size,
                          GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

bool closing_plan_add_member(const LeagueBase *base, const Ladder *ladder, const Member *member,
                             const char *folder, json_t *students, GError **error) {
    const Contender *contender = ladder_find(ladder, member->id);
    // One that has never run here would stop everybody's games.
    const char *reason = !contender                         ? "Nothing was handed in."
                         : contender->verdict == NO_VERDICT ? contender->cannot_run
                                                            : NULL;
    g_autofree char *file = g_strdup_printf("%" G_GINT64_FORMAT, member->id);
    int64_t fallback;
    if (!versions_find_fallback(base->store, member, &fallback, error))
        return false;
    json_array_append_new(students,
                          json_pack("{ss ss ss? si si ss so}", "name", member->name, "shown_name",
                                    member_shown_name(member), "id", member->roster_id, "version",
                                    member->counts, "fallback", (int)fallback, "file", file,
                                    "reason", json_any_text(reason)));
    if (reason)
        return true;
    g_autoptr(GBytes) files = versions_files(base->store, contender->id, error);
    return files && write_private(folder, file, g_bytes_get_data(files, NULL),
                                  g_bytes_get_size(files), error);
}

bool closing_plan_write(const LeagueBase *base, const char *folder, json_t *students,
                        GError **error) {
    g_autoptr(json_t) plan =
        json_pack("{so ss si ss? sb sO}", "setup", league_setup_describe(base->setup), "seed",
                  base->facts->deciding_seed.digits, "jobs", base->jobs, "queue", base->queue,
                  "no_tls", base->no_tls, "students", students);
    g_autofree char *text = json_compact(plan);
    return write_private(folder, PLAN_FILE, text, strlen(text), error);
}

json_t *closing_plan_read(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, PLAN_FILE, NULL);
    json_error_t why;
    json_t *plan = json_load_file(path, 0, &why);
    if (!plan)
        error_failure(error, "%s: %s.", path, why.text);
    return plan;
}

static bool add_entrant(Contest *contest, const char *folder, const json_t *student,
                        GError **error) {
    g_autofree char *path = g_build_filename(folder, json_text_at(student, "file"), NULL);
    g_autofree char *home =
        g_build_filename(contest->unpacked, json_text_at(student, "file"), NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    if (!file)
        return false;
    g_autoptr(GBytes) packed = g_mapped_file_get_bytes(file);
    g_autoptr(GPtrArray) files = upload_from_packed(packed);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    Bot *bot = delivery_open(files, contest->game, home, remarks, error);
    if (!bot)
        return false;
    Entrant *entrant = contest_add_entrant(contest, bot, json_text_at(student, "shown_name"));
    entrant->delivery = g_strdup_printf("version %d", (int)json_integer_at(student, "version"));
    entrant->source = g_strdup(entrant->delivery);
    for (const char *const *remark = bot_remarks(bot); *remark; remark++)
        contest_warn(entrant->warnings, "%s", *remark);
    if (json_integer_at(student, "fallback"))
        contest_warn(entrant->warnings,
                     "This version failed on the leaderboard, where version %d had worked.",
                     (int)json_integer_at(student, "fallback"));
    return (entrant->digest = bot_digest(bot, error));
}

static bool add_students(Contest *contest, const char *folder, const json_t *students,
                         GError **error) {
    for (size_t index = 0; index < json_array_size(students); index++) {
        const json_t *planned = json_array_get(students, index);
        Student student = {.name = (char *)json_text_at(planned, "name"),
                           .id = (char *)json_text_at(planned, "id"),
                           .entrant = -1,
                           .reason = (char *)json_text_at(planned, "reason")};
        if (!student.reason) {
            if (!add_entrant(contest, folder, planned, error))
                return false;
            student.entrant = (int)contest->entrants->len - 1;
            student.source = contest_entrant(contest, student.entrant)->source;
        }
        contest_add_student(contest, &student);
    }
    return true;
}

// So that a league can be closed even if nobody has handed in.
static bool fill_seats(Contest *contest, GError **error) {
    const Strategy *strategy;
    for (int index = 0; (int)contest->entrants->len < contest->game->min_seats &&
                        (strategy = strategy_at(contest->game, index));
         index++) {
        if (contest_find_entrant(contest, strategy->name) >= 0)
            continue;
        Bot *bot = bot_open(strategy->name, contest->game, error);
        if (!bot ||
            !(contest_add_entrant(contest, bot, strategy->name)->digest = bot_digest(bot, error)))
            return false;
    }
    return true;
}

// A large class meets each rival less often, as the pairs grow with its square.
static int count_games(const Contest *contest, int deals) {
    if (contest->format == FORMAT_SOLO)
        return deals;
    int rivals = MAX((int)contest->entrants->len - 1, 1);
    return 2 * ((DECIDING_PAIRS_FOR_EACH_DEAL * deals + rivals - 1) / rivals);
}

Contest *closing_plan_contest(const char *folder, const json_t *plan, GError **error) {
    const json_t *kept = json_object_get(plan, "setup");
    const Game *game = registry_find(json_text_at(kept, "game"), error);
    g_autoptr(LeagueSetup) setup =
        game ? league_setup_new(&(SetupArguments){.game = game}, kept, error) : NULL;
    if (!setup)
        return NULL;
    g_autoptr(Contest) contest = contest_new(game, setup->open->format);
    contest->sandboxed = true;
    contest->rank_by = setup->open->rank_by;
    contest->pairings_have_own_deals = contest->format == FORMAT_ROUND_ROBIN;
    // The students come first, so that each keeps the name by which they find their page.
    if (!(contest->unpacked = workspace_claim(error)) ||
        !add_students(contest, folder, json_object_get(plan, "students"), error))
        return NULL;
    for (int index = 0; index < (int)setup->open->entrants->len; index++) {
        const Entrant *bot = contest_entrant(setup->open, index);
        contest_add_entrant(contest, bot_ref(bot->bot), bot->name)->digest = g_strdup(bot->digest);
    }
    if (!fill_seats(contest, error))
        return NULL;
    contest->games = count_games(contest, setup->deals);
    look_alikes_find(contest);
    const Contest *maps = setup->hidden ? setup->hidden : setup->open;
    for (int map = 0; map < (int)maps->maps->len; map++)
        contest_add_map(contest, settings_copy(contest_map(maps, map)->settings));
    in1000_warn_of_maps(contest);
    return g_steal_pointer(&contest);
}
