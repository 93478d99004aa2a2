#include "common/brain/probe.h"

// We send a space: if that is read, the program was only waiting for the next line.
Probe probe_start(BrainProcess *process) {
    pipes_send(brain_process_pipes(process), " ", 1);
    return (Probe){.process = process};
}

static bool find(Probe *probe, Silence finding) {
    probe->finding = finding;
    return true;
}

bool probe_take_change(Probe *probe) {
    bool has_line = pipes_has_line(brain_process_pipes(probe->process));
    if (!has_line && !brain_process_state(probe->process)->exited)
        return false;
    if (!probe->has_closed_input)
        return find(probe, SILENCE_THINKING);
    return find(probe, has_line ? SILENCE_UNFLUSHED : SILENCE_NO_ANSWER);
}

bool probe_take_timeout(Probe *probe) {
    Pipes *pipes = brain_process_pipes(probe->process);
    if (probe->has_closed_input)
        return find(probe, SILENCE_NO_ANSWER);
    if (!pipes_has_read_all(pipes))
        return find(probe, SILENCE_THINKING);
    if (pipes->unread->len > 0)
        return find(probe, SILENCE_NO_NEWLINE);
    // The end of its input brings out an answer that was not flushed.
    probe->has_closed_input = true;
    pipes_close_log(pipes); // choking on our space is no fault of its own
    brain_process_close_input(probe->process);
    return false;
}
