// The projector: it follows whichever public match is being played, with nobody at the keys.
"use strict";

const RESULT_SHOWN_MS = 5000;
const HEAT_RESULT_SHOWN_MS = 60000;
const STALLED_MS = 30000;

// Only the arena seats bots alone on a deal of its own choosing.
const isHeat = table => Boolean(table?.seed_chosen) && table.seats.every(seat => seat.bot);

// The standings of a final, from the heats that this window has shown.
function createTally() {
  const empty = game => ({game, matches: [], scores: []});
  let tally = tabMemory.get("tally") ?? empty("");
  const element = el(".sheet.stack.tally", {hidden: true});
  const mean = ({sum, games}) => sum / games;

  function clear() {
    tabMemory.set("tally", tally = empty(""));
    element.hidden = true;
  }

  // Hides it unless it is of this game.
  function show(game) {
    element.hidden = tally.game !== game?.name;
    if (element.hidden) return;
    tally.scores.sort((a, b) => (mean(b) - mean(a)) * (game.fewer_is_better ? -1 : 1));
    put(element, el("h3", `Mean of ${count(tally.matches.length, "heat")}`),
      el("ol.people", tally.scores.map(entry =>
        el("li", el("bdi.grow", entry.name), el("b", figure(mean(entry)))))),
      el("button", {onclick: clear}, "Start again"));
  }

  function add(game, {match, outcomes}) {
    if (tally.game !== game.name) tally = empty(game.name);
    if (tally.matches.includes(match)) return;
    tally.matches.push(match);
    for (const {name, score} of outcomes) {
      let entry = tally.scores.find(each => each.name === name);
      if (!entry) tally.scores.push(entry = {name, sum: 0, games: 0});
      entry.sum += score;
      entry.games++;
    }
    tabMemory.set("tally", tally);
    show(game);
  }
  return {element, add, show};
}

function projectorScreen(visit, about) {
  const title = el("h1.grow"), arena = el(".arena"), over = el(".over"), people = el("ul.people");
  const tally = createTally(), address = about.url.replace(/^http:\/\/|\/$/g, "");
  const lobby = followLobby(visit, page => choose(tables = page.tables));
  const ticker = setInterval(choose, 500);
  let tables = [], match = null, shown = null, endedAt = 0;
  const passedOver = new Set();

  function drop() {
    // Leaving would give up a seat that this visitor holds.
    if (match?.table && match.seat() < 0) visit.send({leave: {match: match.code}});
    match?.destroy();
  }

  function watch() {
    const {code} = match;
    visit.ask({watch: {match: code}}).catch(() => match?.code === code && follow(null));
  }

  function follow(code) {
    drop();
    [match, shown, endedAt] = [code && followMatch(visit, about, code, draw), null, 0];
    if (match) watch();
    else draw();
  }

  // A final comes before all else. Otherwise it stays with a match that is moving, and lingers
  // on a result unless the next has begun.
  function choose() {
    const others = tables.filter(table => table.match !== match?.code && !passedOver.has(table.match));
    const heat = others.find(isHeat);
    const playing = heat ?? others.find(table => table.phase === "PLAYING");
    const next = playing ?? others.find(table => !table.bots_only);
    if (!match || match.table?.phase === "CANCELLED") {
      if (next || match) follow(next?.match);
    } else if (match.result) {
      passedOver.add(match.code);
      const shownMs = isHeat(match.table) && !heat ? HEAT_RESULT_SHOWN_MS
        : RESULT_SHOWN_MS / (playing ? 3 : 1);
      if (next && endedAt && Date.now() - endedAt > shownMs) follow(next.match);
    } else if (playing && match.table && !isHeat(match.table)) {
      const stalled = match.state && match.quietMs() > STALLED_MS;
      if (heat || stalled || match.table.phase === "WAITING") follow(playing.match);
    }
  }

  function welcome() {
    return el(".sheet.waiting", el(".invitation", qrCode(), el("div",
      el("p.faint", about.watch_only ? "The next match will show here, and at" : "Come and play at"),
      el("b.address", address), warningHelp(about))));
  }

  function draw() {
    const table = match?.table, game = table && gameNamed(about, table.game);
    title.textContent = game?.title ?? (visit.server || "Parlor");
    element.dataset.match = match?.code ?? "";
    element.toggleAttribute("data-playing", Boolean(match?.stage));
    put(people, table && !match.stage ? seatRows(table) : null);
    if (shown !== (match?.stage ?? table?.match ?? "welcome")) {
      shown = match?.stage ?? table?.match ?? "welcome";
      put(over);
      if (table) tally.show(isHeat(table) ? game : null);
      put(arena, match?.stage?.element ?? (table
        ? el(".sheet.waiting", el(".stack", invitation(about, table), people)) : welcome()), over);
    }
    if (match?.result && !endedAt) {
      endedAt = Date.now();
      put(over, resultSheet(match.result, -1));
      if (isHeat(table)) tally.add(game, match.result);
    }
  }

  const element = el("main.projector",
    el(".row", title, el("a.button", {href: "#"}, "Lobby"),
      iconButton("expand", "Full screen", () => toggleFullScreen(document.documentElement))),
    arena, el("aside", tally.element, el(".corner", qrCode(), address, warningHelp(about))));
  draw();

  return {
    element,
    sync() {
      lobby.sync();
      if (match) watch();
    },
    take(message) {
      lobby.take(message);
      match?.take(message);
    },
    destroy() {
      clearInterval(ticker);
      lobby.stop();
      drop();
    },
  };
}
