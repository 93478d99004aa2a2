// What is counted against each network address.
#pragma once

#include <netinet/in.h>

#include "common/net/token_bucket.h"
#include "server/core/server_context.h"

typedef struct {
    char address[INET6_ADDRSTRLEN];
    int connections;
    int matches;
    TokenBucket guesses;
} AddressQuota;

typedef struct AddressQuotas AddressQuotas;

AddressQuotas *address_quotas_new(const ServerContext *context);
void address_quotas_free(AddressQuotas *quotas);

// The table owns it, and keeps it while anything is counted.
AddressQuota *address_quotas_get(AddressQuotas *quotas, const char *address);
void address_quotas_forget_idle(AddressQuotas *quotas);

// How fast one address may try wrong codes and passwords.
TokenRate address_quota_guess_rate(const ServerLimits *limits);
