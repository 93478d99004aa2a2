// Bot programs, with shell scripts as the programs.
#include <string.h>

#include "common/brain/brain.h"
#include "common/brain/limits.h"
#include "common/rules/registry.h"
#include "rps.pb-c.h"
#include "tests/unit/unit.h"

static struct event_base *loop;

typedef struct {
    Brain *brain;
    GString *heard; // such as "1:rock 2:paper "
    Fault fault;
    char *why;
    bool finished;
} Probe;

static void on_answer(void *context, uint32_t turn, const char *move) {
    g_string_append_printf(((Probe *)context)->heard, "%u:%s ", turn, move);
    event_base_loopbreak(loop);
}

static void on_failed(void *context, Fault fault, const char *why) {
    Probe *probe = context;
    probe->fault = fault;
    probe->why = g_strdup(why);
    event_base_loopbreak(loop);
}

static void on_finished(void *context) {
    ((Probe *)context)->finished = true;
    event_base_loopbreak(loop);
}

static Probe *probe_start(const char *script, BrainOptions options) {
    static const BrainHandlers handlers = {on_answer, on_failed, on_finished};
    const char *shell[] = {"sh", "-c", script, NULL};
    if (!options.arguments)
        options.arguments = shell;
    Probe *probe = g_new0(Probe, 1);
    probe->heard = g_string_new("");
    probe->brain = brain_start(loop, &options, &handlers, probe);
    return probe;
}

static void probe_free(Probe *probe) {
    brain_free(probe->brain);
    g_string_free(probe->heard, TRUE);
    g_free(probe->why);
    g_free(probe);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)

static void ask_with(Probe *probe, uint32_t turn, char *legal) {
    Parlor__RpsView view = PARLOR__RPS_VIEW__INIT;
    Question question = {
        registry_find("rps", NULL), turn, 0, 7, 1000, 1, &legal, &view.base, false};
    brain_ask(probe->brain, &question);
}

static void ask(Probe *probe, uint32_t turn) {
    ask_with(probe, turn, "rock");
}

static void ask_and_wait(Probe *probe, uint32_t turn) {
    ask(probe, turn);
    event_base_dispatch(loop);
}

static void assert_fault(const Probe *probe, Fault fault, const char *words) {
    assert_int_equal(probe->fault, fault);
    if (!strstr(probe->why, words))
        fail_msg("'%s' is not in: %s", words, probe->why);
}

TEST(answers_to_past_turns_are_dropped) {
    g_autoptr(Probe) probe = probe_start(
        "n=0; while read q; do n=$((n+1)); printf ' m%s\\r\\n' $n; done", (BrainOptions){0});
    ask(probe, 1);
    ask(probe, 2);
    ask_and_wait(probe, 3);
    ask_and_wait(probe, 4);
    assert_string_equal(probe->heard->str, "3:m3 4:m4 ");
    assert_int_equal(brain_times(probe->brain).answers, 4);
}

TEST(prints_belong_to_their_turn_and_the_end_of_input_is_logged) {
    g_autoptr(Probe) probe = probe_start(
        "echo up >&2; read q; echo a; read q; echo b; read q; echo three >&2; echo c; read q; "
        "echo bye >&2",
        (BrainOptions){0});
    for (uint32_t turn = 1; turn <= 3; turn++)
        ask_and_wait(probe, turn);
    brain_finish(probe->brain);
    event_base_dispatch(loop);
    assert_true(probe->finished);
    g_autoptr(GArray) prints = brain_log_prints(brain_log(probe->brain));
    assert_int_equal(prints->len, 2);
    assert_int_equal(g_array_index(prints, BrainPrint, 0).turn, 1);
    assert_string_equal(g_array_index(prints, BrainPrint, 0).text, "up\n");
    assert_int_equal(g_array_index(prints, BrainPrint, 1).turn, 3);
    assert_string_equal(g_array_index(prints, BrainPrint, 1).text, "three\nbye\n");
}

