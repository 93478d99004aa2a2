// The report's tables: standings, scores by map or rival, games and faults.
"use strict";

const faultBadge = fault => fault && el("span.badge.bad", fault);

function entrantLink(report, index) {
  const name = el("bdi", report.entrants[index].name);
  return report.own === undefined ? el("a.name", {href: `#entrant/${index}`}, name) : name;
}

function tiedPlaces({tiedFrom, tiedTo}) {
  return tiedFrom < tiedTo ? `${tiedFrom}\u2013${tiedTo}` : "";
}

function intervalText({low, high}) {
  return low === null ? "" : `${figure(low)} to ${figure(high)}`;
}

// The figure that an entrant is ranked by, with its interval.
function rankedFigure(report, entrant) {
  const {score, low, high, share, shareLow, shareHigh} = entrant;
  return report.byShare ? {value: share, low: shareLow, high: shareHigh, text: percentText(share),
    interval: shareLow === null ? "" : `${percentText(shareLow)} to ${percentText(shareHigh)}`}
    : {value: score, low, high, text: score.toFixed(2), interval: intervalText(entrant)};
}

// A place that is shared by more than the podium holds is left to the table.
function podium(report, entrants) {
  const best = entrants.slice(0, 3).filter(({rank}) => rank !== entrants[3]?.rank);
  return best.length > 0 && el(".podium", best.map(entrant =>
    el(".sheet", {"data-rank": entrant.rank}, placeBadge(entrant.rank),
      el("h2", entrantLink(report, entrant.index)),
      el("b.big", report.byShare ? percentText(entrant.share) : figure(entrant.score)),
      el("small.faint", tiedPlaces(entrant) && `too close to call: ${tiedPlaces(entrant)}`))));
}

function standingsTable(report, entrants) {
  const ends = entrants.flatMap(entrant => [entrant.score, entrant.high ?? 0]);
  const top = report.byShare ? 1 : ends.reduce((most, end) => Math.max(most, end), 0) || 1;
  const hasFiles = entrants.some(entrant => entrant.file);
  const hasElo = entrants.some(entrant => entrant.elo !== null);
  const hasErrors = entrants.some(entrant => entrant.errors);
  const ranked = entrant => rankedFigure(report, entrant);
  const bar = estimate =>
    el(".interval", intervalBar(estimate, top, report.fewerIsBetter), el("small.faint", estimate.interval));
  return table(["Place", "Entrant", report.byShare ? " Share" : " Score", "95% interval",
    report.byShare && " Score", "Too close to call", hasElo && " Elo",
    " Games", " Faults", hasErrors && " Moves lost", hasFiles && "File"], entrants, entrant => el("tr",
    el("td", placeBadge(entrant.rank)), el("td", entrantLink(report, entrant.index)),
    el("td.number", el("b", ranked(entrant).text)), el("td", bar(ranked(entrant))),
    report.byShare && el("td.number", entrant.score.toFixed(2)),
    el("td.faint", tiedPlaces(entrant) && `places ${tiedPlaces(entrant)}`),
    hasElo && el("td.number", entrant.elo === null ? "" : figure(entrant.elo, 0)),
    el("td.number", String(entrant.games)),
    el("td.number", entrant.faults ? el("span.badge.bad", String(entrant.faults)) : ""),
    hasErrors && el("td.number", entrant.errors
      ? el("a", {href: `#entrant/${entrant.index}`}, el("span.badge.bad", String(entrant.errors))) : ""),
    hasFiles && el("td.faint", entrant.file)));
}

function absencesTable(absences) {
  return table(["Student", "Id", "Reason"], absences, ({name, id, reason}) =>
    el("tr", el("td", el("bdi", name)), el("td.faint", id), el("td.cause", reason)));
}

// A function from a square to how good it is, from 0 to 1: its share of the map's points where
// that is known, and else its standing among these squares.
function shading(report, cells) {
  const known = cells.filter(Boolean).map(cell => cell.score);
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const most = known.reduce((a, b) => Math.max(a, b), -Infinity);
  return ({score, share}) => share ?? (most === least ? 0
    : (report.fewerIsBetter ? most - score : score - least) / (most - least));
}

function scoreTable(report, entrants) {
  const cross = report.table === "cross";
  const columns = cross ? entrants.map(entrant => entrant.name) : report.maps;
  const overall = cross && shading(report, entrants.flatMap(entrant => entrant.cells));
  const shades = columns.map((_, column) =>
    overall || shading(report, entrants.map(entrant => entrant.cells[column])));
  const headings = columns.map(name => ` ${name}`);
  const sheet = table(["Place", "Entrant", ...headings], entrants, entrant => el("tr",
    el("td", placeBadge(entrant.rank)), el("td", entrantLink(report, entrant.index)),
    columns.map((name, column) => {
      const cell = entrant.cells[column];
      return !cell ? el("td") : el("td.heat",
        {style: {background: `rgb(47 174 107 / ${0.04 + 0.5 * shades[column](cell)})`}},
        el("a", {href: `#entrant/${entrant.index}/${column}`, title: name},
          figure(cell.score, cell.score < 10 ? 2 : 1)));
    })));
  sheet.classList.toggle("wide", columns.length > 8);
  return [el("p.faint", cross ? "Each square is the row's mean score against the column."
    : "Each square is a mean score. Greener is better."), sheet];
}

function gameTitle(report, game) {
  return `${game.map < 0 ? "Deal" : `${report.maps[game.map]}, deal`} ${game.deal + 1}`;
}

function gameLink(report, game, seat) {
  const title = gameTitle(report, game);
  return report.own !== undefined && !films.has(game.film) ? title
    : el("a.game", {href: `#game/${game.index}/${seat}`}, icon("play"), title);
}
