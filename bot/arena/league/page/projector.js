// The leaderboard for a wall: large, with the way in beside it. It pages through a long class.
"use strict";

const PROJECTED_ROWS = 12;
const PROJECTED_PAGE_MS = 10000;

/** @param {League} league */
function showProjector(league) {
  const heading = el(".grow"), list = el("ol.projected"), side = el("aside"), footer = el("footer");
  /** @type {Standings | undefined} */
  let board;
  let page = 0, turner = 0;

  /** @type {(row: StandingsRow, top: number) => HTMLElement} */
  const drawRow = (row, top) => {
    const estimate = rankedEstimate(league, row);
    return el(row.built_in ? "li.baseline" : "li", placeBadge(row.rank),
      el("span.name", el("bdi", row.name), row.built_in && el("small", " bot to beat")),
      intervalBar(estimate, top, league.fewer_is_better), el("b", estimate.text));
  };

  function draw() {
    redraw(heading, el("h1", document.title), el("p", deadlineText(league, league.deadline)));
    redraw(side, league.state === "open" && league.code && [el("h2", "Join in"), qrPicture(league),
      el("p.address", league.url.replace(/\/$/, "")), el("p", "Class code"),
      el("b.code", league.code), el("small", league.warning_help ?? "")]);
    if (!board) return;
    const rows = board.standings, top = scaleTop(league, rows);
    const pages = Math.max(1, Math.ceil(rows.length / PROJECTED_ROWS));
    page = (page + pages) % pages;
    redraw(list, rows.slice(page * PROJECTED_ROWS, (page + 1) * PROJECTED_ROWS)
      .map(row => drawRow(row, top)));
    redraw(footer, el("b", boardStatus(league, board)),
      el("span.grow", measureText(league), " The line across a bar is its 95% interval."),
      pages > 1 && el("span", `Page ${page + 1} of ${pages}`));
  }

  /** @param {number} pages */
  function turn(pages) {
    clearTimeout(turner);
    turner = setTimeout(turn, PROJECTED_PAGE_MS, 1);
    page += pages;
    draw();
  }

  document.title = `${league.title} league`;
  put(document.body, el("main.projector",
    el(".row.heading", emblem(league.game), heading, document.fullscreenEnabled &&
      iconButton("expand", "Full screen", () => toggleFullScreen(document.documentElement))),
    list, side, footer));
  addEventListener("keydown", ({key}) => {
    if (key === "ArrowRight" || key === "PageDown") turn(1);
    if (key === "ArrowLeft" || key === "PageUp") turn(-1);
  });
  watch(["standings"], "standings", fresh => {
    board = fresh;
    draw();
  });
  followLeague(league, draw);
  turn(0);
}
