// The visitor's finished matches and tournaments.
"use strict";

/**
 * @param {Visit} visit
 * @param {About} about
 * @param {PastMatch} past
 */
function historyRow(visit, about, past) {
  const seat = past.outcomes.findIndex(({name}) => name === visit.name);
  const rivals = past.outcomes.filter((_, each) => each !== seat).map(({name}) => name);
  const when = new Date(1000 * past.ended).toLocaleString([], {dateStyle: "medium", timeStyle: "short"});
  return el("li", {"data-match": past.match}, emblem(past.game),
    el(".grow", el("b", el("bdi", verdictOf(past, seat))),
      seat >= 0 && el("div", `You: ${summaryOf(past, seat)}`),
      el("p.faint", gameNamed(about, past.game).title,
        rivals.length > 0 && [" against ", el("bdi", rivals.join(", "))]),
      el("small.faint", when)),
    el(".row", el("a.button", {href: `#result/${past.match}`}, "Result"),
      el("a.button", {href: `#replay/${past.match}`}, "Replay")));
}

/** @type {(visit: Visit, about: About) => PageScreen} */
function historyScreen(visit, about) {
  const list = el("ul.matches.history"), more = busyButton("button", () => load(next), "Show more");
  let next = 0;

  /** @param {number} from */
  async function load(from) {
    /** @type {{history: {matches: PastMatch[], next: number}}} */
    const {history} = await visit.ask({get_history: {from, or_recent: true}});
    if (from === 0) put(list);
    list.append(...history.matches.map(past => historyRow(visit, about, past)));
    list.dataset.loaded = true;
    next = history.next;
    more.hidden = !next;
  }

  more.hidden = true;
  const tournaments = el("ul.matches.history"), tournamentSheet = el(".sheet", {hidden: true}, tournaments);

  async function sync() {
    await load(0).catch(toastError);
    const past = await fetchTournaments(visit, true);
    put(tournaments, past.map(tournament => tournamentRow(about, tournament)));
    tournamentSheet.hidden = past.length === 0;
  }

  return {
    element: el("main.lobby.stack",
      el(".row", el("h2.grow", "Your history"), el("a.button", {href: "#"}, "Lobby")),
      tournamentSheet, el(".sheet.stack", list, more)),
    sync,
    take: ({result}) => result && sync(),
    destroy() {},
  };
}
