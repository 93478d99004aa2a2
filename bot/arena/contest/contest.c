#include "bot/arena/contest/contest.h"

#include <sodium.h>
#include <string.h>

#include "bot/sandbox/workspace.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/rules/record.h"

enum {
    MATCH_SEED_DIGITS = 12
};

const char *format_name(Format format) {
    static const char *const names[FORMAT_COUNT] = {"match", "solo", "round-robin", "shared"};
    return names[format];
}

Format format_from_name(const char *name) {
    Format format = 0;
    while (format < FORMAT_COUNT && g_ascii_strcasecmp(name, format_name(format)) != 0)
        format++;
    return format;
}

static void entrant_free(void *pointer) {
    Entrant *entrant = pointer;
    bot_free(entrant->bot);
    g_free(entrant->name);
    g_free(entrant->label);
    g_free(entrant->digest);
    g_free(entrant->file);
    g_free(entrant->source);
    g_free(entrant->delivery);
    g_free(entrant->look_alikes);
    g_ptr_array_unref(entrant->warnings);
    g_free(entrant);
}

static void map_free(void *pointer) {
    ContestMap *map = pointer;
    g_free(map->name);
    g_free(map->label);
    settings_free(map->settings);
    g_free(map);
}

static void matchup_free(void *pointer) {
    Matchup *matchup = pointer;
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        g_free(matchup->seats[seat].detail);
        bot_errors_free(matchup->seats[seat].errors);
    }
    g_free(matchup);
}

static void skipped_free(void *pointer) {
    Skipped *skipped = pointer;
    g_free(skipped->path);
    g_free(skipped->why);
    g_free(skipped);
}

static void student_free(void *pointer) {
    Student *student = pointer;
    g_free(student->name);
    g_free(student->id);
    g_free(student->roster_id);
    g_free(student->source);
    g_free(student->reason);
    g_free(student);
}

static char *plain_or_null(const char *text) {
    return text ? text_plain(text, G_MAXSIZE) : NULL;
}

static GPtrArray *new_warnings(void) {
    GPtrArray *warnings = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(warnings, NULL);
    return warnings;
}

static GHashTable *new_key_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Contest *contest_new(const Game *game, Format format) {
    Contest *contest = g_new(Contest, 1);
    *contest = (Contest){.game = game,
                         .format = format,
                         .entrants = g_ptr_array_new_with_free_func(entrant_free),
                         .maps = g_ptr_array_new_with_free_func(map_free),
                         .matchups = g_ptr_array_new_with_free_func(matchup_free),
                         .skipped = g_ptr_array_new_with_free_func(skipped_free),
                         .students = g_ptr_array_new_with_free_func(student_free),
                         .warnings = new_warnings(),
                         .name_keys = new_key_table(),
                         .label_keys = new_key_table(),
                         .map_keys = new_key_table()};
    return contest;
}

void contest_free(Contest *contest) {
    g_free(contest->seed);
    g_free(contest->roster);
    g_ptr_array_unref(contest->entrants);
    g_ptr_array_unref(contest->maps);
    g_ptr_array_unref(contest->matchups);
    g_ptr_array_unref(contest->skipped);
    g_ptr_array_unref(contest->students);
    workspace_release(contest->unpacked);
    g_ptr_array_unref(contest->warnings);
    g_hash_table_unref(contest->name_keys);
    g_hash_table_unref(contest->label_keys);
    g_hash_table_unref(contest->map_keys);
    g_free(contest);
}

static char *plain_name(const char *name) {
    g_autofree char *key = text_name_key(name);
    return *key ? g_strstrip(text_plain(name, G_MAXSIZE)) : g_strdup("unnamed");
}

// Each name's key maps to the last number that was given out for it.
static int claim_name(GHashTable *name_keys, const char *name) {
    char *key = text_name_key(name);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(name_keys, key)) + 1;
    g_hash_table_replace(name_keys, key, GINT_TO_POINTER(number));
    return number;
}

// The stem, cut to fit, and with a number if it would otherwise be taken.
static char *unique_name(GHashTable *name_keys, const char *stem, size_t most_characters) {
    g_autofree char *plain = text_plain(stem, most_characters);
    for (int number; (number = claim_name(name_keys, plain)) > 1;) {
        g_autofree char *suffix = g_strdup_printf(" (%d)", number);
        g_autofree char *start = text_plain(stem, most_characters - strlen(suffix));
        g_autofree char *name = g_strconcat(start, suffix, NULL);
        if (claim_name(name_keys, name) == 1)
            return g_steal_pointer(&name);
    }
    return g_steal_pointer(&plain);
}