TEST(an_exit_counts_only_once_the_answers_before_it_are_used_up) {
    g_autoptr(Probe) probe =
        probe_start("echo a; echo b; echo oh no >&2; exit 3", (BrainOptions){0});
    for (uint32_t turn = 1; turn <= 3; turn++)
        ask_and_wait(probe, turn);
    assert_string_equal(probe->heard->str, "1:a 2:b ");
    assert_fault(probe, FAULT_CRASHED, "exited with status 3 before it answered turn 3");
    assert_fault(probe, FAULT_CRASHED, "oh no");
}

TEST(a_missing_program_fails_at_its_first_question) {
    g_autoptr(Probe) probe =
        probe_start(NULL, (BrainOptions){.arguments = (const char *[]){"/no/such/bot", NULL}});
    ask_and_wait(probe, 1);
    assert_fault(probe, FAULT_CRASHED, "could not be started");
}

TEST(an_answer_line_has_a_limit) {
    for (int over = 0; over <= 1; over++) {
        g_autofree char *script = g_strdup_printf("printf '%%%ds\\n' rock; read q; read q",
                                                  MAX_ANSWER_LINE_BYTES - 1 + over);
        g_autoptr(Probe) probe = probe_start(script, (BrainOptions){0});
        ask_and_wait(probe, 1);
        if (over)
            assert_fault(probe, FAULT_ILLEGAL, "flooded stdout");
        else
            assert_string_equal(probe->heard->str, "1:rock ");
    }
}

TEST(an_answer_that_is_no_text_is_illegal_and_shown_harmlessly) {
    g_autoptr(Probe) probe = probe_start("printf 'ro\\033[2Jck\\n'; read q", (BrainOptions){0});
    ask_and_wait(probe, 1);
    assert_fault(probe, FAULT_ILLEGAL, "\"ro?[2Jck\", but the legal moves were: rock.");
}

TEST(unread_questions_have_a_limit) {
    g_autoptr(Probe) probe = probe_start("exec sleep 60", (BrainOptions){0});
    g_autofree char *long_move = g_strnfill(MAX_BRAIN_BACKLOG_BYTES / 4, 'x');
    for (uint32_t turn = 1; turn <= 3; turn++)
        ask_with(probe, turn, long_move);
    event_base_loop(loop, EVLOOP_NONBLOCK);
    assert_int_equal(probe->fault, FAULT_NONE);
    ask_with(probe, 4, long_move);
    ask_with(probe, 5, long_move);
    event_base_dispatch(loop);
    assert_fault(probe, FAULT_TIMEOUT, "behind");
}

TEST(our_secrets_are_kept_from_the_program) {
    const char *environment[] = {"PARLOR_INVITE=secret", "OTHER=kept", NULL};
    g_autoptr(Probe) probe = probe_start("echo $PARLOR_INVITE-$OTHER-$PYTHONHASHSEED",
                                         (BrainOptions){.environment = environment});
    ask_and_wait(probe, 1);
    assert_string_equal(probe->heard->str, "1:-kept-0 ");
}

TEST(a_brain_waits_for_a_slot_with_its_clock_stopped) {
    g_autoptr(ThinkingSlots) slots = thinking_slots_new(1, 1);
    g_autoptr(Probe) slow =
        probe_start("exec sleep 60", (BrainOptions){.slots = slots, .move_ms = 20});
    g_autoptr(Probe) quick =
        probe_start("echo a", (BrainOptions){.slots = slots, .move_ms = 60000});
    ask(slow, 1);
    ask_and_wait(quick, 1);
    assert_fault(slow, FAULT_TIMEOUT, "in 20 ms: the program was still busy");
    assert_string_equal(quick->heard->str, "");
    event_base_dispatch(loop);
    assert_string_equal(quick->heard->str, "1:a ");
}

