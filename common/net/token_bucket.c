#include "common/net/token_bucket.h"

#include <glib.h>

static void refill(TokenBucket *bucket, TokenRate rate, int64_t now_ms) {
    double regained = (double)(now_ms - bucket->at_ms) * rate.per_second / 1000;
    bucket->spent = MAX(bucket->spent - regained, 0);
    bucket->at_ms = now_ms;
}

double token_bucket_left(TokenBucket *bucket, TokenRate rate, int64_t now_ms) {
    refill(bucket, rate, now_ms);
    return MAX(rate.per_second * rate.burst_seconds, 1) - bucket->spent;
}

bool token_bucket_is_full(TokenBucket *bucket, TokenRate rate, int64_t now_ms) {
    refill(bucket, rate, now_ms);
    return bucket->spent == 0;
}

bool token_bucket_take(TokenBucket *bucket, TokenRate rate, double tokens, int64_t now_ms) {
    if (token_bucket_left(bucket, rate, now_ms) < tokens)
        return false;
    token_bucket_charge(bucket, tokens);
    return true;
}

void token_bucket_charge(TokenBucket *bucket, double tokens) {
    bucket->spent += tokens;
}
