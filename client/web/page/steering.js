// Turns a person's presses into moves.
//
// Where ticks are paced, a move cannot be changed once sent. So a direction that is merely held
// goes out late in the tick, which leaves time for a change of mind, and a fresh press at once.
"use strict";

function createSteering(visit, changed) {
  const MARGIN_MS = 45;
  const MAX_QUEUED_PRESSES = 2;
  let state = null, tickMs = 0, tickAt = 0, sentTurn = 0, timer = 0, held = null, presses = [];

  const isDue = () => state?.legal.length > 0 && sentTurn !== state.turn;

  function send(move) {
    clearTimeout(timer);
    sentTurn = state.turn;
    visit.send({move: {match: state.match, seat: state.seat, turn: state.turn, move}});
  }

  function plan() {
    clearTimeout(timer);
    if (!isDue()) return;
    const leftMs = tickAt - performance.now();
    // During the countdown only the last choice counts.
    if (leftMs > tickMs + MARGIN_MS) presses = [];
    if (presses.length) send(presses.shift());
    else if (held) timer = setTimeout(() => send(held), leftMs - MARGIN_MS - visit.roundTripMs);
  }

  return {
    held: () => held,
    legal: () => tickMs || isDue() ? state.legal : [],

    takeState(next, pacedMs) {
      // The same turn again means that its move, if one was sent, never arrived.
      if (next.legal.length) sentTurn = 0;
      if (!pacedMs && next.step !== state?.step) held = null;
      [state, tickMs, tickAt] = [next, pacedMs, performance.now() + next.clock_ms];
      if (tickMs) plan();
    },

    press(move) {
      if (!state?.legal.includes(move) || (tickMs ? move === held : !isDue())) return;
      held = move;
      if (tickMs) {
        presses = [...presses, move].slice(-MAX_QUEUED_PRESSES);
        plan();
      } else {
        send(move);
      }
      changed();
    },

    stop: () => clearTimeout(timer),
  };
}
