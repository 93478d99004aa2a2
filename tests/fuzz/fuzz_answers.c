// A bot program that writes, reads, stalls and exits as the fuzzer likes. Its answers go to the
// live rules. The process is pretended; its pipes are real.
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "common/base/child.h"
#include "common/base/text.h"
#include "common/brain/brain.h"
#include "common/process/process_tree.h"
#include "tests/fuzz/sample.h"
#include "tests/fuzz/world.h"

enum {
    MAX_ACTS = 200,
    MOVE_MS = 100,
    BANK_MS = 200,
    PASSES = 4,
    STREAMS = 3
};

struct Child {
    ChildOptions options;
    int inner[STREAMS], outer[STREAMS]; // the ends of its stdin, stdout and stderr
    bool exited;
};

typedef struct {
    Choices *choices;
    Scratch *scratch;
    Sample sample;
    Brain *brain;
    uint32_t asked_turn;
    bool failed, finishing, finished;
} Trial;

static Child *running;

static void close_end(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

// The linker puts these in the place of those that start and measure a process.

Child *__wrap_child_start(struct event_base *loop G_GNUC_UNUSED, const ChildOptions *options,
                          GError **error G_GNUC_UNUSED) {
    running = g_new(Child, 1);
    *running = (Child){.options = *options};
    for (int stream = 0; stream < STREAMS; stream++) {
        int ends[2];
        REQUIRE(pipe2(ends, O_NONBLOCK) == 0);
        running->inner[stream] = ends[stream != STDIN_FILENO];
        running->outer[stream] = ends[stream == STDIN_FILENO];
    }
    return running;
}

void __wrap_child_free(Child *child) {
    for (int stream = 0; stream < STREAMS; stream++) {
        close_end(&child->inner[stream]);
        close_end(&child->outer[stream]);
    }
    g_clear_pointer(&running, g_free);
}

GPid __wrap_child_id(const Child *child G_GNUC_UNUSED) {
    return 1;
}

void __wrap_child_ask_to_stop(Child *child G_GNUC_UNUSED, int wait_ms G_GNUC_UNUSED) {
}

// It is always found asleep.
bool __wrap_process_tree_measure(pid_t root G_GNUC_UNUSED, TreeUsage *usage,
                                 GArray *ids G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    *usage = (TreeUsage){.tasks = 1};
    return true;
}

int __wrap_child_input(const Child *child) {
    return child->outer[STDIN_FILENO];
}

int __wrap_child_output(const Child *child) {
    return child->outer[STDOUT_FILENO];
}

int __wrap_child_errors(const Child *child) {
    return child->outer[STDERR_FILENO];
}

void __wrap_child_close_input(Child *child) {
    close_end(&child->outer[STDIN_FILENO]);
}

// The brain's owner.

static void finish(Trial *trial) {
    if (!trial->finishing)
        brain_finish(trial->brain);
    trial->finishing = true;
}

static void ask(Trial *trial) {
    Play *play = trial->sample.play;
    while (!play_is_over(play) && !(play_waiting(play) & SEAT_BIT(0)))
        sample_play(&trial->sample, 1);
    if (play_is_over(play)) {
        finish(trial);
        return;
    }
    Parlor__State state = play_state_head(play, 0, trial->scratch);
    trial->asked_turn = state.turn;
    brain_ask(trial->brain, &(Question){play_game(play), state.turn, 0, 0, MOVE_MS, state.n_legal,
                                        state.legal, play_view(play, 0, trial->scratch)});
}

static void require_detail(const char *why) {
    REQUIRE(*why && text_is_plain(why) && g_utf8_strlen(why, -1) <= MAX_DETAIL_CHARACTERS);
}

static void on_answer(void *context, uint32_t turn, const char *text) {
    Trial *trial = context;
    REQUIRE(!trial->failed && !trial->finishing && turn == trial->asked_turn);
    REQUIRE(*text && text_is_plain(text) && strlen(text) <= MAX_MOVE_BYTES);
    const char *why = NULL;
    Move move = play_read_move(trial->sample.play, 0, text, &why);
    if (move < 0) {
        g_autofree char *explanation = brain_explain_illegal(trial->brain);
        world_require_harmless(explanation);
        finish(trial);
        return;
    }
    play_move(trial->sample.play, 0, move);
    sample_play(&trial->sample, 1);
    ask(trial);
}

static void on_failed(void *context, Fault fault, const char *why) {
    Trial *trial = context;
    REQUIRE(!trial->failed && !running && fault != FAULT_NONE);
    require_detail(why);
    trial->failed = true;
    finish(trial);
}

static void on_finished(void *context) {
    Trial *trial = context;
    REQUIRE(trial->finishing && !trial->finished && !running);
    trial->finished = true;
}

// What can happen.

static void print(int stream, const char *text, size_t size) {
    if (write(running->inner[stream], text, size) < 0)
        return; // the pipe is full or closed
}

static void answer_legally(Trial *trial) {
    Parlor__State state = play_state_head(trial->sample.play, 0, trial->scratch);
    const char *move = state.n_legal ? state.legal[choose(trial->choices, state.n_legal)] : "";
    print(STDOUT_FILENO, move, strlen(move));
    print(STDOUT_FILENO, "\n", 1);
}

static void print_anything(Trial *trial) {
    int stream = STDOUT_FILENO + choose(trial->choices, 2);
    const char *text = choose_text(trial->choices, trial->scratch);
    bool with_nul = choose_rarely(trial->choices);
    for (int times = choose_rarely(trial->choices) ? 10 : 1; times > 0; times--)
        print(stream, text, strlen(text) + with_nul);
    print(stream, "\n", (size_t)choose(trial->choices, 2));
}

static void read_questions(Trial *trial G_GNUC_UNUSED) {
    char bytes[4096];
    while (read(running->inner[STDIN_FILENO], bytes, sizeof bytes) > 0)
        continue;
}

static void stall(Trial *trial) {
    world_pass_time(2 * choose(trial->choices, 256));
}

static void miss_tick(Trial *trial) {
    sample_play(&trial->sample, 1);
    ask(trial);
}

static void break_off(Trial *trial) {
    int how = choose(trial->choices, STREAMS + 3);
    if (how < STREAMS) {
        close_end(&running->inner[how]);
    } else if (how == STREAMS) {
        brain_time_out(trial->brain);
    } else {
        for (int stream = 0; stream < STREAMS; stream++)
            close_end(&running->inner[stream]);
        running->exited = true;
        running->options.exited(running, choose(trial->choices, 1 << 16), running->options.context);
    }
}

static void check_log(const BrainLog *log) {
    g_autofree char *text = brain_log_text(log);
    world_require_harmless(text);
    g_autoptr(GArray) prints = brain_log_prints(log);
    for (guint i = 0; i < prints->len; i++)
        world_require_harmless(g_array_index(prints, BrainPrint, i).text);
}

void fuzz(Choices *choices) {
    static void (*const acts[])(Trial *) = {answer_legally, print_anything, print_anything,
                                            read_questions, stall,          miss_tick,
                                            break_off};
    struct event_base *loop = event_base_new();
    Trial trial = {choices, scratch_new(), .sample = sample_start(choices)};
    BrainOptions options = {(const char *[]){"bot", NULL}, .move_ms = MOVE_MS, .bank_ms = BANK_MS};
    trial.brain =
        brain_start(loop, &options, &(BrainHandlers){on_answer, on_failed, on_finished}, &trial);
    ask(&trial);
    for (int i = 0; i < MAX_ACTS && choices->left && running && !running->exited; i++) {
        CHOOSE_FROM(choices, acts)(&trial);
        for (int passes = PASSES - choose(choices, PASSES + 1); passes > 0; passes--)
            event_base_loop(loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    }
    while (!trial.finished) // whatever it did, its clock must end it
        REQUIRE(event_base_loop(loop, EVLOOP_ONCE) == 0);
    check_log(brain_log(trial.brain));
    brain_free(trial.brain);
    sample_clear(&trial.sample);
    scratch_free(trial.scratch);
    event_base_free(loop);
}