Entrant *contest_add_entrant(Contest *contest, Bot *bot, const char *wanted_name) {
    g_autofree char *stem = plain_name(wanted_name);
    Entrant *entrant = g_new(Entrant, 1);
    *entrant = (Entrant){.bot = bot,
                         .file = plain_or_null(bot ? bot_file(bot) : NULL),
                         .name = unique_name(contest->name_keys, stem, G_MAXSIZE),
                         .warnings = new_warnings()};
    entrant->label = unique_name(contest->label_keys, entrant->name, MAX_NAME_CHARACTERS);
    g_ptr_array_add(contest->entrants, entrant);
    return entrant;
}

int contest_find_entrant(const Contest *contest, const char *name) {
    g_autofree char *plain = plain_name(name);
    g_autofree char *wanted = text_name_key(plain);
    for (int index = 0; index < (int)contest->entrants->len; index++) {
        g_autofree char *key = text_name_key(contest_entrant(contest, index)->name);
        if (g_str_equal(key, wanted))
            return index;
    }
    return -1;
}

bool contest_needs_sandbox(const Contest *contest) {
    for (int index = 0; index < (int)contest->entrants->len; index++)
        if (bot_kind(contest_entrant(contest, index)->bot) != BOT_BUILT_IN)
            return contest->sandboxed;
    return false;
}

const Setting *contest_map_setting(const Game *game) {
    const Setting *setting;
    for (int i = 0; (setting = settings_entry(game, i)); i++)
        if (setting->kind == SETTING_FILE)
            return setting;
    return NULL;
}

bool contest_setting_is_of_map(const Game *game, const char *key) {
    const Setting *setting = contest_map_setting(game);
    g_autofree char *name_key = setting ? g_strconcat(setting->key, "_name", NULL) : NULL;
    return setting && (g_str_equal(key, setting->key) || g_str_equal(key, name_key));
}

static char *map_name(const Settings *settings) {
    const Setting *setting = contest_map_setting(settings_game(settings));
    if (!setting)
        return g_strdup("");
    g_autofree char *name_key = g_strconcat(setting->key, "_name", NULL);
    const char *name = settings_text(settings, name_key);
    return text_plain(*name ? name : settings_text(settings, setting->key), MAX_NAME_CHARACTERS);
}

// Settings at their defaults are left out, so that a game can gain one and keep its competitions.
static Seed identity_of(const Settings *settings) {
    const Game *game = settings_game(settings);
    Seed identity = seed_derive(&(Seed){{0}}, game->name, RULES_VERSION);
    g_autoptr(Settings) defaults = settings_new(game);
    const Setting *entry;
    for (int index = 0; (entry = settings_entry(game, index)); index++) {
        int number = settings_number(settings, entry->key);
        const char *text = entry->kind == SETTING_NUMBER ? "" : settings_text(settings, entry->key);
        if (entry->kind == SETTING_NUMBER ? number == entry->for_bots
                                          : g_str_equal(text, settings_text(defaults, entry->key)))
            continue;
        identity = seed_derive(&identity, entry->key, (uint64_t)number);
        identity = seed_derive(&identity, text, 0);
    }
    return identity;
}

void contest_add_own_bot(Contest *contest, Bot *bot) {
    Entrant *entrant = contest_add_entrant(contest, bot, bot_name(bot));
    for (const char *const *remark = bot_remarks(bot); *remark; remark++)
        contest_warn(entrant->warnings, "%s", *remark);
}

void contest_add_map(Contest *contest, Settings *settings) {
    ContestMap *map = g_new(ContestMap, 1);
    *map = (ContestMap){
        .name = map_name(settings), .settings = settings, .identity = identity_of(settings)};
    map->label = unique_name(contest->map_keys, map->name, G_MAXSIZE);
    g_ptr_array_add(contest->maps, map);
}

void contest_add_student(Contest *contest, const Student *student) {
    Student *copy = g_new(Student, 1);
    *copy = (Student){.name = plain_name(student->name),
                      .id = plain_or_null(student->id),
                      .roster_id = plain_or_null(student->roster_id),
                      .source = plain_or_null(student->source),
                      .entrant = student->entrant,
                      .reason = plain_or_null(student->reason)};
    g_ptr_array_add(contest->students, copy);
}

void contest_skip(Contest *contest, const char *path, const char *why) {
    Skipped *skipped = g_new(Skipped, 1);
    *skipped = (Skipped){text_plain(path, G_MAXSIZE), text_plain(why, G_MAXSIZE)};
    g_ptr_array_add(contest->skipped, skipped);
}

