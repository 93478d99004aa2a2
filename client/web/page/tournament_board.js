// A tournament's standings, tables, bracket and podium, drawn from the server's message as it is.
"use strict";

/**
 * These follow proto/tournament.proto.
 * @typedef {{rank: number, name: string, figure: string, points: number, tie_break: number,
 *   games: number, entrant: number, status: string}} TournamentStanding
 * @typedef {{entrant: number, name: string, score: number, won: boolean,
 *   fills_in: boolean}} TournamentSeat
 * @typedef {{round: number, slot: number, match: string, decided: boolean, note: string,
 *   seats: TournamentSeat[]}} TournamentPairing
 * @typedef {{tournament: string, format: string, games: string[], stage: string, title: string,
 *   heading: string, note: string, figure_name: string, unlisted: boolean, entrants: number,
 *   round: number, rounds: number, next_ms: number, seconds_since_end: number, ended: number,
 *   standings: TournamentStanding[], pairings: TournamentPairing[], open: boolean, you: number,
 *   following: boolean, playing: boolean, match: string, may_start: boolean,
 *   may_end: boolean}} Tournament
 */

const PODIUM_RANKS = [1, 2, 3];
const NAMES_ON_A_STEP = 4;
const BRACKET_ROUNDS_SHOWN = 5;

/** @param {Tournament} tournament */
const isOver = ({stage}) => stage === "FINISHED" || stage === "ABANDONED";

/** @param {Tournament} tournament */
const latestPairings = ({pairings, round}) => pairings.filter(pairing => pairing.round === round);

/** @param {Tournament} tournament */
const openPairings = tournament =>
  isOver(tournament) ? [] : tournament.pairings.filter(pairing => !pairing.decided);

/** @param {{entrant: number}} who */
const entrantDot = ({entrant}) => seatDot(entrant % SEAT_COLOURS.length);

/**
 * @param {Tournament} tournament
 * @param {number} most rows; the reader's own is shown in any case
 */
function standingsList({standings, you, entrants, figure_name, format}, most = Infinity) {
  const hasResults = standings.some(({games, points}) => games > 0 || points > 0);
  const hasTieBreaks = standings.some(({tie_break}) => tie_break > 0);
  const shown = standings.filter(({entrant}, place) => place < most || entrant === you);
  const unranked = format === "heats" ? "Finalists" : `${entrants} entered`;
  return el(".standings", {style: {"--rows": shown.length}},
    el(".row", el("h3.grow", hasResults ? "Standings" : unranked),
      hasResults && el("small.faint", figure_name, hasTieBreaks && ", tie-break")),
    el("ol.people", shown.map(standing => el("li",
      hasResults && el("span.place", {"data-rank": standing.rank}, String(standing.rank)),
      entrantDot(standing), el("bdi.grow", standing.name),
      standing.entrant === you && el("span.badge", "you"),
      standing.status !== "" && el("span.badge.bad", standing.status),
      hasResults && el("b", standing.figure),
      hasTieBreaks && el("small.faint.tie-break", figure(standing.tie_break))))),
    entrants > shown.length && el("small.faint", `and ${entrants - shown.length} more`));
}

/**
 * Those who share a rank share its step.
 * @param {Tournament} tournament
 */
function podium({standings}) {
  return el(".podium", PODIUM_RANKS.map(rank => {
    const sharers = standings.filter(standing => standing.rank === rank);
    const unnamed = sharers.length - NAMES_ON_A_STEP;
    return sharers.length > 0 && el(".step", {"data-rank": rank},
      sharers.slice(0, NAMES_ON_A_STEP).map(standing =>
        el("p", entrantDot(standing), " ", el("bdi", standing.name))),
      unnamed > 0 && el("p.faint", `and ${unnamed} more`), el("b", String(rank)));
  }));
}

/**
 * @param {TournamentPairing} pairing
 * @param {((match: string) => void)=} show opens its game
 */
function pairingCard({seats, match, decided, note}, show) {
  const isLive = match !== "" && !decided;
  return el(".pairing", {"data-live": isLive},
    el("ul.people.grow", seats.map(seat => el("li", {"data-won": seat.won}, entrantDot(seat),
      el("bdi.grow", seat.name), seat.fills_in && el("span.badge", "fills in"),
      decided && match !== "" && el("span", figure(seat.score))))),
    note !== "" && el("small.faint", note),
    isLive && (show ? el("button", {onclick: () => show(match)}, "Watch") : el("span.badge.bad", "live")));
}

/**
 * @param {Tournament} tournament
 * @param {((match: string) => void)=} show
 */
function bracket({pairings, round: latest, rounds}, show) {
  const first = Math.max(pairings[0].round, Math.min(latest, rounds - BRACKET_ROUNDS_SHOWN + 1));
  return el(".bracket", Array.from({length: rounds - first + 1}, (_, column) => {
    const round = first + column, drawn = pairings.filter(pairing => pairing.round === round);
    return el(".bracket-round", {"data-latest": round === latest},
      drawn.length > 0 ? drawn.map(pairing => pairingCard(pairing, show))
      : Array.from({length: 2 ** Math.min(rounds - round, BRACKET_ROUNDS_SHOWN)},
        () => el(".pairing.faint", "?")));
  }));
}

/**
 * What stands beside the standings: the way in, the tables, the bracket or the podium.
 * @param {Tournament} tournament
 * @param {About} about
 * @param {((match: string) => void)=} show
 */
function tournamentCentre(tournament, about, show) {
  const link = `${about.url}#join/${tournament.tournament}`;
  const isFinished = tournament.stage === "FINISHED";
  if (tournament.round === 0 && tournament.open) {
    return el(".invitation", qrCode(tournament.tournament), el("div",
      el("p.faint", "People and bots enter with"), el("b.code", tournament.tournament),
      el("p", el("a", {href: link}, link))));
  }
  if (tournament.format === "knockout" && tournament.pairings.length > 0) {
    return [isFinished && podium(tournament), bracket(tournament, show)];
  }
  return isFinished ? podium(tournament)
    : el(".pairings", latestPairings(tournament).map(pairing => pairingCard(pairing, show)));
}

/**
 * The note, or the countdown to the next round.
 * @param {Tournament} tournament
 * @param {number} arrived when the message came
 */
function tournamentNote({note, next_ms}, arrived) {
  const seconds = Math.ceil((arrived + next_ms - Date.now()) / 1000);
  return note || (seconds > 0 ? `Starts in ${seconds}` : "");
}
