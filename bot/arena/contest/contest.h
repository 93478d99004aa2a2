// A match or competition: who plays what, and the results so far. Plain data that it owns.
#pragma once

#include "bot/arena/runner/runner.h"
#include "common/results/results.h"

typedef enum {
    FORMAT_MATCH,
    FORMAT_SOLO,
    FORMAT_ROUND_ROBIN,
    FORMAT_SHARED,
    FORMAT_COUNT,
} Format;

typedef struct {
    Bot *bot;
    char *name;          // plain, and unique in the contest
    char *label;         // the name, short enough for a seat, and also unique
    char *digest;        // NULL until the contest gets a folder
    int intake;          // in the shared format: 0, or higher for those added in a later run
    GPtrArray *warnings; // sentences, then NULL
    // Plain text, or NULL where there is none.
    char *file;        // the one that plays
    char *source;      // where the organiser finds the hand-in
    char *delivery;    // which of the student's it is
    char *look_alikes; // the names of the entrants that have the same source
} Entrant;

// Somebody who handed in, or should have. A group's members share an entrant.
typedef struct {
    char *name;
    char *id, *roster_id; // the platform's and the roster's; may be NULL
    char *source;         // NULL if there is no hand-in
    int entrant;          // -1 if there is no bot
    char *reason;         // why there is none
} Student;

// A game without maps has one all the same, named "".
typedef struct {
    char *name;
    char *label; // the name, made unique in the contest
    Settings *settings;
    Seed deals;    // from the contest's seed and the map alone
    Seed identity; // of the rules and every setting
} ContestMap;

typedef struct {
    int entrant;
    bool fills_in; // it only makes a group whole, and its score does not count
    Fault fault;
    int rank;
    double score;
    char *detail;      // NULL without a fault
    BotErrors *errors; // NULL if there were none
} Seating;

typedef enum {
    MATCHUP_UNPLAYED,
    MATCHUP_PLAYED,
} MatchupState;

// One scheduled game.
typedef struct {
    int map, deal;
    double ceiling; // of its map; 0 until contest_results has read the game
    MatchupState state;
    int seat_count;
    Seating seats[];
} Matchup;

typedef struct {
    char *path;
    char *why;
} Skipped;

typedef struct {
    const Game *game;
    Format format;
    char *seed;
    bool sandboxed;
    bool admits_late;
    char *roster;  // its text; may be NULL
    bool is_match; // of `parlor-arena match`, which starts afresh; its format may be solo
    Measure rank_by;
    // They come from the two entrants' names and digests too, so that no game tells of a deal that
    // a changed or added entrant will play.
    bool pairings_have_own_deals;
    int games; // as formats_lay_out counts them
    int deals; // on each map
    GPtrArray *entrants, *maps, *matchups, *skipped, *students;
    char *unpacked;       // NULL, or a temporary folder with the bots that came out of archives
    int unpacked_folders; // numbered ones in it
    GPtrArray *warnings;  // sentences for the organiser, then NULL
    GHashTable *name_keys, *label_keys, *map_keys;
} Contest;

const char *format_name(Format format);
// In any letter case. FORMAT_COUNT if there is no such format.
Format format_from_name(const char *name);

Contest *contest_new(const Game *game, Format format);
void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

static inline Entrant *contest_entrant(const Contest *contest, int index) {
    return contest->entrants->pdata[index];
}

static inline ContestMap *contest_map(const Contest *contest, int index) {
    return contest->maps->pdata[index];
}

static inline Matchup *contest_matchup(const Contest *contest, size_t index) {
    return contest->matchups->pdata[index];
}

// These take the bot and the settings. A name that is already in use gets a number.
Entrant *contest_add_entrant(Contest *contest, Bot *bot, const char *wanted_name);
// The same under the bot's own name, with its remarks as warnings.
void contest_add_own_bot(Contest *contest, Bot *bot);
void contest_add_map(Contest *contest, Settings *settings);
// It keeps a plain copy.
void contest_add_student(Contest *contest, const Student *student);
void contest_skip(Contest *contest, const char *path, const char *why);
// By its name, in any letter case; -1 if there is none.
int contest_find_entrant(const Contest *contest, const char *name);
// Adds a sentence, as plain text, to a list of warnings.
void contest_warn(GPtrArray *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Whether a seed, which may be NULL, is text of a fitting length.
bool contest_check_seed(const char *seed, GError **error);
// After the last map, and before the first matchup. NULL draws a seed.
void contest_set_seed(Contest *contest, const char *seed);
// Its seats are for the caller to fill.
Matchup *contest_add_matchup(Contest *contest, int map, int deal, int seat_count);
Job contest_job(const Contest *contest, size_t number);
// The share, where maps have a ceiling.
Measure contest_default_ranking(const Contest *contest);
// Gives the runner the bot of each entrant that has a game left.
bool contest_add_bots_to(const Contest *contest, Runner *runner, GError **error);

// Whether it is sandboxed, and has an entrant that is not built in.
bool contest_needs_sandbox(const Contest *contest);
// The game's setting for its map; NULL if it has none.
const Setting *contest_map_setting(const Game *game);
// Whether the key is that setting's, or that of the map's name.
bool contest_setting_is_of_map(const Game *game, const char *key);

void matchup_set_result(Matchup *matchup, Parlor__Outcome *const *outcomes);
int matchup_seat_of(const Matchup *matchup, int entrant);
