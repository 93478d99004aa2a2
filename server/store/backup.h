// Copies a store that is in use, a little at a time. The copy is of the moment that it ends.
#pragma once

#include "common/store/store.h"

typedef struct Backup Backup;

// The copy grows beside the store, as a service can write nowhere else.
Backup *backup_new(Store *store, GError **error);
// Before the store is closed.
void backup_free(Backup *backup);

// True while there is more to copy; false at the end, or with the error set.
bool backup_step(Backup *backup, GError **error);
// The copy, open for reading until the backup is freed. It has no name by then.
int backup_file(const Backup *backup);
