#include "bot/arena/entrants/entrants.h"

#include <string.h>

#include "bot/arena/contest/limits.h"
#include "bot/arena/entrants/look_alikes.h"
#include "bot/arena/roster/roster_match.h"
#include "common/base/error.h"
#include "common/base/text.h"

typedef struct {
    Submission *submission;
    GPtrArray *members; // the roster's rows for it
    char *name;
} Candidate;

static void candidate_clear(void *pointer) {
    Candidate *candidate = pointer;
    g_ptr_array_unref(candidate->members);
    g_free(candidate->name);
}

static bool is_built_in(const Submission *submission) {
    return submission->bot && bot_kind(submission->bot) == BOT_BUILT_IN;
}

// `absent` gets the rows that have no hand-in.
static bool match_roster(GArray *candidates, const GPtrArray *roster, GPtrArray *absent,
                         GError **error) {
    g_autofree HandInLabel *labels = g_new(HandInLabel, candidates->len + 1);
    for (guint index = 0; index < candidates->len; index++) {
        const Submission *submission = g_array_index(candidates, Candidate, index).submission;
        labels[index] =
            (HandInLabel){is_built_in(submission) ? "" : submission->name, submission->id};
    }
    g_autofree int *owned = roster_match(roster, labels, (int)candidates->len);
    for (guint row = 0; row < roster->len; row++)
        g_ptr_array_add(owned[row] < 0 ? absent
                                       : g_array_index(candidates, Candidate, owned[row]).members,
                        roster->pdata[row]);
    return roster_match_check(roster, labels, (int)candidates->len, error);
}

static char *name_to_show(const Candidate *candidate) {
    GString *name = g_string_new(candidate->members->len ? "" : candidate->submission->name);
    for (guint index = 0; index < candidate->members->len; index++)
        g_string_append_printf(name, "%s%s", index ? " & " : "",
                               ((RosterRow *)candidate->members->pdata[index])->shown_name);
    return g_string_free(name, false);
}

// An id, unlike a number, stays with its owner when more hand-ins come.
static void name_all(GArray *candidates) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint index = 0; index < candidates->len; index++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, index);
        char *key = text_name_key(candidate->name = name_to_show(candidate));
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, key));
        g_hash_table_replace(counts, key, GINT_TO_POINTER(count + 1));
    }
    for (guint index = 0; index < candidates->len; index++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, index);
        g_autofree char *key = text_name_key(candidate->name);
        const char *id = candidate->submission->id;
        if (!id && candidate->members->len > 0)
            id = ((RosterRow *)candidate->members->pdata[0])->ids[0];
        if (GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) > 1 && id &&
            !g_str_equal(id, candidate->name)) {
            g_autofree char *shared = candidate->name;
            candidate->name = g_strdup_printf("%s (%s)", shared, id);
        }
    }
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *one = first, *other = second;
    int order = strverscmp(one->name, other->name);
    return order ? order : strverscmp(one->submission->source, other->submission->source);
}

// Returns the entrant's index, or -1. One unreadable hand-in must not stop the competition.
static int admit(Contest *contest, const Candidate *candidate) {
    Submission *submission = candidate->submission;
    g_autoptr(GError) why = NULL;
    char *digest = submission->bot ? bot_digest(submission->bot, &why) : NULL;
    if (why)
        submission->reason = g_strdup(why->message);
    if (!digest)
        return -1;
    Entrant *entrant = contest_add_entrant(contest, bot_ref(submission->bot), candidate->name);
    entrant->digest = digest;
    entrant->source = text_plain(submission->source, G_MAXSIZE);
    entrant->delivery = g_strdup(submission->delivery);
    if (!g_str_equal(entrant->name, candidate->name))
        contest_warn(entrant->warnings, "This is the name given to %s.", submission->source);
    for (guint index = 0; index < submission->remarks->len; index++)
        contest_warn(entrant->warnings, "%s", (char *)submission->remarks->pdata[index]);
    for (const char *const *remark = bot_remarks(entrant->bot); *remark; remark++)
        contest_warn(entrant->warnings, "%s", *remark);
    return (int)contest->entrants->len - 1;
}

