// A finished game as the arena sends it: what a seat saw at each step, and what its bot printed.
"use strict";

/**
 * @typedef {{waiting: number, turns: number[], view: any}} Frame
 * @typedef {{first: Frame, differences: any[], steps: number[]}} Track
 * @typedef {number | "out"} Turn "out" holds the closing words on a fault
 */

/**
 * difference.h has the forms. The old value is left as it was, and shares what did not change.
 * @param {any} value
 * @param {any} difference
 * @returns {any}
 */
function applyDifference(value, difference) {
  if (typeof difference === "number") return value + difference;
  if (Array.isArray(difference)) {
    if (difference.length === 1) return difference[0];
    const dropped = new Set(difference[0]);
    return [...[...value].filter((_, index) => !dropped.has(index)), ...difference[1]];
  }
  const changed = Array.isArray(value) ? [...value] : {...value};
  for (const key in difference) changed[key] = applyDifference(value[key], difference[key]);
  return changed;
}

/**
 * A function from a step to its frame. It keeps every 128th, so a million rounds fit in memory.
 * @param {Track} track
 * @returns {(step: number) => Frame}
 */
function framesOf({first, differences, steps}) {
  const SPACING = 128;
  const kept = [first];
  let at = 0, frame = first;
  return step => {
    const nearest = Math.min(Math.floor(step / SPACING), kept.length - 1);
    if (at > step || at < nearest * SPACING) [at, frame] = [nearest * SPACING, kept[nearest]];
    while (at < step) {
      frame = applyDifference(frame, differences[steps[at++]]);
      if (at === kept.length * SPACING) kept.push(frame);
    }
    return frame;
  };
}

/**
 * A log's text by turn.
 * @returns {Map<Turn, string>}
 */
function printsOf(log = "") {
  const prints = new Map();
  /** @type {Turn} */
  let turn = 1;
  for (const line of log.trimEnd().split("\n")) {
    const [, label, number, text] = line.match(/^(\[(?:turn (\d+)|out)\] ?)?(.*)$/s) ?? [];
    if (label) turn = number ? Number(number) : "out";
    if (line) prints.set(turn, prints.has(turn) ? `${prints.get(turn)}\n${text}` : text);
  }
  return prints;
}

/**
 * A list of what one seat printed, which follows the step shown. Clicking a turn goes there.
 * @param {string} game
 * @param {string | undefined} log
 * @param {(turn: Turn) => void} goToTurn
 */
function createPrints(game, log, goToTurn) {
  const word = drawings[game]?.turnWord ?? "Turn";
  /** @type {Map<Turn, HTMLElement>} */
  const rows = new Map([...printsOf(log)].map(([turn, text]) => [turn,
    el(".print", {onclick: () => getSelection()?.isCollapsed && goToTurn(turn)},
      el("small", turn === "out" ? "Out" : `${word} ${turn}`), el("pre", text))]));
  const element = el(".prints",
    rows.size ? [...rows.values()] : el("p.faint", "It printed nothing in this game."));
  /** @type {HTMLElement | undefined} */
  let current;

  /** @type {(turn: number, finished: boolean) => void} */
  const follow = (turn, finished) => {
    current?.removeAttribute("aria-current");
    current = (finished && rows.get("out")) || rows.get(turn);
    if (!current) return;
    current.setAttribute("aria-current", "step");
    element.scrollTop = current.offsetTop - element.clientHeight / 3;
  };
  return {element, follow};
}

/**
 * A player and one seat's prints, kept in step. Start it once its parts are on the page.
 * @param {{game: string, names: string[], seat: number, track?: Track, log?: string,
 *   review?: ReviewSource}} film
 */
function createScreening({game, names, seat, track, log, review}) {
  const frames = track && framesOf(track), last = track?.steps.length ?? 0;
  const prints = createPrints(game, log, goToTurn);
  let shown = 0;
  const film = {game, names, length: last + 1, frame: (step = 0) => ({...frames?.(step), seat})};
  const player = frames &&
    (review ? createReviewedPlayer(film, review, follow) : createPlayer(film, follow));

  function follow(step = 0) {
    shown = step;
    if (frames) prints.follow(frames(step).turns[seat], step === last);
  }

  /**
   * Shows the first step at which the seat had been asked that often, or else the last.
   * @param {Turn} turn
   */
  function goToTurn(turn) {
    let low = 0, high = last;
    while (frames && low < high) {
      const middle = (low + high) >> 1;
      if (turn !== "out" && frames(middle).turns[seat] >= turn) high = middle;
      else low = middle + 1;
    }
    player?.seek(low);
  }

  return {
    player: player?.element, prints: prints.element, goToTurn,
    /** @param {number} [step] where to stand still; without it, the game plays from its start */
    start(step) {
      player?.seek(step ?? 0);
      if (step === undefined && last) player?.play();
    },
    step: () => shown,
    destroy: () => player?.destroy(),
  };
}
