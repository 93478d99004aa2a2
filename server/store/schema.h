// The tables of the server's store.
#pragma once

#include "common/store/store.h"

extern const StoreSchema server_schema;
