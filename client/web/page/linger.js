// Keeps a player's own move on the board for a moment, though a bot has answered it at once.
"use strict";

/**
 * Passes a match's messages on, in order, with the time at which each came.
 * @param {() => number} lingerMs
 * @param {(message: ServerMessage, arrived: number) => void} deliver
 */
function createLinger(lingerMs, deliver) {
  /** @type {[ServerMessage, number][]} */
  const held = [];
  let timer = 0, wasDue = false;

  function release() {
    timer = 0;
    for (let next; !timer && (next = held.shift());) {
      const {state} = next[0];
      deliver(...next);
      if (!state) continue;
      const passesTheTurn = wasDue && state.legal.length === 0 && state.waiting !== 0;
      if (passesTheTurn && lingerMs()) timer = setTimeout(release, lingerMs());
      wasDue = state.legal.length > 0;
    }
  }

  return {
    /** @param {ServerMessage} message */
    take(message) {
      held.push([message, Date.now()]);
      if (!timer) release();
    },
    stop: () => clearTimeout(timer),
  };
}
