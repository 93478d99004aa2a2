// The limits on a bot program, sandboxed or not.
#pragma once

enum {
    MAX_ANSWER_LINE_BYTES = 4096,
    MAX_BRAIN_LOG_BYTES = 64 * 1024,            // kept from the start of its stderr in one match
    BRAIN_LOG_TAIL_BYTES = 4 * 1024,            // and from the end, where a traceback is
    MAX_BRAIN_BACKLOG_BYTES = 32 * 1024 * 1024, // questions that it has yet to read
    MAX_QUESTION_LINE_BYTES = 1024 * 1024,

    // What a sandboxed program is granted in a match with no clock.
    UNTIMED_START_MS = 5000,
    UNTIMED_MOVE_MS = 1000,

    QUICK_TURN_MS = 5, // after such a turn, the next may share a thinking slot

    BRAIN_WATCH_MS = 50,  // between readings of its clock while it is not asked
    BRAIN_PROBE_MS = 300, // for each step of finding out why no answer came
    BRAIN_EXIT_MS = 500,  // between the end of its input and being killed
};