static void prepare_nothing(void *context G_GNUC_UNUSED) {
}

static Fault stop_after_two_turns(void *context G_GNUC_UNUSED, pid_t root G_GNUC_UNUSED,
                                  const TreeUsage *reading G_GNUC_UNUSED, int64_t granted_ms,
                                  char **why) {
    if (granted_ms < 7 + 2 * 60000)
        return FAULT_NONE;
    *why = g_strdup_printf("granted %d.", (int)granted_ms);
    return FAULT_TIMEOUT;
}

TEST(a_guard_is_told_the_time_granted_and_can_stop_the_program) {
    BrainGuard guard = {.prepare = prepare_nothing, .watch = stop_after_two_turns, .watch_ms = 1};
    g_autoptr(Probe) probe = probe_start(
        "echo a; exec sleep 60", (BrainOptions){.guard = &guard, .move_ms = 60000, .bank_ms = 7});
    ask_and_wait(probe, 1);
    ask_and_wait(probe, 2);
    assert_fault(probe, FAULT_TIMEOUT, "granted 120007.");
}

TEST(the_end_of_a_full_log_keeps_its_turns) {
    g_autoptr(BrainLog) log = brain_log_new();
    for (uint32_t turn = 1; turn <= 300; turn++) {
        g_autofree char *line = g_strdup_printf("%999u\n", turn);
        brain_log_add(log, turn, line, strlen(line));
    }
    g_autoptr(GArray) prints = brain_log_prints(log);
    const BrainPrint *last = &g_array_index(prints, BrainPrint, prints->len - 1);
    for (int back = 0; back < 4; back++) {
        assert_int_equal(last[-back].turn, 300 - back);
        assert_int_equal(g_ascii_strtoll(last[-back].text, NULL, 10), 300 - back);
    }
    assert_int_equal(last[-4].turn, 296);
    assert_non_null(strstr(last[-4].text, "The log is full"));
}

TEST(a_full_log_keeps_its_start_and_its_end) {
    g_autoptr(BrainLog) log = brain_log_new();
    g_autofree char *filling = g_strnfill(MAX_BRAIN_LOG_BYTES + BRAIN_LOG_TAIL_BYTES, 'x');
    brain_log_add(log, 1, filling, strlen(filling));
    g_autofree char *whole = brain_log_text(log);
    assert_string_equal(whole, filling);

    const char *ending = "\nTypeError: no\n    at main\n";
    brain_log_add(log, 9, ending, strlen(ending));
    g_autofree char *cut = brain_log_text(log);
    assert_true(g_str_has_prefix(cut + MAX_BRAIN_LOG_BYTES, "\n[The log is full: 27 bytes"));
    assert_true(g_str_has_suffix(cut, ending));
    g_autofree char *last_error = brain_log_last_error(log);
    assert_string_equal(last_error, "TypeError: no");
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    loop = event_base_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_to_past_turns_are_dropped),
        cmocka_unit_test(prints_belong_to_their_turn_and_the_end_of_input_is_logged),
        cmocka_unit_test(an_exit_counts_only_once_the_answers_before_it_are_used_up),
        cmocka_unit_test(a_missing_program_fails_at_its_first_question),
        cmocka_unit_test(an_answer_line_has_a_limit),
        cmocka_unit_test(an_answer_that_is_no_text_is_illegal_and_shown_harmlessly),
        cmocka_unit_test(unread_questions_have_a_limit),
        cmocka_unit_test(our_secrets_are_kept_from_the_program),
        cmocka_unit_test(a_brain_waits_for_a_slot_with_its_clock_stopped),
        cmocka_unit_test(a_guard_is_told_the_time_granted_and_can_stop_the_program),
        cmocka_unit_test(the_end_of_a_full_log_keeps_its_turns),
        cmocka_unit_test(a_full_log_keeps_its_start_and_its_end),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    event_base_free(loop);
    return failures;
}
