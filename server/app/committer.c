#include "server/app/committer.h"

#include "server/match/lifecycle.h"
#include "server/match/match_clock.h"
#include "server/persistence/match_saver.h"
#include "server/store/boot_mark.h"
#include "server/store/syncer.h"
#include "server/tournament/tournament_saver.h"
#include "server/tournament/tournament_tables.h"

struct Committer {
    ServerContext *context;
    Store *store;
    MatchIndex *matches;
    TournamentIndex *tournaments;
    Players *players;
    Journal *journal;
    ConnectionPool *connections;
    int64_t paused_at_ms; // not 0 while the store cannot be written
    struct event *retry;
    bool has_boot_mark;

    Syncer *syncer;
    bool has_unsynced, sync_has_failed;
    uint64_t last_committed, last_syncing; // of the numbers in the context's `last_made`
    int64_t sync_began_ms;
    int64_t sync_due_ms; // 0 while nothing waits for a sync
    struct event *sync_timer;
};

// The pass that it ends does the work.
static void on_timer(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                     void *data G_GNUC_UNUSED) {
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

static void on_synced(void *data, const GError *error) {
    Committer *committer = data;
    server_context_refresh(committer->context);
    if (error) {
        committer->sync_has_failed = true;
        pause_play(committer, error->message);
        return;
    }
    committer->context->last_on_disk = committer->last_syncing;
    lifecycle_tell_results(committer->matches);
}

Committer *committer_new(TournamentIndex *tournaments, Players *players, Journal *journal,
                         ConnectionPool *connections) {
    Committer *committer = g_new(Committer, 1);
    MatchIndex *matches = tournaments->matches;
    ServerContext *context = match_index_context(matches);
    *committer = (Committer){
        .context = context,
        .store = match_index_store(matches),
        .matches = matches,
        .tournaments = tournaments,
        .players = players,
        .journal = journal,
        .connections = connections,
        .retry = evtimer_new(context->loop, on_timer, NULL),
        .sync_timer = evtimer_new(context->loop, on_timer, NULL),
    };
    committer->syncer = syncer_new(context->loop, committer->store, on_synced, committer);
    return committer;
}

void committer_free(Committer *committer) {
    syncer_free(committer->syncer);
    event_free(committer->sync_timer);
    event_free(committer->retry);
    g_free(committer);
}

// Accounts come after the matches, so that those played as a guest in this pass go to them too.
static bool write_all(Committer *committer, GError **error) {
    bool written = store_begin(committer->store, error) &&
                   (committer->has_boot_mark || boot_mark_set(committer->store, error)) &&
                   match_saver_write_ended(committer->matches, error) &&
                   tournament_saver_write(committer->tournaments, error) &&
                   players_write_unsaved(committer->players, error) &&
                   match_saver_write_journal(committer->matches, committer->journal, error);
    if (!store_end(committer->store, written, error))
        return false;
    journal_note_commit(committer->journal);
    committer->has_boot_mark = true;
    committer->has_unsynced = store_keeps_matches(committer->store);
    committer->context->counters.commits++;
    return true;
}

static void resume_play(Committer *committer) {
    int64_t pause_ms = committer->context->now_ms - committer->paused_at_ms;
    committer->paused_at_ms = 0;
    server_log_line(committer->context->log, "play goes on: the store can be written again");
    for (GList *each = match_index_unfinished(committer->matches)->head; each; each = each->next)
        match_clock_give_back(each->data, pause_ms);
    connection_pool_resume(committer->connections);
}

static bool has_changes(const Committer *committer) {
    return !committer->has_boot_mark || players_have_unsaved(committer->players) ||
           match_saver_has_work(committer->matches) || committer->tournaments->has_unsaved;
}

static bool commit(Committer *committer) {
    server_context_refresh(committer->context);
    tournament_tables_take_results(committer->tournaments);
    g_autoptr(GError) error = NULL;
    if ((committer->sync_has_failed && !store_checkpoint(committer->store, &error)) ||
        (has_changes(committer) && !write_all(committer, &error))) {
        pause_play(committer, error->message);
        return false;
    }
    committer->has_unsynced |= committer->sync_has_failed;
    committer->sync_has_failed = false;
    committer->last_committed = committer->context->last_made;
    match_saver_mark_saved(committer->matches);
    tournament_saver_mark_saved(committer->tournaments);
    players_mark_saved(committer->players);
    if (committer->paused_at_ms)
        resume_play(committer);
    if (!store_keeps_matches(committer->store)) {
        committer->last_syncing = committer->last_committed;
        on_synced(committer, NULL);
    }
    return true;
}

static void start_sync(Committer *committer) {
    committer->last_syncing = committer->last_committed;
    committer->has_unsynced = false;
    committer->sync_began_ms = committer->context->now_ms;
    committer->sync_due_ms = 0;
    evtimer_del(committer->sync_timer);
    syncer_start(committer->syncer);
}

// Sets the timer if it is not yet time. One sync serves all that came while the last one ran.
static bool is_time_to_sync(Committer *committer) {
    if (!store_keeps_matches(committer->store) ||
        !(committer->has_unsynced || has_changes(committer)))
        return false;
    int64_t now = clock_now_ms();
    bool is_awaited = committer->context->last_made > committer->last_syncing;
    int64_t due = is_awaited ? committer->sync_began_ms + SYNC_GAP_MS : now + SYNC_MOVES_MS;
    if (!committer->sync_due_ms || due < committer->sync_due_ms) {
        committer->sync_due_ms = due;
        evtimer_del(committer->sync_timer);
    }
    if (committer->sync_due_ms <= now)
        return !syncer_is_busy(committer->syncer);
    if (!evtimer_pending(committer->sync_timer, NULL))
        clock_arm(committer->sync_timer, committer->sync_due_ms - now);
    return false;
}

bool committer_end_pass(Committer *committer) {
    if (committer->paused_at_ms && evtimer_pending(committer->retry, NULL))
        return false;
    bool is_needed = committer->paused_at_ms ||
                     connection_pool_has_output(committer->connections) ||
                     !store_keeps_matches(committer->store);
    if (is_needed && !commit(committer))
        return false;
    if (!is_time_to_sync(committer))
        return is_needed;
    if (!is_needed && !commit(committer))
        return false;
    start_sync(committer);
    return true;
}

bool committer_flush(Committer *committer) {
    syncer_wait(committer->syncer);
    if (!commit(committer))
        return false;
    start_sync(committer);
    syncer_wait(committer->syncer);
    return !committer->paused_at_ms;
}

bool committer_is_paused(const Committer *committer) {
    return committer->paused_at_ms != 0;
}
