// The report's lists of games: one entrant's, which can be sorted, and the faults by cause.
"use strict";

/**
 * @typedef {{entrant: number, rank: number, score: number, worst: boolean, fault?: string,
 *   detail?: string, cause?: number}} ReportSeat
 * @typedef {{index: number, film: string, map: number, deal: number, seats: ReportSeat[]}} ReportGame
 * @typedef {{game: ReportGame, seat: number, own: ReportSeat}} Appearance
 */

/** @type {(games: ReportGame[]) => Appearance[]} */
const appearancesIn = games =>
  games.flatMap(game => game.seats.map((own, seat) => ({game, seat, own})));

/**
 * @param {any} report
 * @param {Appearance[]} appearances
 */
function appearancesTable(report, appearances) {
  const rivals = appearances.some(({game}) => game.seats.length > 1);
  return table(["Game", " Score", rivals && " Place", rivals && "Against", "Fault"], appearances,
    ({game, seat, own}) => el("tr",
      el("td", gameLink(report, game, seat), " ",
        own.worst && el("span.badge.worst", game.map < 0 ? "worst" : "worst on this map")),
      el("td.number", el("b", figure(own.score))), rivals && el("td.number", String(own.rank)),
      rivals && el("td", game.seats.filter(each => each !== own).map(rival =>
        el("span.rival", entrantLink(report, rival.entrant), ` ${figure(rival.score)}`))),
      el("td.cause", faultBadge(own.fault), " ", own.detail)));
}

/**
 * @param {any} report
 * @param {Appearance[]} appearances of one entrant
 */
function sortableGames(report, appearances) {
  /** @type {(appearance: Appearance) => number} */
  const merit = ({own}) => report.fewerIsBetter ? -own.score : own.score;
  /** @type {Record<string, (one: Appearance, other: Appearance) => number>} */
  const orders = {
    "As played": (one, other) => one.game.index - other.game.index,
    "Worst first": (one, other) =>
      Number(other.own.worst) - Number(one.own.worst) || merit(one) - merit(other),
    "Best first": (one, other) => merit(other) - merit(one),
    "Faults first": (one, other) => Number(!one.own.fault) - Number(!other.own.fault),
  };
  const list = el("div");
  const choice = el("select", {onchange: sort},
    Object.keys(orders).map(name => el("option", name)));

  function sort() {
    tabMemory.set("gameOrder", choice.value);
    put(list, appearancesTable(report, [...appearances].sort(orders[choice.value])));
  }

  choice.value = tabMemory.get("gameOrder") ?? choice.value;
  sort();
  return [appearances.length > 1 && el("label.row", el("span.faint", "Order"), choice), list];
}

/**
 * The faults of each entrant and cause together, the best entrant's first.
 * @param {ReportGame[]} games
 * @returns {Appearance[][]}
 */
function faultsByCause(games) {
  /** @type {Map<string, Appearance[]>} */
  const causes = new Map();
  for (const appearance of appearancesIn(games).filter(({own}) => own.fault)) {
    const key = `${appearance.own.entrant} ${appearance.own.cause}`;
    const alike = causes.get(key) ?? [];
    alike.push(appearance);
    causes.set(key, alike);
  }
  return [...causes.values()].sort(([one], [other]) => one.own.entrant - other.own.entrant);
}

/**
 * Contents that are made only when they are opened.
 * @param {string} summary
 * @param {() => unknown} contents may return a promise
 */
function folded(summary, contents) {
  const body = el("div");
  return el("details", {ontoggle: async () => put(body, await contents())},
    el("summary", summary), body);
}

/**
 * @param {any} report
 * @param {Appearance[][]} causes
 */
function faultsTable(report, causes) {
  return table(["Entrant", " Games", "Fault", "Cause"], causes, alike => {
    const [{game, seat, own}] = alike;
    const log = async () => {
      const film = await loadFilm(game.film);
      return el("pre.log", film.logs.get(seat) ?? (film.problem || "It printed nothing."));
    };
    const links = () => alike.map(each => el("span.rival", gameLink(report, each.game, each.seat)));
    return el("tr.top", el("td", entrantLink(report, own.entrant)),
      el("td.number", String(alike.length)), el("td", faultBadge(own.fault)),
      el("td.cause", el("p", gameLink(report, game, seat), " ", own.detail), folded("Log", log),
        alike.length > 1 && folded(`All ${alike.length} games`, links)));
  });
}
