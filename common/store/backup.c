#include "common/store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/error.h"

enum {
    PAGES_PER_STEP = 256
};

struct Backup {
    char *path;
    int file;
    sqlite3 *copy;
    sqlite3_backup *copying;
    BackupFinish *finish;
};

static bool report(const Backup *backup, const char *cause, GError **error) {
    return error_failure(error, "Cannot write the copy %s: %s.", backup->path, cause);
}

static bool open_copy(Backup *backup, Store *store, GError **error) {
    unlink(backup->path); // a killed server's
    backup->file = open(backup->path, O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (backup->file < 0)
        return report(backup, g_strerror(errno), error);
    // Whoever asked for the copy syncs it, off the server's loop.
    if (sqlite3_open_v2(backup->path, &backup->copy, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
        sqlite3_exec(backup->copy, "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF", NULL,
                     NULL, NULL) == SQLITE_OK)
        backup->copying = sqlite3_backup_init(backup->copy, "main", store_database(store), "main");
    return backup->copying || report(backup, sqlite3_errmsg(backup->copy), error);
}

Backup *backup_new(Store *store, BackupFinish *finish, GError **error) {
    Backup *backup = g_new0(Backup, 1);
    backup->finish = finish;
    backup->path = g_strconcat(sqlite3_db_filename(store_database(store), "main"), "-copy", NULL);
    if (open_copy(backup, store, error))
        return backup;
    backup_free(backup);
    return NULL;
}

void backup_free(Backup *backup) {
    sqlite3_backup_finish(backup->copying);
    sqlite3_close(backup->copy);
    if (backup->file >= 0)
        close(backup->file);
    unlink(backup->path);
    g_free(backup->path);
    g_free(backup);
}

bool backup_step(Backup *backup, GError **error) {
    int status = sqlite3_backup_step(backup->copying, PAGES_PER_STEP);
    if (status == SQLITE_OK)
        return true;
    if (status == SQLITE_DONE)
        status = sqlite3_backup_finish(g_steal_pointer(&backup->copying));
    // Leaving the log's mode makes the copy one file.
    if (status == SQLITE_OK)
        status = sqlite3_exec(backup->copy, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
    if (status == SQLITE_OK && backup->finish)
        status = backup->finish(backup->copy);
    return status != SQLITE_OK && report(backup, sqlite3_errstr(status), error);
}

int backup_file(const Backup *backup) {
    return backup->file;
}
