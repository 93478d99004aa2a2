// Tells a power cut from a killed process. A store in use is marked with the id of the machine's
// boot, and a clean stop clears the mark.
#pragma once

#include "common/store/store.h"

// Whether the store may lack moves that players were told of: its server went down with the
// machine, or it is a backup. False, too, with the error set.
bool boot_mark_is_foreign(Store *store, GError **error);
bool boot_mark_set(Store *store, GError **error);
bool boot_mark_clear(Store *store, GError **error);

// A BackupFinish: gives the copy a mark that no boot has.
int boot_mark_copy(sqlite3 *copy);
