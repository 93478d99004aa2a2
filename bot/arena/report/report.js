// The report's screens, chosen by the address's fragment so that Back and bookmarks work.
"use strict";

// `report` is what summary.c wrote. With `own`, this is one entrant's page.
function showReport(report) {
  const entrants = Object.values(report.entrants);
  const games = report.games.map(([index, film, map, deal, seats]) => ({index, film, map, deal,
    seats: seats.map(([entrant, rank, score, worst, fault, cause, detail]) =>
      ({entrant, rank, score, worst: Boolean(worst), fault, cause, detail}))}));
  const faults = faultsByCause(games);
  const title = report.title || report.gameTitle;
  const main = el("main.stack"), tabs = el("nav");
  let open = null;

  function standingsScreen() {
    return [entrants.length > 2 && podium(report, entrants), standingsTable(report, entrants),
      el("p.faint", report.byShare &&
        "The share is of the most points that each map allows, so every map counts alike. ",
        `The score is the mean per game${report.fewerIsBetter ? "; fewer is better" : ""}.`,
        report.tooFewDeals ? " There are too few deals to tell any places apart."
          : " Where places are too close to call, other deals could well have changed their order."),
      report.absences.length > 0 &&
        [el("h2", "Students for whom no bot played"), absencesTable(report.absences)]];
  }

  function notesScreen() {
    const notes = [
      ...report.warnings.map(text => ["Warning", "", text]),
      ...report.skipped.map(({path, why}) => ["Skipped", path, why]),
      ...entrants.flatMap(({index, warnings}) =>
        warnings.map(text => ["Warning", entrantLink(report, index), text]))];
    return table(["Kind", "About", "Note"], notes, ([kind, about, text]) =>
      el("tr", el("td", kind), el("td", about), el("td.cause", text)));
  }

  const tile = (label, value, note) =>
    el(".sheet", el("small.faint", label), el("b.big", value), el("small.faint", note));

  function squareFigures({score, share}, own) {
    return el(".figures", share != null && tile("Share of the points", percentText(share)),
      tile("Mean score", figure(score)),
      tile("Games", String(own.length), count(own.filter(each => each.own.fault).length, "fault")));
  }

  function entrantFigures(entrant) {
    return el(".figures",
      tile("Place", `${entrant.rank} of ${report.entrantCount}`,
        report.tooFewDeals ? "too few deals to tell"
          : tiedPlaces(entrant) && `too close to call: ${tiedPlaces(entrant)}`),
      report.byShare && tile("Share of the points", percentText(entrant.share),
        entrant.shareLow !== null && `95% interval: ${rankedFigure(report, entrant).interval}`),
      tile("Mean score", figure(entrant.score),
        entrant.low !== null && `95% interval: ${intervalText(entrant)}`),
      entrant.elo !== null && tile("Elo", figure(entrant.elo, 0)),
      tile("Games", String(entrant.games), `${count(entrant.faults, "fault")}`));
  }

  // `column` narrows the games to one square of the score table.
  function entrantScreen(index, column) {
    const entrant = report.entrants[index];
    const meets = (game, other) => game.seats.some(seat => seat.entrant === other);
    const square = entrant.cells[column], cross = report.table === "cross";
    const own = appearancesIn(games.filter(game => meets(game, index) &&
      (!square || (cross ? meets(game, column) : game.map === column))))
      .filter(each => each.own.entrant === index);
    const leftOut = report.own !== undefined && own.some(({game}) => !films.has(game.film));
    return [
      el(".row", el("h2.grow", el("bdi", entrant.name), square && (cross
        ? [" against ", el("bdi", report.entrants[column].name)]
        : [" on ", el("bdi", report.maps[column])])), el("code.faint", entrant.source),
        Boolean(entrant.file) && entrant.file !== entrant.source &&
          el("span.faint", "played ", el("code", entrant.file)),
        square && el("a.button", {href: `#entrant/${index}`}, "All its games"),
        entrant.page && el("a.button", {href: `entrants/${encodeURIComponent(entrant.page)}`},
          "Page to hand back")),
      square ? squareFigures(square, own) : entrantFigures(entrant),
      entrant.warnings.map(text => el("p.sheet.bad", text)),
      entrant.harmlessErrors && el("p.sheet.faint", entrant.harmlessErrors),
      reviewList(report, own),
      sortableGames(report, own),
      leftOut && el("p.faint", "This page carries the worst and best games, each kind of fault and " +
        "some others. The organiser has all the replays.")];
  }

  async function showGame(game, seat, step) {
    const address = location.hash, film = await loadFilm(game.film);
    if (address !== location.hash) return;
    const {entrant} = game.seats[seat];
    open = {game, replay: createReplay(report, game, seat, film)};
    put(main, el(".row", el("a.button", {href: `#entrant/${entrant}`}, icon("back"), " ",
      el("bdi", report.entrants[entrant].name)), el("h2", gameTitle(report, game))),
    open.replay.element);
    open.replay.start(step);
  }

  const noteCount = report.own === undefined && report.warnings.length + report.skipped.length +
    entrants.reduce((sum, entrant) => sum + entrant.warnings.length, 0);
  const screens = report.own !== undefined ? [] : [
    ["standings", "Standings", standingsScreen],
    report.table && ["table", report.table === "cross" ? "Cross table" : "By map",
      () => scoreTable(report, entrants)],
    faults.length && ["faults", `Faults (${faults.length})`, () => faultsTable(report, faults)],
    noteCount && ["notes", `Notes (${noteCount})`, notesScreen],
  ].filter(Boolean);

  function route() {
    const [kind, ...rest] = location.hash.slice(1).split("/"), [first, second] = rest.map(Number);
    const game = kind === "game" ? games.find(({index}) => index === first) : null;
    const step = open && open.game === game ? open.replay.step() : undefined;
    open?.replay.destroy();
    open = null;
    let screen = null;
    document.body.classList.toggle("watching", Boolean(game));
    if (game?.seats[second]) showGame(game, second, step);
    else if (report.own !== undefined) put(main, entrantScreen(report.own));
    else if (kind === "entrant" && report.entrants[first]) put(main, entrantScreen(first, second));
    else put(main, (screen = screens.find(([name]) => name === kind) ?? screens[0])[2]());
    put(tabs, screens.map(([name, label]) =>
      el("a", {href: `#${name}`, "aria-current": name === screen?.[0] && "page"}, label)));
  }

  const facts = [report.gameTitle, report.format, count(report.entrantCount, "entrant"),
    report.own === undefined && count(games.length, "game"), ...report.facts];
  document.title = report.own === undefined ? title : `${report.entrants[report.own].name}: ${title}`;
  document.body.append(el("header", emblem(report.game),
    el(".grow", el("h1", title), el("p", facts.filter(Boolean).join(" \u00b7 "))), tabs), main);
  addEventListener("hashchange", () => {
    route();
    scrollTo(0, 0);
  });
  route();
}
