#include "bot/arena/league/api/backup_route.h"

#include "bot/arena/league/api/reply.h"
#include "common/base/clock.h"
#include "common/store/backup.h"

enum {
    DOWNLOAD_MS = 30 * 60 * 1000 // for making the copy and sending it
};

struct BackupDownload {
    Request *request;
    Backup *backup;
    struct event *stepping;
};

void backup_route_end(Api *api) {
    g_autofree BackupDownload *download = g_steal_pointer(&api->backup);
    if (!download)
        return;
    event_free(download->stepping);
    backup_free(download->backup);
}

static void refuse(Request *request, GError *cause) {
    GError *error = NULL;
    refusal_set(&error, REFUSAL_DISK_FULL, "No backup was made. %s", cause->message);
    g_error_free(cause);
    reply_refuse(request, error);
}

// The loop has a pass between steps, so students are served meanwhile.
static void on_step(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *context) {
    Api *api = context;
    const BackupDownload *download = api->backup;
    GError *error = NULL;
    if (download->request && backup_step(download->backup, &error)) {
        clock_arm(download->stepping, 1);
        return;
    }
    g_autoptr(GMappedFile) file =
        download->request && !error
            ? g_mapped_file_new_from_fd(backup_file(download->backup), false, &error)
            : NULL;
    if (file) {
        g_autoptr(GBytes) body = g_mapped_file_get_bytes(file);
        request_answer(download->request, STATUS_OK, "application/vnd.sqlite3", body);
    } else if (error) {
        refuse(download->request, error);
    }
    backup_route_end(api);
}

void backup_route_download(const Call *call) {
    Api *api = api_of(call);
    GError *error = NULL;
    if (api->backup) {
        refusal_set(&error, REFUSAL_BUSY, "A backup is being made. Ask again in a moment.");
        reply_refuse(call->request, error);
        return;
    }
    Backup *backup = backup_new(api->base->store, NULL, &error);
    if (!backup) {
        refuse(call->request, error);
        return;
    }
    api->backup = g_new(BackupDownload, 1);
    *api->backup =
        (BackupDownload){.backup = backup, .stepping = evtimer_new(api->base->loop, on_step, api)};
    reply_later(call->request, &api->backup->request);
    request_allow_ms(call->request, DOWNLOAD_MS);
    clock_arm(api->backup->stepping, 0);
}
