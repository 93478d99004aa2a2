// Trains the pigtail champion's network. `make train-pigtail` builds and runs it.
#include <stdio.h>

#include "bot/trainer/training.h"
#include "common/cli/command_line.h"

enum {
    ROUNDS_PER_CHECKPOINT = 100,
    MAX_ROUNDS = 10000000,
};

static int rounds = ROUNDS_PER_CHECKPOINT;

static bool save_weights(const Network *network, const char *path, GError **error) {
    g_autoptr(GBytes) file = network_pack(network);
    return g_file_set_contents(path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file),
                               error);
}

static bool train(char **arguments, GError **error) {
    const char *checkpoint = arguments[0];
    g_autoptr(Training) training = training_new(rounds);
    if (g_file_test(checkpoint, G_FILE_TEST_EXISTS) &&
        !training_resume(training, checkpoint, error))
        return false;
    while (training->rounds_done < rounds) {
        double spread = training_round(training);
        if (training->rounds_done % ROUNDS_PER_CHECKPOINT != 0)
            continue;
        if (!training_save(training, checkpoint, error))
            return false;
        printf("round %d of %d: error %.4f\n", training->rounds_done, rounds, spread);
        fflush(stdout);
    }
    return save_weights(&training->learner.network, arguments[1], error);
}

static const Option options[] = {
    {"rounds", OPTION_NUMBER, &rounds, "N", "rounds of self-play and learning", 1, MAX_ROUNDS},
    {0},
};

static const Command train_command = {
    .arguments = "CHECKPOINT WEIGHTS",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "train, going on from CHECKPOINT if it exists, and write WEIGHTS",
    .options = options,
    .run = train,
};

static const Program program = {
    .name = "pigtail-trainer",
    .summary = "trains the pigtail champion",
    .description = "It learns from self-play alone, on one core, and from a fixed seed.",
    .commands = (const Command *const[]){&train_command, NULL},
};

int main(int argc G_GNUC_UNUSED, char **argv) {
    return command_line_run(&program, argv);
}
