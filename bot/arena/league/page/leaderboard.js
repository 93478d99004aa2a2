// The standings as the league sends them. Nothing here ranks or tallies.
"use strict";

/**
 * The figure that the league ranks by, with its interval.
 * @param {League} league
 * @param {Figure} row
 */
function rankedEstimate(league, row) {
  const byShare = league.rank_by === "share";
  const [value, low, high] = byShare ? [row.share ?? 0, row.share_low, row.share_high]
    : [row.score, row.low, row.high];
  const words = byShare ? percentText : (/** @type {number} */ score) => score.toFixed(2);
  return {value, low, high, text: words(value),
    interval: low === null || high === null ? "" : `${words(low)} to ${words(high)}`};
}

/**
 * The right end of the bars.
 * @type {(league: League, rows: Figure[]) => number}
 */
const scaleTop = (league, rows) => league.rank_by === "share" ? 1
  : Math.max(0, ...rows.flatMap(row => [row.score, row.high ?? 0])) || 1;

/** @param {StandingsRow} row */
const levelText = ({level_with: level}) => level ? `places ${level[0]}\u2013${level[1]}` : "";

/** @param {League} league */
const measureText = league => league.rank_by === "share"
  ? "The share is how much of a map's possible points a brain gets."
  : `The score is the mean for a game${league.fewer_is_better ? ", and fewer is better" : ""}.`;

/** @type {(league: League, board: Standings) => string} */
const boardStatus = (league, board) => {
  if (board.state === "closed") return "Final standings";
  if (board.frozen_at !== null) {
    return `Frozen since ${timeText(board.frozen_at)}${
      league.role === "teacher" ? " for everyone but you" : ""}`;
  }
  return board.waiting ? `Live \u00b7 ${count(board.waiting, "new version")} being played` : "Live";
};

/**
 * @param {League} league
 * @param {number | null} ownId
 * @returns {Tab}
 */
function createLeaderboard(league, ownId) {
  const element = el("section.page.stack.leaderboard");
  /** @type {{stop: () => void} | undefined} */
  let watcher;

  /** @type {(row: StandingsRow, top: number) => HTMLElement} */
  const drawRow = (row, top) => {
    const estimate = rankedEstimate(league, row), name = el("bdi", row.name);
    const isOwn = !row.built_in && row.id === ownId;
    const hasPage = league.role === "teacher" && !row.built_in;
    return el(row.built_in ? "tr.baseline" : "tr", {"aria-current": isOwn && "true"},
      el("td", placeBadge(row.rank)),
      el("td.name", hasPage ? el("a", {href: `#/student/${row.id}`}, name) : name, " ",
        isOwn && el("span.badge", "you"), row.built_in && el("small.faint", "bot to beat")),
      el("td.number", el("b", estimate.text)),
      el("td", el(".interval", intervalBar(estimate, top, league.fewer_is_better),
        el("small.faint", estimate.interval))),
      el("td.faint", levelText(row)),
      el("td.number.faint", `${row.games}${row.settled ? "" : " so far"}`));
  };

  /** @param {Standings} board */
  function show(board) {
    const rows = board.standings, top = scaleTop(league, rows);
    const measure = league.rank_by === "share" ? " Share" : " Score";
    redraw(element,
      el(".row", el("h2.grow", "Leaderboard"), el("span.badge", boardStatus(league, board))),
      rows.length ? table(["Place", "Name", measure, "95% interval", "Too close to call", " Games"],
        rows, row => drawRow(row, top), rows.length)
        : el("p.sheet.faint", "Nobody has a figure yet."),
      el("p.faint", measureText(league), " Luck plays a part: the true figure is probably within " +
        "the interval, which narrows as more games are played. ", board.state === "open" &&
        `The final places are decided when the league closes, by new games${
          league.hidden_maps ? ` on ${count(league.hidden_maps, "hidden map")}` : ""}.`));
  }

  return {
    element,
    enter: () => void (watcher = watch(["standings"], "standings", show)),
    leave: () => watcher?.stop(),
  };
}
