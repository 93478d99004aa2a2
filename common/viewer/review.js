// A player with a review: the mistakes, the chance to win, and the champion playing on.
// It holds no strategy: docs/review.md describes the JSON that it shows.
"use strict";

/**
 * @typedef {{turn: number, step: number, text: string, fatal: boolean, play_on?: object[]}} Moment
 * @typedef {{name: string, summary: string[], moments: Moment[], curve?: number[],
 *   lost_cells?: Record<string, number[]>}} Review
 * @typedef {{load: () => Review | Promise<Review>, isOpen?: boolean}} ReviewSource
 */

/**
 * The chance to win at each step, with a dot for each mistake. A click goes to that step.
 * @param {number[]} curve
 * @param {Moment[]} moments
 * @param {(step: number) => void} seek
 */
function createChanceCurve(curve, moments, seek) {
  const last = Math.max(curve.length - 1, 1);
  /** @type {(step: number) => string} */
  const point = step => `${100 * step / last},${100 * (1 - curve[step])}`;
  const line = curve.map((_, step) => point(step)).join(" ");
  const cursor = svg("path", {class: "cursor"}), caption = el("small");
  const chart = svg("svg", {viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img",
    "aria-label": "The chance to win at each step",
    onclick: (/** @type {MouseEvent} */ event) => {
      const {left, width} = chart.getBoundingClientRect();
      seek(Math.round(last * (event.clientX - left) / width));
    }},
  svg("polygon", {points: `0,100 ${line} 100,100`}), svg("path", {class: "even", d: "M0,50H100"}),
  svg("polyline", {points: line}), cursor,
  moments.map(({step}) => svg("path", {class: "mistake", d: `M${point(step)}h0`})));

  return {
    element: el(".chance", caption, chart),
    /** @param {number} wanted */
    follow(wanted) {
      const step = Math.min(wanted, curve.length - 1);
      cursor.setAttribute("d", `M${100 * step / last},0V100`);
      put(caption, "Chance to win: ", el("b", `${Math.round(100 * curve[step])}%`));
    },
  };
}

/**
 * As createPlayer, with a button that opens the review. `load` is called when it is first needed.
 * @param {{game: string, names: string[], length: number, frame: (step: number) => any}} film
 * @param {ReviewSource} source
 * @param {(step: number) => void} [onStep]
 */
function createReviewedPlayer(film, {load, isOpen = false}, onStep = () => {}) {
  /** @type {Review | undefined} */
  let review;
  /** @type {ReturnType<typeof createChanceCurve> | undefined} */
  let curve;
  /** @type {[Moment, HTMLElement][]} */
  let rows = [];
  let timer = 0, isLoading = false, isGone = false;

  const panel = el("section.review", {hidden: true, "aria-label": "Review"});
  const banner = el(".played-on", {hidden: true, role: "status"}, "The champion plays on");
  const shading = el("input", {type: "checkbox", checked: true, onchange: () => player.redraw()});
  const button = el("button.review-button",
    {type: "button", "aria-expanded": "false", onclick: toggle}, "Review");
  const player = createPlayer({...film, frame: (step = 0) => ({...film.frame(step),
    lostCells: !panel.hidden && shading.checked ? review?.lost_cells?.[step] : undefined})}, follow);
  player.element.querySelector(".controls").append(button);
  player.element.append(panel);
  player.stage.element.append(banner);

  function follow(step = 0) {
    clearTimeout(timer);
    banner.hidden = true;
    curve?.follow(step);
    for (const [moment, row] of rows) row.setAttribute("aria-current", String(moment.step === step));
    onStep(step);
  }

  /** @param {Moment} moment */
  function playOn({step, play_on: changes = []}) {
    const stepMs = drawings[film.game]?.stepMs ?? 700;
    player.seek(step);
    banner.hidden = false;
    /** @type {(at: number, before: object) => void} */
    const advance = (at, before) => {
      const view = {...before, ...changes[at]};
      player.stage.show({...film.frame(step), names: film.names, replayed: true, view,
        past: at ? [before] : [], glideMs: at ? stepMs : 0});
      if (at + 1 < changes.length) timer = window.setTimeout(() => advance(at + 1, view), stepMs);
    };
    advance(0, {});
  }

  /** @param {Moment} moment */
  function momentRow(moment) {
    return el("li", {"data-fatal": moment.fatal},
      el("button.moment", {type: "button", onclick: () => player.seek(moment.step)}, moment.text),
      moment.play_on &&
        el("button.play-on", {type: "button", onclick: () => playOn(moment)}, "Play on as the champion"));
  }

  /** @param {Review} loaded */
  function show(loaded) {
    review = loaded;
    rows = loaded.moments.map(moment => [moment, momentRow(moment)]);
    curve = loaded.curve && createChanceCurve(loaded.curve, loaded.moments, player.seek);
    const summary = el("p", el("b", el("bdi", loaded.name), ": "), loaded.summary.join(" "));
    const list = el("ol", rows.map(([, row]) => row));
    put(panel, curve?.element, el(".notes",
      loaded.moments[0]?.fatal ? [list, summary] : [summary, list],
      loaded.lost_cells &&
        el("label", shading, "Shade the cells on which a wolf could force a capture")));
    player.redraw();
  }

  async function fetchReview() {
    isLoading = true;
    put(panel, el("p.faint", "Reviewing\u2026"));
    try {
      const loaded = await load();
      if (!isGone) show(loaded);
    } catch (error) {
      put(panel, el("p.bad", error instanceof Error ? error.message : String(error)));
    }
    isLoading = false;
  }

  function toggle() {
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    player.element.classList.toggle("reviewing", !panel.hidden);
    if (!panel.hidden && !review && !isLoading) fetchReview();
    else player.redraw();
  }

  if (isOpen) toggle();
  return {
    ...player,
    destroy() {
      isGone = true;
      clearTimeout(timer);
      player.destroy();
    },
  };
}
