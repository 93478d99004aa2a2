// A coordinator's entrants, in the order that Redis lists them: jobs name them by their places.
#pragma once

#include "bot/runtime/bot.h"

typedef struct EntrantList EntrantList;

EntrantList *entrant_list_new(void);
void entrant_list_free(EntrantList *list);

bool entrant_list_add(EntrantList *list, const Bot *bot, GError **error);
// It keeps its place until the list is compacted.
void entrant_list_drop(EntrantList *list, const Bot *bot);
// Whether the dropped entrants take more room than they should.
bool entrant_list_needs_compacting(const EntrantList *list);
// Removes the dropped entrants but those in the set `in_use`, which changes the others' places.
void entrant_list_compact(EntrantList *list, GHashTable *in_use);

uint32_t entrant_list_length(const EntrantList *list);
uint32_t entrant_list_place(const EntrantList *list, const Bot *bot);
// A packed QueueEntrant, which belongs to the list.
GBytes *entrant_list_message(const EntrantList *list, uint32_t place);
