// One plain command's connection, with its loop, its password prompts and its way to end.
#pragma once

#include "client/core/options.h"
#include "client/core/server_message.h"

typedef enum {
    COMMAND_PLAYER,  // must be the user
    COMMAND_VISITOR, // only looks, so any name will do if the user's cannot be had
} CommandRole;

// All are optional.
typedef struct {
    void (*message)(void *context, const ServerMessage *message);
    void (*connection)(void *context, bool up); // it has been lost, or is back
    void (*interrupted)(void *context, int signal_number);
} PlainCommandHandlers;

typedef struct PlainCommand PlainCommand;

// Takes the destination, which may be NULL with the error set, and returns once logged in.
PlainCommand *plain_command_open(Destination *destination, CommandRole role, GError **error);
// If a signal ended the command, it ends the program too.
void plain_command_free(PlainCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlainCommand, plain_command_free)

struct event_base *plain_command_loop(const PlainCommand *command);
Link *plain_command_link(const PlainCommand *command);
const Destination *plain_command_destination(const PlainCommand *command);

// Waits for the answer to a request, which must be of the given kind. The caller frees it.
ServerMessage *plain_command_answer(PlainCommand *command, uint32_t request,
                                    Parlor__ServerMessage__BodyCase kind, GError **error);

// The observer gets every message first, also between runs and once a run has ended. NULL stops it.
void plain_command_observe(PlainCommand *command, void (*observer)(void *, const ServerMessage *),
                           void *context);
// Runs the loop until plain_command_end.
bool plain_command_run(PlainCommand *command, const PlainCommandHandlers *handlers, void *context,
                       GError **error);
// Takes the error, which is NULL for success. Only the first call counts.
void plain_command_end(PlainCommand *command, GError *error);
