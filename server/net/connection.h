// One client's connection: sending it messages, and closing it. Its pool owns it.
#pragma once

#include "common/net/turn_away.h"
#include "parlor.pb-c.h"
#include "server/net/address_quota.h"

typedef Parlor__Error__Code RefusalCode;
#define REFUSAL(name) PARLOR__ERROR__CODE__##name

typedef struct Connection Connection;

// What the layers above keep for it; NULL at first.
void *connection_owner(const Connection *connection);
void connection_set_owner(Connection *connection, void *owner);
AddressQuota *connection_quota(const Connection *connection);
// As stream_certificate.
const uint8_t *connection_certificate(const Connection *connection);
bool connection_is_open(const Connection *connection);

// The steps of logging in, on which the limits of time and size depend. The name is for the log,
// and must last as long as the owner.
void connection_mark_greeted(Connection *connection);
void connection_mark_logged_in(Connection *connection, const char *name);

// The number that answers and refusals carry; 0 between requests.
void connection_set_request(Connection *connection, uint32_t request);

// These queue a member of ServerMessage: unasked, or as the answer to the request in hand.
void connection_send(Connection *connection, const ProtobufCMessage *body);
void connection_answer(Connection *connection, const ProtobufCMessage *body);
// A State whose view is encoded already.
void connection_send_state(Connection *connection, const Parlor__State *state,
                           ProtobufCBinaryData view);
void connection_send_frames(Connection *connection, const GString *frames);
// What is queued, and what follows it, waits until every account and result so far is on disk.
void connection_hold_output(Connection *connection);
// Answers with an Error; `match` may be NULL. Returns false, for `return connection_refuse(...)`.
bool connection_refuse(Connection *connection, RefusalCode code, const char *match,
                       const char *format, ...) G_GNUC_PRINTF(4, 5);

// The one way to close a connection; safe to call twice. Its owner learns of it later in the pass.
void connection_close(Connection *connection, RefusalCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
// The same for one whose peer will read no more.
void connection_lose(Connection *connection, const char *cause);

// These wait for no commit.
void connection_tell_paused(Connection *connection);
void connection_tell_stopping(Connection *connection);
// Refuses a socket that gets no connection, and closes it. REFUSAL(PAUSED) needs no text.
void connection_turn_away(TurnAway *turn_away, int socket, RefusalCode code, const char *text);
// The frame for another machine that does not use TLS. The caller frees it.
GString *connection_plain_refusal(void);
