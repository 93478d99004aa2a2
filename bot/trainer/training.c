#include "bot/trainer/training.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "common/base/error.h"

enum {
    EXAMPLES_PER_ROUND = 65536,
    BATCH = 2048,
    WARM_UP_ROUNDS = 8,
    HUGE_PAGE_BYTES = 2 * 1024 * 1024,
};

static const float TOP_RATE = 0.002F;
// Long traces spread the results quickly at first; shorter ones settle more exactly.
static const float FIRST_LAMBDA = 0.93F;
static const float LAST_LAMBDA = 0.8F;

Training *training_new(int rounds) {
    Training *training = g_aligned_alloc(1, sizeof(Training), HUGE_PAGE_BYTES);
    madvise(training, sizeof(Training), MADV_HUGEPAGE);
    memset(training, 0, sizeof(Training));
    training->rounds = rounds;
    training->dice = random_from_number(1);
    learner_start(&training->learner, &training->dice);
    return training;
}

void training_free(Training *training) {
    g_aligned_free(training);
}

// 1 for the first half of the rounds, then falling evenly to 0.
static float heat(int rounds_done, int rounds) {
    return fminf(1, 2 * (float)(rounds - rounds_done) / (float)rounds);
}

double training_round(Training *training) {
    float now = heat(training->rounds_done++, training->rounds);
    float rate = TOP_RATE * fminf(now, (float)training->rounds_done / WARM_UP_ROUNDS);
    float lambda = LAST_LAMBDA + now * (FIRST_LAMBDA - LAST_LAMBDA);

    g_autofree Example *examples = g_new(Example, EXAMPLES_PER_ROUND);
    self_play(&training->learner.network, lambda, &training->dice, examples, EXAMPLES_PER_ROUND);
    double squared_errors = 0;
    for (int first = 0; first < EXAMPLES_PER_ROUND; first += BATCH)
        squared_errors += BATCH * learner_step(&training->learner, examples + first, BATCH, rate);
    return sqrt(squared_errors / EXAMPLES_PER_ROUND);
}

bool training_save(const Training *training, const char *path, GError **error) {
    return g_file_set_contents(path, (const char *)training, sizeof *training, error);
}

bool training_resume(Training *training, const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    if (size != sizeof *training)
        return error_failure(error, "%s is not a checkpoint of this trainer.", path);
    int rounds = training->rounds;
    memcpy(training, bytes, size);
    // The first halves of all runs are alike, so until then the length can still change.
    if (training->rounds != rounds && 2 * training->rounds_done > MIN(training->rounds, rounds))
        return error_failure(error,
                             "%s is too far into a run of %d rounds; delete it to start over.",
                             path, training->rounds);
    training->rounds = rounds;
    return true;
}
