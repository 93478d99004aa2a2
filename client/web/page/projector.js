// The projector: it follows a public tournament, or else whichever public match is being played,
// with nobody at the keys.
"use strict";

const RESULT_SHOWN_MS = 5000;
const TOURNAMENT_RESULT_SHOWN_MS = 1200;
const STALLED_MS = 30000;
const PODIUM_FIRST_SECONDS = 60; // before the room's other games
const PODIUM_SECONDS = 900;
const PROJECTED_STANDINGS = 16;

/** @typedef {{match: string, phase: string, bots_only: boolean, tournament: string}} ListedTable */

/**
 * @param {Tournament[]} listed newest first
 * @param {number} ageSeconds of that list
 * @param {ListedTable[]} tables those of no tournament
 */
function tournamentToProject(listed, ageSeconds, tables) {
  const running = listed.filter(({stage}) => stage === "RUNNING");
  const last = listed.find(isOver);
  const podiumAge = last?.stage === "FINISHED" ? last.seconds_since_end + ageSeconds : Infinity;
  const first = running.find(({format}) => format === "heats") ?? running.at(-1);
  if (first || podiumAge < PODIUM_FIRST_SECONDS) return first ?? last;
  if (tables.some(({phase}) => phase === "PLAYING")) return undefined;
  return listed.find(({stage}) => stage === "GATHERING") ??
    (podiumAge < PODIUM_SECONDS && tables.length === 0 ? last : undefined);
}

/**
 * @param {Visit} visit
 * @param {About} about
 */
