// A student's figure from version to version, with the built-in bots as lines to beat.
"use strict";

/**
 * @param {League} league
 * @param {Student} student
 * @param {StandingsRow[]} baselines
 */
function progressCurve(league, student, baselines) {
  const WIDTH = Math.min(900, Math.max(320, innerWidth - 60)), HEIGHT = 220;
  const LEFT = 46, RIGHT = 84, TOP = 12, BOTTOM = 26, LABEL_HEIGHT = 13, MOST_LABELS = 10;
  const points = student.versions.flatMap(({number, figure: known}) =>
    known ? [{number, known, ...rankedEstimate(league, known)}] : []);
  if (!points.length) return null;
  const top = scaleTop(league, [...points.map(point => point.known), ...baselines]);
  const x = (/** @type {number} */ index) =>
    LEFT + (WIDTH - LEFT - RIGHT) * (index + 0.5) / points.length;
  const y = (/** @type {number} */ value) =>
    TOP + (HEIGHT - TOP - BOTTOM) * (1 - Math.max(0, value) / top);
  /** @type {(kind: string, value: number) => SVGElement} */
  const rule = (kind, value) =>
    svg("line", {class: kind, x1: LEFT, x2: WIDTH - RIGHT, y1: y(value), y2: y(value)});

  const axis = [0, top / 2, top].map(value => [rule("grid", value),
    svg("text", {x: LEFT - 6, y: y(value) + 4, "text-anchor": "end"},
      league.rank_by === "share" ? `${100 * value}%` : figure(value, 1))]);
  let lastLabel = -Infinity;
  const lines = baselines.map(row => ({name: row.name, value: rankedEstimate(league, row).value}))
    .sort((a, b) => b.value - a.value).map(({name, value}) => {
      lastLabel = Math.max(y(value) + 4, lastLabel + LABEL_HEIGHT);
      return [rule("to-beat", value), svg("text", {x: WIDTH - RIGHT + 6, y: lastLabel}, name)];
    });
  const dots = points.map(({number, value, low, high, text}, index) => [
    low !== null && high !== null &&
      svg("line", {class: "spread", x1: x(index), x2: x(index), y1: y(low), y2: y(high)}),
    svg("circle", {class: number === student.counts && "counts", cx: x(index), cy: y(value),
      r: number === student.counts ? 7 : 4}, svg("title", {}, `Version ${number}: ${text}`)),
    index % Math.ceil(points.length / MOST_LABELS) === 0 &&
      svg("text", {x: x(index), y: HEIGHT - 6, "text-anchor": "middle"}, `v${number}`)]);
  return svg("svg", {class: "curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img",
    "aria-label": "Each version's figure, as in the table below"}, axis, lines,
  svg("polyline", {points: points.map(({value}, index) => `${x(index)},${y(value)}`).join(" ")}),
  dots);
}