void contest_warn(GPtrArray *warnings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_insert(warnings, (gint)warnings->len - 1, text_plain(sentence, G_MAXSIZE));
}

bool contest_check_seed(const char *seed, GError **error) {
    if (seed && (strlen(seed) > MAX_SEED_TEXT_BYTES || !g_utf8_validate(seed, -1, NULL)))
        return error_usage(error, "--seed takes UTF-8 text of at most %d bytes.",
                           MAX_SEED_TEXT_BYTES);
    return true;
}

void contest_set_seed(Contest *contest, const char *seed) {
    Seed drawn = seed_draw();
    g_autofree char *digits = seed_to_hex(&drawn);
    // A match is among one's own bots, and its seed is shown for typing in again.
    size_t length = contest->is_match ? MATCH_SEED_DIGITS : strlen(digits);
    contest->seed = seed ? g_strdup(seed) : g_strndup(digits, length);
    Seed root = seed_from_text(contest->seed);
    const Setting *setting = contest_map_setting(contest->game);
    for (int index = 0; index < (int)contest->maps->len; index++) {
        ContestMap *map = contest_map(contest, index);
        map->deals =
            seed_derive(&root, setting ? settings_text(map->settings, setting->key) : "", 0);
    }
}

Matchup *contest_add_matchup(Contest *contest, int map, int deal, int seat_count) {
    Matchup *matchup = g_malloc0(sizeof *matchup + (size_t)seat_count * sizeof(Seating));
    *matchup = (Matchup){.map = map, .deal = deal, .seat_count = seat_count};
    g_ptr_array_add(contest->matchups, matchup);
    return matchup;
}

static Seed deal_seed(const Contest *contest, const Matchup *matchup) {
    Seed seed =
        seed_derive(&contest_map(contest, matchup->map)->deals, "deal", (uint64_t)matchup->deal);
    if (!contest->pairings_have_own_deals)
        return seed;
    const Entrant *pair[] = {contest_entrant(contest, matchup->seats[0].entrant),
                             contest_entrant(contest, matchup->seats[1].entrant)};
    int first = strcmp(pair[0]->name, pair[1]->name) > 0; // whoever has the first seat
    for (int turn = 0; turn < 2; turn++) {
        seed = seed_derive(&seed, pair[first ^ turn]->name, 0);
        seed = seed_derive(&seed, pair[first ^ turn]->digest, 0);
    }
    return seed;
}

Job contest_job(const Contest *contest, size_t number) {
    const Matchup *matchup = contest_matchup(contest, number);
    const ContestMap *map = contest_map(contest, matchup->map);
    Job job = {.number = number, .settings = map->settings, .seat_count = matchup->seat_count};
    Seed deal = deal_seed(contest, matchup);
    sodium_bin2hex(job.seed, sizeof job.seed, deal.bytes, SEED_BYTES);
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Entrant *entrant = contest_entrant(contest, matchup->seats[seat].entrant);
        job.bots[seat] = entrant->bot;
        job.names[seat] = entrant->label;
    }
    return job;
}

Measure contest_default_ranking(const Contest *contest) {
    return contest->game->ceiling ? MEASURE_SHARE : MEASURE_SCORE;
}

bool contest_add_bots_to(const Contest *contest, Runner *runner, GError **error) {
    g_autofree bool *plays = g_new0(bool, contest->entrants->len);
    for (size_t index = 0; index < contest->matchups->len; index++) {
        const Matchup *matchup = contest_matchup(contest, index);
        for (int seat = 0; seat < matchup->seat_count; seat++)
            plays[matchup->seats[seat].entrant] |= matchup->state != MATCHUP_PLAYED;
    }
    for (int entrant = 0; entrant < (int)contest->entrants->len; entrant++)
        if (plays[entrant] &&
            !runner->add_bot(runner, contest_entrant(contest, entrant)->bot, error))
            return false;
    return true;
}

void matchup_set_result(Matchup *matchup, Parlor__Outcome *const *outcomes) {
    matchup->state = MATCHUP_PLAYED;
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Parlor__Outcome *outcome = outcomes[seat];
        Seating *seating = &matchup->seats[seat];
        seating->score = outcome->score;
        seating->rank = (int)outcome->rank;
        seating->fault = fault_from_name(outcome->fault);
        seating->errors = bot_errors_copy(outcome->errors);
        if (seating->fault)
            seating->detail = text_plain(outcome->detail, MAX_DETAIL_CHARACTERS);
    }
}

int matchup_seat_of(const Matchup *matchup, int entrant) {
    int seat = 0;
    while (matchup->seats[seat].entrant != entrant)
        seat++;
    return seat;
}
