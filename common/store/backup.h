// Copies a store that is in use, a little at a time. The copy is of the moment that it ends.
#pragma once

#include "common/store/store.h"

typedef struct Backup Backup;
// Makes a last change to the copy, and returns SQLite's status.
typedef int BackupFinish(sqlite3 *copy);

// The copy grows beside the store, as a service can write nowhere else. `finish` may be NULL.
Backup *backup_new(Store *store, BackupFinish *finish, GError **error);
// Before the store is closed.
void backup_free(Backup *backup);

// True while there is more to copy; false at the end, or with the error set.
bool backup_step(Backup *backup, GError **error);
// The copy, open for reading until the backup is freed. It has no name by then.
int backup_file(const Backup *backup);
