#include "server/net/address_quota.h"

struct AddressQuotas {
    const ServerContext *context;
    GHashTable *by_address;
};

AddressQuotas *address_quotas_new(const ServerContext *context) {
    AddressQuotas *quotas = g_new(AddressQuotas, 1);
    *quotas =
        (AddressQuotas){context, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    return quotas;
}

void address_quotas_free(AddressQuotas *quotas) {
    g_hash_table_unref(quotas->by_address);
    g_free(quotas);
}

AddressQuota *address_quotas_get(AddressQuotas *quotas, const char *address) {
    AddressQuota *quota = g_hash_table_lookup(quotas->by_address, address);
    if (!quota) {
        quota = g_new0(AddressQuota, 1);
        g_strlcpy(quota->address, address, sizeof quota->address);
        g_hash_table_insert(quotas->by_address, quota->address, quota);
    }
    return quota;
}

TokenRate address_quota_guess_rate(const ServerLimits *limits) {
    return (TokenRate){limits->guesses_per_minute / 60.0, GUESS_BURST_SECONDS};
}

static gboolean is_idle(void *address G_GNUC_UNUSED, void *value, void *quotas) {
    AddressQuota *quota = value;
    const ServerContext *context = ((AddressQuotas *)quotas)->context;
    return quota->connections == 0 && quota->matches == 0 &&
           token_bucket_is_full(&quota->guesses, address_quota_guess_rate(&context->options.limits),
                                context->now_ms);
}

void address_quotas_forget_idle(AddressQuotas *quotas) {
    g_hash_table_foreach_remove(quotas->by_address, is_idle, quotas);
}
