#include "bot/arena/hand_ins/submission.h"

#include <string.h>

#include "bot/arena/hand_ins/delivery.h"
#include "bot/arena/hand_ins/file_name.h"
#include "bot/arena/hand_ins/limits.h"
#include "bot/arena/hand_ins/uploads.h"
#include "common/base/error.h"
#include "common/base/text.h"

typedef struct {
    char *deadline;
    int64_t time;
    bool is_late;
    GPtrArray *uploads;
} Delivery;

typedef struct {
    const Game *game;
    const char *folder;
    int tries;
} Choice;

static void delivery_free(void *pointer) {
    Delivery *delivery = pointer;
    g_free(delivery->deadline);
    g_ptr_array_unref(delivery->uploads);
    g_free(delivery);
}

Submission *submission_new(const char *name, const char *id, const char *source) {
    Submission *submission = g_new(Submission, 1);
    *submission = (Submission){.name = file_name_clean(name),
                               .id = id ? text_plain(id, G_MAXSIZE) : NULL,
                               .source = g_strdup(source),
                               .deliveries = g_ptr_array_new_with_free_func(delivery_free),
                               .remarks = g_ptr_array_new_with_free_func(g_free)};
    return submission;
}

void submission_free(Submission *submission) {
    g_free(submission->name);
    g_free(submission->id);
    g_free(submission->source);
    g_ptr_array_unref(submission->deliveries);
    g_ptr_array_unref(submission->remarks);
    bot_free(submission->bot);
    g_free(submission->delivery);
    g_free(submission->reason);
    g_free(submission);
}

static Delivery *find_delivery(const Submission *submission, const char *deadline, bool is_late) {
    for (guint index = 0; index < submission->deliveries->len; index++) {
        Delivery *delivery = submission->deliveries->pdata[index];
        if (delivery->is_late == is_late && g_str_equal(delivery->deadline, deadline))
            return delivery;
    }
    return NULL;
}

void submission_add(Submission *submission, const LayoutPath *place, const char *path,
                    const char *problem) {
    Delivery *delivery = find_delivery(submission, place->deadline, place->is_late);
    if (!delivery) {
        delivery = g_new(Delivery, 1);
        *delivery = (Delivery){.deadline = g_strdup(place->deadline),
                               .time = *place->deadline ? layout_read_deadline(place->deadline) : 0,
                               .is_late = place->is_late,
                               .uploads = uploads_new()};
        g_ptr_array_add(submission->deliveries, delivery);
    }
    uploads_add(delivery->uploads, place, path, problem);
}

static int compare_latest_first(const void *first, const void *second) {
    const Delivery *one = *(Delivery *const *)first, *other = *(Delivery *const *)second;
    return one->time != other->time ? (one->time < other->time ? 1 : -1)
                                    : other->is_late - one->is_late;
}

static char *describe(const Delivery *delivery) {
    g_autofree char *deadline = text_plain(delivery->deadline, MAX_SHOWN_PATH_CHARACTERS);
    return g_strconcat(delivery->is_late ? "late delivery" : "delivery",
                       *deadline ? " for deadline " : "", deadline, NULL);
}

static Bot *open_files(Choice *choice, const GPtrArray *files, GPtrArray *remarks, GError **error) {
    g_autofree char *folder = g_strdup_printf("%s/%d", choice->folder, ++choice->tries);
    return delivery_open(files, choice->game, folder, remarks, error);
}

// An archive is a whole hand-in, so one that was uploaded last wins over earlier bots of its kind.
static void prefer_last_archive(Choice *choice, const GPtrArray *files, Bot **bot,
                                GPtrArray *remarks) {
    const HandedFile *last = NULL;
    for (guint index = files->len; index-- > 0;)
        if (file_name_is_code(((HandedFile *)files->pdata[index])->path))
            last = files->pdata[index];
    if (!last || !file_name_is_archive(last->path) || g_str_has_prefix(bot_file(*bot), last->path))
        return;
    g_autoptr(GPtrArray) only = file_set_new();
    file_set_add(only, last->path, last->bytes, false);
    g_autoptr(Bot) newer = open_files(choice, only, remarks, NULL);
    if (!newer || bot_kind(newer) != bot_kind(*bot))
        return;
    remarks_add(remarks, "%s is left out: the later upload %s replaces it.", bot_file(*bot),
                last->path);
    bot_free(*bot);
    *bot = g_steal_pointer(&newer);
}

