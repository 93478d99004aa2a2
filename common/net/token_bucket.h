// A limit on a rate: tokens may be spent in a burst, and come back steadily.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double per_second;
    double burst_seconds; // a full bucket holds so many seconds' worth, and at least one token
} TokenRate;

// All zeros is a full bucket. The rate is passed in, so that each of many buckets stays small.
typedef struct {
    double spent;
    int64_t at_ms;
} TokenBucket;

// Negative once it is overdrawn.
double token_bucket_left(TokenBucket *bucket, TokenRate rate, int64_t now_ms);
bool token_bucket_is_full(TokenBucket *bucket, TokenRate rate, int64_t now_ms);
// Takes the tokens if there are so many, and otherwise none.
bool token_bucket_take(TokenBucket *bucket, TokenRate rate, double tokens, int64_t now_ms);
// For a cost that is known only after the check. It may overdraw the bucket.
void token_bucket_charge(TokenBucket *bucket, double tokens);
