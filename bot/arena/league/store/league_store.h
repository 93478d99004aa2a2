// The league's one file, and the facts in it that are about the whole league.
#pragma once

#include "bot/arena/league/core/league_json.h"
#include "common/store/store.h"

#define LEAGUE_STORE_FILE "league.db"

// Makes the folder and the file if need be. Only one league can have them open.
Store *league_store_open(const char *folder, GError **error);

// Sets a new reference, or NULL if there is no such fact.
bool league_store_read_fact(Store *store, const char *key, json_t **value, GError **error);
bool league_store_write_fact(Store *store, const char *key, const json_t *value, GError **error);

// A column's value, which the caller frees. Where it is NULL, so is the text, and the JSON is null.
char *league_store_text(Query *row, int column);
json_t *league_store_json(Query *row, int column);
GBytes *league_store_bytes(Query *row, int column);
// Whether the loop over a query's rows ended without an error, which it then passes on.
bool league_store_rows_ended(GError *failure, GError **error);
