// A local runner's bots, which it prepares a few at a time, in the order that they come.
#pragma once

#include "bot/runtime/preparation.h"

typedef struct Preparer Preparer;

// Plain data; what it points to outlives the preparer.
typedef struct {
    struct event_base *loop;
    Sandbox *sandbox;     // may be NULL
    ThinkingSlots *slots; // a preparation takes one, as a compiler needs a processor like any bot
    int at_once;
    // From the loop. `error` is NULL if the bot is ready.
    void (*done)(void *context, const Bot *bot, const GError *error);
    void *context;
} PreparerOptions;

Preparer *preparer_new(const PreparerOptions *options);
void preparer_free(Preparer *preparer);

// It holds on to the bot until that is dropped.
void preparer_add(Preparer *preparer, Bot *bot);
void preparer_drop(Preparer *preparer, const Bot *bot);

bool preparer_is_ready(const Preparer *preparer, const Bot *bot);
bool preparer_is_busy(const Preparer *preparer);
