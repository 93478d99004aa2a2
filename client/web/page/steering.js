// Turns a person's presses into moves or, where ticks are paced, into a heading that the server keeps.
"use strict";

/**
 * A key or button goes "down" and "up". With neither, the choice is to last, as a swipe's does.
 * @typedef {"down" | "up" | undefined} Gesture
 */

/**
 * @param {{send: (message: object) => void}} visit
 * @param {() => void} changed
 */
function createSteering(visit, changed) {
  const TAP_MS = 180; // a press that lasts longer is held
  /** @type {SeatState | null} */
  let state = null;
  /** @type {string | null} The move that the server repeats, or holds back for this turn. */
  let held = null;
  /** @type {string | null} The move that a seat plays on a tick when it has none; null if unpaced. */
  let standstill = null;
  /** @type {{move: string, isTap: boolean} | null} */
  let pressed = null;
  let sentTurn = 0, holdTimer = 0, mayBeForgotten = false;

  const isDue = () => state !== null && state.legal.length > 0 && sentTurn !== state.turn;

  /**
   * @param {string} move
   * @param {boolean} once
   */
  function steer(move, once) {
    held = once || move === standstill ? null : move;
    visit.send({steer: {match: state?.match, seat: state?.seat, move, once}});
    changed();
  }

  // From a standstill, a press is one step until it proves to be held, so that no delay can make it
  // two. On the move, it turns at once for good, so that no delay can halt the turn.
  /** @param {string} move */
  function pressDown(move) {
    if (pressed?.move === move) return; // the key repeats
    const press = {move, isTap: true};
    pressed = press;
    clearTimeout(holdTimer);
    steer(move, held === null);
    holdTimer = setTimeout(() => {
      press.isTap = false;
      if (held === null && move !== standstill) steer(move, false);
    }, TAP_MS);
  }

  /** @param {string} move */
  function release(move) {
    if (pressed?.move !== move) return;
    clearTimeout(holdTimer);
    if (pressed.isTap && held !== null && standstill !== null) steer(standstill, false);
    pressed = null;
  }

  return {
    held: () => held,
    legal: () => state && (standstill !== null || isDue()) ? state.legal : [],

    // A Table comes after every reconnection, in which the server forgets the heading.
    takeTable() {
      mayBeForgotten = true;
    },

    /**
     * @param {SeatState} next
     * @param {string | null} missedMove
     */
    takeState(next, missedMove) {
      // The same step again means that a move, if one was sent, never arrived.
      if (next.legal.length && (mayBeForgotten || next.step === state?.step)) sentTurn = 0;
      if (missedMove === null ? next.step !== state?.step : !next.legal.length) held = null;
      [state, standstill] = [next, missedMove];
      if (mayBeForgotten && standstill !== null && held !== null) steer(held, false);
      mayBeForgotten = false;
    },

    /**
     * @param {string} move
     * @param {Gesture} [gesture]
     */
    press(move, gesture) {
      if (gesture === "up") return release(move);
      if (!state?.legal.includes(move)) return;
      if (standstill !== null) return gesture ? pressDown(move) : steer(move, false);
      if (!isDue()) return;
      [held, sentTurn] = [move, state.turn];
      visit.send({move: {match: state.match, seat: state.seat, turn: state.turn, move}});
      changed();
    },

    stop: () => clearTimeout(holdTimer),
  };
}
