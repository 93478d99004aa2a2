#include "server/app/committer.h"

#include "server/match/match_clock.h"
#include "server/persistence/match_saver.h"

struct Committer {
    ServerContext *context;
    Store *store;
    MatchIndex *matches;
    Players *players;
    Journal *journal;
    ConnectionPool *connections;
    int64_t paused_at_ms; // not 0 while the store cannot be written
    struct event *retry;
};

// The pass that it ends tries the commit again.
static void on_retry(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *data G_GNUC_UNUSED) {
}

Committer *committer_new(MatchIndex *matches, Players *players, Journal *journal,
                         ConnectionPool *connections) {
    Committer *committer = g_new(Committer, 1);
    ServerContext *context = match_index_context(matches);
    *committer = (Committer){
        .context = context,
        .store = match_index_store(matches),
        .matches = matches,
        .players = players,
        .journal = journal,
        .connections = connections,
        .retry = evtimer_new(context->loop, on_retry, NULL),
    };
    return committer;
}

void committer_free(Committer *committer) {
    event_free(committer->retry);
    g_free(committer);
}

// Accounts come after the matches, so that those played as a guest in this pass go to them too.
static bool write_all(Committer *committer, GError **error) {
    bool written = store_begin(committer->store, error) &&
                   match_saver_write_ended(committer->matches, error) &&
                   players_write_unsaved(committer->players, error) &&
                   match_saver_write_journal(committer->matches, committer->journal, error);
    if (!store_end(committer->store, written, error))
        return false;
    journal_note_commit(committer->journal);
    committer->context->counters.commits++;
    return true;
}

static void pause_play(Committer *committer, const char *cause) {
    committer->context->counters.failed_commits++;
    clock_arm(committer->retry, STORE_RETRY_MS);
    if (committer->paused_at_ms)
        return;
    committer->paused_at_ms = clock_now_ms();
    server_log_line(committer->context->log, "play is paused: %s", cause);
    connection_pool_pause(committer->connections);
}

static void resume_play(Committer *committer) {
    int64_t pause_ms = committer->context->now_ms - committer->paused_at_ms;
    committer->paused_at_ms = 0;
    server_log_line(committer->context->log, "play goes on: the store can be written again");
    for (GList *each = match_index_unfinished(committer->matches)->head; each; each = each->next)
        match_clock_give_back(each->data, pause_ms);
    connection_pool_resume(committer->connections);
}

bool committer_commit_now(Committer *committer) {
    server_context_refresh(committer->context);
    bool has_work =
        players_have_unsaved(committer->players) || match_saver_has_work(committer->matches);
    g_autoptr(GError) error = NULL;
    if (has_work && !write_all(committer, &error)) {
        pause_play(committer, error->message);
        return false;
    }
    match_saver_mark_saved(committer->matches);
    players_mark_saved(committer->players);
    if (committer->paused_at_ms)
        resume_play(committer);
    return true;
}

bool committer_commit(Committer *committer) {
    bool is_too_soon = committer->paused_at_ms && evtimer_pending(committer->retry, NULL);
    return !is_too_soon && committer_commit_now(committer);
}

bool committer_is_paused(const Committer *committer) {
    return committer->paused_at_ms != 0;
}
