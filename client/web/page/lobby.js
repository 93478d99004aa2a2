// The lobby: a card for each game, the live list of matches, and joining by code.
"use strict";

function gameCard(visit, game) {
  return el("button.game-card", {"data-game": game.name, onclick: () => showSetup(visit, game)},
    emblem(game.name), el("h3", game.title),
    el("small.faint", game.min_seats === game.max_seats ? count(game.max_seats, "player")
      : `${game.min_seats} to ${game.max_seats} players`));
}

function matchRow(visit, about, table) {
  const seated = table.seats.filter(seat => seat.name),
    open = table.seats.filter(seat => !seat.name && (!seat.kept_for || seat.kept_for === visit.name)).length;
  const mayJoin = table.phase === "WAITING" && open && !table.bots_only && !about.watch_only;
  const own = table.seats.some(seat => seat.name === visit.name);
  return el("li", {"data-match": table.match}, emblem(table.game),
    el(".grow", el("b", gameNamed(about, table.game).title), " ",
      el(table.phase === "WAITING" ? "span.badge" : "span.badge.bad",
        table.phase !== "WAITING" ? "live" : open ? `${count(open, "seat")} open` : "reserved"),
      el("p.faint", seated.map((seat, index) => [index > 0 && ", ", el("bdi", seat.name)])),
      mayJoin ? el("p.faint.terms", [table.summary, table.rating_note].filter(Boolean).join(". ")) : null),
    el(".row", visit.room?.state?.hosting && el("button", {onclick: () => confirmThen("End this match, with no winner?",
      "End it", () => actAsHost(visit, "END_MATCH", table.match))}, "End"),
    !own && el("a.button", {href: `#watch/${table.match}`}, "Watch"),
    (own || mayJoin) ? el("a.button.primary", {href: `#join/${table.match}`}, own ? "Return" : "Join")
      : null));
}

function botHelp(about) {
  return el(".sheet.stack", el("h3", "Bring your own bot"),
    el("p.faint", "It runs on your computer. Save ",
      el("a", {href: "parlor_connect.py", download: true}, "parlor_connect.py"),
      " beside it, and then:"),
    el("pre.command", `python parlor_connect.py ${about.url} my_brain.py --game sheep`));
}

function lobbyScreen(visit, about) {
  const list = el("ul.matches"), present = el("span.faint");
  const more = el("button", {hidden: true, onclick: () => lobby.extend()}, "Show more");
  const rows = new Map(), tournaments = lobbyTournaments(visit, about);
  const room = roomSheet(visit, about), resume = el(".stack");
  let isHost = Boolean(visit.room?.state?.hosting);
  const lobby = followLobby(visit, ({tables, players, next}) => {
    // A row that has not changed stays where it is, so that a tap on it is not lost.
    const wanted = new Map(tables.map(table => [JSON.stringify([table, isHost]), table]));
    for (const [key, row] of rows) {
      if (!wanted.has(key) && rows.delete(key)) row.remove();
    }
    [...wanted].forEach(([key, table], place) => {
      if (rows.has(key)) return;
      rows.set(key, matchRow(visit, about, table));
      list.insertBefore(rows.get(key), list.children[place] ?? null);
    });
    tournaments.refresh();
    list.dataset.loaded = true;
    present.textContent = `${players} here`;
    more.hidden = !next;
  });

  function drawRoom() {
    const state = visit.room.state;
    room.draw();
    resume.hidden = !state?.unfinished.length;
    put(resume, state?.unfinished.map(({match, text}) => el(".sheet.row", el("b.grow", text),
      el("a.button.primary", {href: `#join/${match}`}, "Go back to it"))));
    if (isHost === Boolean(state?.hosting)) return;
    isHost = !isHost;
    lobby.sync();
  }
  resume.hidden = true;
  if (visit.room) (visit.room.changed = drawRoom)();

  function destroy() {
    lobby.stop();
    if (visit.room) visit.room.changed = null;
  }

  const element = el("main.lobby.stack", resume, codeForm(about),
    !about.watch_only && [el("h2", "Start a match"),
      el(".game-cards", about.games.map(game => gameCard(visit, game)))],
    el(".columns",
      el(".stack", tournaments.element,
        el(".sheet.stack", el(".row", el("h3.grow", "Matches now"), present), list, more)),
      el(".stack", room.element, !about.watch_only && botHelp(about))));
  return {element, sync: lobby.sync, take: lobby.take, destroy};
}