function projectorScreen(visit, about) {
  const title = el("h1.grow"), arena = el(".arena"), people = el("ul.people");
  const side = el(".sheet.side", {hidden: true}), note = el("p.faint");
  const result = el(".sheet.side.result", {hidden: true});
  const address = about.url.replace(/^https?:\/\/|\/$/g, "");
  const lobby = followLobby(visit, takeLobby), ticker = setInterval(choose, 200);
  const passedOver = new Set();
  /** @type {ListedTable[]} */
  let tables = [];
  /** @type {Tournament[]} */
  let listed = [];
  /** @type {Tournament | null} */
  let tournament = null;
  /** @type {any} */
  let match = null;
  /** @type {unknown} */
  let shown = null;
  let followed = "", listedAt = 0, arrived = 0, endedAt = 0;

  /** @param {{tables: ListedTable[]}} page */
  async function takeLobby(page) {
    listed = (await fetchTournaments(visit, false)).filter(({unlisted}) => !unlisted);
    [tables, listedAt] = [page.tables.filter(table => !table.tournament), Date.now()];
  }

  // Leaving would give up a place that this visitor holds.
  function dropMatch() {
    if (match?.table && match.seat() < 0) visit.send({leave: {match: match.code}});
    match?.destroy();
  }

  function dropTournament() {
    if (tournament?.following && !tournament.playing) {
      visit.send({leave_tournament: {tournament: followed}});
    }
  }

  function watchMatch() {
    const {code} = match;
    visit.ask({watch: {match: code}}).catch(() => match?.code === code && showMatch(""));
  }

  function watchTournament() {
    visit.ask({watch_tournament: {tournament: followed}}).then(takeTournament, () => {});
  }

  /** @param {ServerMessage} message */
  function takeTournament(message) {
    if (!message.tournament || message.tournament.tournament !== followed) return;
    [tournament, arrived] = [message.tournament, Date.now()];
    drawTournament();
    choose();
    draw();
  }

  /** @param {string} code or "" for none */
  function showMatch(code) {
    dropMatch();
    [match, shown, endedAt] = [code ? followMatch(visit, about, code, draw) : null, null, 0];
    if (match) watchMatch();
    else draw();
  }

  /** @param {string} code or "" for none */
  function showTournament(code) {
    dropTournament();
    [followed, tournament] = [code, null];
    drawTournament();
    showMatch("");
    if (code) watchTournament();
  }

  /** @param {Tournament} now */
  function chooseInTournament(now) {
    const live = openPairings(now).map(pairing => pairing.match).filter(code => code !== "");
    const isDone = !match || now.stage === "ABANDONED" ||
      (endedAt > 0 && Date.now() - endedAt > TOURNAMENT_RESULT_SHOWN_MS);
    const next = live.find(code => code !== match?.code) ?? "";
    if (isDone && (next || match)) showMatch(next);
    note.textContent = tournamentNote(now, arrived);
  }

  // It stays with a match that is moving, and lingers on a result unless the next has begun.
  function chooseAmongTables() {
    const others = tables.filter(table => table.match !== match?.code && !passedOver.has(table.match));
    const playing = others.find(table => table.phase === "PLAYING");
    const next = playing ?? others.find(table => !table.bots_only);
    if (!match || match.table?.phase === "CANCELLED") {
      if (next || match) showMatch(next?.match ?? "");
    } else if (match.result) {
      passedOver.add(match.code);
      const shownMs = RESULT_SHOWN_MS / (playing ? 3 : 1);
      if (next && endedAt && Date.now() - endedAt > shownMs) showMatch(next.match);
    } else if (playing && match.table) {
      const stalled = match.state && match.quietMs() > STALLED_MS;
      if (stalled || match.table.phase === "WAITING") showMatch(playing.match);
    }
  }

  function choose() {
    const wanted = tournamentToProject(listed, (Date.now() - listedAt) / 1000, tables);
    if ((wanted?.tournament ?? "") !== followed) showTournament(wanted?.tournament ?? "");
    if (tournament) chooseInTournament(tournament);
    else if (!followed) chooseAmongTables();
  }

  function stillPicture() {
    if (tournament) return el(".stack", tournamentCentre(tournament, about), note);
    if (match?.table) return el(".stack", invitation(about, match.table), people);
    return el(".invitation", qrCode(), el("div",
      el("p.faint", about.watch_only ? "The next match will show here, and at" : "Come and play at"),
      el("b.address", address), warningHelp(about)));
  }

  function drawTournament() {
    side.hidden = !tournament;
    if (!tournament) return;
    put(title, el("bdi", tournament.heading), el("small.faint", tournament.title));
    put(side, standingsList(tournament, PROJECTED_STANDINGS));
  }

  function draw() {
    const table = match?.table;
    if (!tournament) title.textContent = table ? gameNamed(about, table.game).title : visit.server || "Parlor";
    element.dataset.match = match?.code ?? "";
    element.toggleAttribute("data-playing", Boolean(match?.stage) && tournament?.open !== false);
    put(people, table && !match.stage ? seatRows(table) : null);
    const wanted = match?.stage ?? tournament ?? table?.match ?? "welcome";
    if (shown !== wanted) {
      shown = wanted;
      result.hidden = true;
      put(arena, match?.stage?.element ?? el(".sheet.waiting", stillPicture()));
    }
    if (match?.result && !endedAt) {
      endedAt = Date.now();
      // A tournament's own heading and standings tell how it stands.
      result.hidden = Boolean(tournament);
      put(result, resultParts(match.result, table, -1));
    }
  }

  const element = el("main.projector",
    el(".row", title, el("a.button", {href: "#"}, "Lobby"),
      iconButton("expand", "Full screen", () => toggleFullScreen(document.documentElement))),
    arena, el("aside", result, side, el(".corner", qrCode(), address, warningHelp(about))));
  draw();

  return {
    element,
    sync() {
      lobby.sync();
      if (followed) watchTournament();
      if (match) watchMatch();
    },
    /** @param {ServerMessage} message */
    take(message) {
      lobby.take(message);
      match?.take(message);
      takeTournament(message);
    },
    destroy() {
      clearInterval(ticker);
      lobby.stop();
      dropMatch();
      dropTournament();
      followed = "";
    },
  };
}