// Late files may replace only some of those that came in time, and need the rest beside them. But a
// late brain must never lose to one that came in time.
static Bot *open_delivery(Choice *choice, const Delivery *delivery, const Delivery *in_time,
                          GPtrArray *remarks, GError **error) {
    g_autoptr(GPtrArray) files = uploads_load(delivery->uploads, remarks);
    g_autoptr(GError) why = NULL;
    g_autoptr(Bot) alone = open_files(choice, files, remarks, &why);
    if (alone && uploads_are_ordered(delivery->uploads))
        prefer_last_archive(choice, files, &alone, remarks);
    bool is_sound = alone || g_error_matches(why, PARLOR_ERROR, ERROR_USAGE);
    // A late file that cannot be read must not have the earlier one pass for it.
    if (is_sound && (alone || remarks->len == 0) && in_time &&
        uploads_hold_code(delivery->uploads) && uploads_fill_in(files, in_time->uploads)) {
        g_autoptr(Bot) merged = open_files(choice, files, remarks, NULL);
        if (merged && (!alone || g_str_equal(bot_file(merged), bot_file(alone))))
            return g_steal_pointer(&merged);
    }
    if (!alone)
        g_propagate_error(error, g_steal_pointer(&why));
    return g_steal_pointer(&alone);
}

static char *join_sentences(const char *first, GPtrArray *others) {
    GString *text = g_string_new(first);
    for (guint index = 0; index < others->len; index++)
        g_string_append_printf(text, " %s", (char *)others->pdata[index]);
    return g_string_free(text, false);
}

static bool try_delivery(Submission *submission, Choice *choice, const Delivery *delivery,
                         GError **error) {
    const Delivery *in_time =
        delivery->is_late ? find_delivery(submission, delivery->deadline, false) : NULL;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) why = NULL;
    g_autofree char *described = describe(delivery);
    bool needs_naming = delivery->is_late || *delivery->deadline;
    if ((submission->bot = open_delivery(choice, delivery, in_time, remarks, &why))) {
        submission->delivery = needs_naming ? g_strdup(described) : NULL;
        if (delivery->is_late)
            remarks_add(submission->remarks, "The %s plays.", described);
        g_ptr_array_extend_and_steal(submission->remarks, g_steal_pointer(&remarks));
        return true;
    }
    if (!g_error_matches(why, PARLOR_ERROR, ERROR_USAGE))
        return error_failure(error, "%s", why->message);
    g_autofree char *reason = join_sentences(why->message, remarks);
    if (submission->deliveries->len > 1)
        remarks_add(submission->remarks, "The %s is not used. %s", described, reason);
    else
        remarks_add(submission->remarks, "%s", reason);
    return true;
}

// A test or a menu that reads its input passes for a program, and may be all that was handed in
// anew.
static void look_for_earlier_brain(Submission *submission, Choice *choice, guint from) {
    for (guint index = from; index < MIN(submission->deliveries->len, MAX_DELIVERIES); index++) {
        const Delivery *delivery = submission->deliveries->pdata[index];
        g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(Bot) bot = open_delivery(choice, delivery, NULL, unused, NULL);
        g_autofree char *described = describe(delivery);
        if (bot && bot_kind(bot) == BOT_COURSE_BRAIN) {
            remarks_add(submission->remarks,
                        "%s plays, and is no course brain. The earlier %s has one, %s.",
                        bot_file(submission->bot), described, bot_file(bot));
            return;
        }
    }
}

bool submission_choose(Submission *submission, const Game *game, bool admits_late,
                       const char *folder, GError **error) {
    GPtrArray *deliveries = submission->deliveries;
    g_ptr_array_sort(deliveries, compare_latest_first);
    const Delivery *last = deliveries->len ? deliveries->pdata[deliveries->len - 1] : NULL;
    if (last && last->time < 0 &&
        !g_str_equal(last->deadline, ((Delivery *)deliveries->pdata[0])->deadline)) {
        submission->reason = g_strdup_printf(
            "It is not known which delivery is the latest, as '%s' is no date. Rename that folder "
            "like deadline-2020-11-03-2359.",
            last->deadline);
        return true;
    }
    Choice choice = {game, folder, 0};
    guint index = 0;
    for (; index < MIN(deliveries->len, MAX_DELIVERIES) && !submission->bot; index++) {
        const Delivery *delivery = deliveries->pdata[index];
        g_autofree char *described = describe(delivery);
        if (delivery->is_late && !admits_late && uploads_hold_code(delivery->uploads))
            remarks_add(submission->remarks, "The %s is not used: --late admits it.", described);
        else if (delivery->is_late && !admits_late)
            remarks_add(submission->remarks, "The %s is not used, and holds no source code.",
                        described);
        else if (!try_delivery(submission, &choice, delivery, error))
            return false;
    }
    if (submission->bot && bot_kind(submission->bot) != BOT_COURSE_BRAIN)
        look_for_earlier_brain(submission, &choice, index);
    if (!submission->bot)
        submission->reason = g_strchug(
            join_sentences(deliveries->len ? "" : "No bot was handed in, and no other file.",
                           submission->remarks));
    return true;
}
