// The projector: it follows whichever public match is being played, with nobody at the keys.
"use strict";

const RESULT_SHOWN_MS = 5000;
const STALLED_MS = 30000;

// Adds up the results shown, for as long as the game stays the same: the heats of a final.
function createTally() {
  const tally = tabMemory.get("tally") ?? {game: "", matches: [], scores: []};
  const element = el(".sheet.stack.tally");

  function draw(game) {
    element.hidden = !tally.scores.length;
    tally.scores.sort((a, b) => game.fewer_is_better ? a.sum / a.games - b.sum / b.games
      : b.sum - a.sum);
    put(element, el("h3", `After ${count(tally.matches.length, "game")}`),
      el("ol.people", tally.scores.map(({name, sum, games}) => el("li", el("bdi.grow", name),
        el("small.faint", `in ${games}`), el("b", figure(sum))))));
  }

  function add(game, {match, outcomes}) {
    if (tally.game !== game.name) Object.assign(tally, {game: game.name, matches: [], scores: []});
    if (tally.matches.includes(match)) return;
    tally.matches.push(match);
    for (const {name, score} of outcomes) {
      let entry = tally.scores.find(each => each.name === name);
      if (!entry) tally.scores.push(entry = {name, sum: 0, games: 0});
      entry.sum += score;
      entry.games++;
    }
    tabMemory.set("tally", tally);
    draw(game);
  }
  return {element, add, draw, game: () => tally.game};
}

function projectorScreen(visit, about) {
  const title = el("h1.grow"), arena = el(".arena"), over = el(".over"), people = el("ul.people");
  const tally = createTally();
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
    [match, shown, endedAt] = [code && followMatch(visit, code, draw), null, 0];
    if (match) watch();
    else draw();
  }

  // It stays with a match that is moving, and lingers on a result unless the next has begun.
  function choose() {
    const others = tables.filter(table => table.match !== match?.code && !passedOver.has(table.match));
    const playing = others.find(table => table.phase === "PLAYING");
    const next = playing ?? others.find(table => !table.bots_only);
    if (!match || match.table?.phase === "CANCELLED") {
      if (next || match) follow(next?.match);
    } else if (match.result) {
      passedOver.add(match.code);
      if (next && Date.now() - endedAt > RESULT_SHOWN_MS / (playing ? 3 : 1)) follow(next.match);
    } else if (playing && match.table && (!match.state || match.quietMs() > STALLED_MS)) {
      if (match.table.phase === "WAITING" || match.state) follow(playing.match);
    }
  }

  function welcome() {
    return el(".sheet.waiting", el(".invitation", qrCode(), el("div",
      el("p.faint", about.watch_only ? "The next match will show here, and at" : "Come and play at"),
      el("b.address", about.url.replace(/^http:\/\/|\/$/g, "")))));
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
      put(arena, match?.stage?.element ?? (table
        ? el(".sheet.waiting", el(".stack", invitation(about, table), people)) : welcome()), over);
    }
    if (match?.result && !endedAt) {
      endedAt = Date.now();
      put(over, resultSheet(match.result, -1));
      tally.add(game, match.result);
    }
  }

  const element = el("main.projector",
    el(".row", title, el("a.button", {href: "#"}, "Lobby"),
      iconButton("expand", "Full screen", () => toggleFullScreen(document.documentElement))),
    arena, el("aside", tally.element,
      el(".corner", qrCode(), about.url.replace(/^http:\/\/|\/$/g, ""))));
  tally.draw(gameNamed(about, tally.game()));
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
