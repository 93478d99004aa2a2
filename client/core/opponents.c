#include "client/core/opponents.h"

#include <sys/wait.h>

#include "client/core/stderr_tail.h"
#include "common/base/limits.h"
#include "common/base/text.h"

struct Opponents {
    struct event_base *loop;
    bool show_logs;
    OpponentFailed *failed;
    void *context;
    GPtrArray *running;
    int last_status;
};

typedef struct {
    Opponents *owner;
    char *name;
    char *match;
    char *secret;
    Child *child;
    StderrTail *words; // NULL if its log is shown
} Opponent;

static void opponent_free(void *pointer) {
    Opponent *opponent = pointer;
    stderr_tail_free(opponent->words);
    g_clear_pointer(&opponent->child, child_free);
    g_free(opponent->name);
    g_free(opponent->match);
    g_free(opponent->secret);
    g_free(opponent);
}

Opponents *opponents_new(struct event_base *loop, bool show_logs, OpponentFailed *failed,
                         void *context) {
    Opponents *opponents = g_new(Opponents, 1);
    *opponents = (Opponents){.loop = loop,
                             .show_logs = show_logs,
                             .failed = failed,
                             .context = context,
                             .running = g_ptr_array_new_with_free_func(opponent_free)};
    return opponents;
}

void opponents_free(Opponents *opponents) {
    if (!opponents)
        return;
    g_ptr_array_unref(opponents->running);
    g_free(opponents);
}

static char *explain_failure(const Opponent *opponent, int wait_status) {
    g_autofree char *cause = opponent->words ? stderr_tail_line(opponent->words) : NULL;
    if (cause)
        return g_strdup_printf("The bot '%s' could not play: %s", opponent->name, cause);
    g_autofree char *ending = child_describe_status(wait_status);
    return g_strdup_printf("The bot '%s' could not play: it %s.", opponent->name, ending);
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    Opponent *opponent = context;
    Opponents *opponents = opponent->owner;
    g_autofree char *why = wait_status ? explain_failure(opponent, wait_status) : NULL;
    g_autofree char *match = g_strdup(opponent->match);
    g_ptr_array_remove_fast(opponents->running, opponent);
    opponents->last_status = wait_status;
    if (why)
        opponents->failed(opponents->context, match, why);
}

char *opponents_argument(const char *bot) {
    return g_strconcat(bot[0] == '-' ? "./" : "", bot, NULL);
}

bool opponents_start(Opponents *opponents, const Link *link, const char *bot, const char *match,
                     const char *secret, GError **error) {
    g_autofree char *program = child_find_program("parlor-bot", error);
    if (!program)
        return false;
    g_auto(GStrv) environment = link_child_environment(link);
    if (secret)
        environment = g_environ_setenv(environment, "PARLOR_GUEST_SECRET", secret, true);
    g_autofree char *argument = opponents_argument(bot);
    Opponent *opponent = g_new(Opponent, 1);
    *opponent = (Opponent){.owner = opponents,
                           .name = text_plain(bot, MAX_DETAIL_CHARACTERS),
                           .match = g_strdup(match),
                           .secret = g_strdup(secret)};
    ChildOptions options = {
        .arguments = (const char *[]){program, argument, "--server", link_address(link), "--join",
                                      match, "--quiet", NULL},
        .environment = (const char *const *)environment,
        .pipe_errors = !opponents->show_logs,
        .exited = on_exited,
        .context = opponent,
    };
    opponent->child = child_start(opponents->loop, &options, error);
    if (!opponent->child) {
        opponent_free(opponent);
        return false;
    }
    if (options.pipe_errors)
        opponent->words = stderr_tail_new(opponents->loop, opponent->child);
    g_ptr_array_add(opponents->running, opponent);
    return true;
}

void opponents_dismiss(Opponents *opponents, const char *match) {
    for (guint index = opponents->running->len; index-- > 0;) {
        const Opponent *opponent = opponents->running->pdata[index];
        if (!match || g_str_equal(opponent->match, match))
            g_ptr_array_remove_index_fast(opponents->running, index);
    }
}

bool opponents_has(const Opponents *opponents, const char *secret) {
    for (guint index = 0; index < opponents->running->len; index++)
        if (g_strcmp0(((Opponent *)opponents->running->pdata[index])->secret, secret) == 0)
            return true;
    return false;
}

int opponents_count(const Opponents *opponents) {
    return (int)opponents->running->len;
}

ErrorCode opponents_failure_code(const Opponents *opponents) {
    int status = opponents->last_status;
    return WIFEXITED(status) && WEXITSTATUS(status) == ERROR_USAGE ? ERROR_USAGE : ERROR_FAILURE;
}