static void add_students(Contest *contest, const Candidate *candidate, int entrant) {
    const Submission *submission = candidate->submission;
    Student student = {.id = submission->id,
                       .source = submission->source,
                       .entrant = entrant,
                       .reason = submission->reason};
    for (guint index = 0; index < candidate->members->len; index++) {
        const RosterRow *row = candidate->members->pdata[index];
        student.name = row->name;
        student.roster_id = row->ids[0];
        student.id = submission->id && candidate->members->len == 1 ? submission->id : row->ids[0];
        contest_add_student(contest, &student);
    }
    if (candidate->members->len > 0)
        return;
    // Where names are ids, as in Devilry, a group's are listed with commas.
    bool is_list = g_strcmp0(submission->id, submission->name) == 0 && strchr(submission->id, ',');
    g_auto(GStrv) users = g_strsplit(is_list ? submission->id : "", ",", -1);
    for (char **user = users; *user; user++) {
        student.name = student.id = g_strstrip(*user);
        contest_add_student(contest, &student);
    }
    student.name = entrant < 0 ? candidate->name : contest_entrant(contest, entrant)->name;
    if (!is_list)
        contest_add_student(contest, &student);
}

bool entrants_find(Contest *contest, char *const *arguments, const SearchOptions *options,
                   const GPtrArray *roster, GError **error) {
    g_autoptr(GPtrArray) submissions = hand_in_search(contest, arguments, options, error);
    if (!submissions)
        return false;
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    for (guint index = 0; index < submissions->len; index++) {
        Candidate candidate = {submissions->pdata[index], g_ptr_array_new(), NULL};
        g_array_append_val(candidates, candidate);
    }
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    if (roster && !match_roster(candidates, roster, absent, error))
        return false;
    name_all(candidates);
    g_array_sort(candidates, compare_candidates);
    for (guint index = 0; index < candidates->len; index++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, index);
        int entrant = admit(contest, candidate);
        if (is_built_in(candidate->submission))
            continue;
        add_students(contest, candidate, entrant);
        if (roster && candidate->members->len == 0)
            contest_warn(contest->warnings, "No row of the roster is sure to be %s's.",
                         candidate->name);
    }
    for (guint index = 0; index < absent->len; index++) {
        const RosterRow *row = absent->pdata[index];
        contest_add_student(contest, &(Student){.name = row->name,
                                                .id = row->ids[0],
                                                .roster_id = row->ids[0],
                                                .entrant = -1,
                                                .reason = "No hand-in was found."});
    }
    look_alikes_find(contest);
    return true;
}

bool entrants_add_archive(Contest *contest, char *path, GError **error) {
    g_autoptr(GPtrArray) found =
        hand_in_search(contest, (char *[]){path, NULL}, &(SearchOptions){0}, error);
    if (!found)
        return false;
    if (found->len != 1)
        return error_usage(error, "%s holds %u hand-ins, and here it must hold one.", path,
                           found->len);
    Submission *submission = found->pdata[0];
    return admit(contest, &(Candidate){submission, NULL, submission->name}) >= 0 ||
           error_usage(error, "%s: %s", path, submission->reason);
}

bool entrants_check_any(const Contest *contest, GError **error) {
    if (contest->entrants->len > 0)
        return true;
    g_autoptr(GString) reasons = g_string_new("");
    for (guint index = 0; index < MIN(contest->students->len, MAX_LISTED_LINES); index++) {
        const Student *student = contest->students->pdata[index];
        g_string_append_printf(reasons, "\n  %s: %s", student->name, student->reason);
    }
    for (guint index = 0; index < MIN(contest->skipped->len, MAX_LISTED_LINES); index++) {
        const Skipped *skipped = contest->skipped->pdata[index];
        g_string_append_printf(reasons, "\n  %s: %s", skipped->path, skipped->why);
    }
    return error_usage(error, "No entrant was found.%s", reasons->str);
}
