// A finished match, in the words that the server sends.
"use strict";

/**
 * @param {Ending} ending
 * @param {number} seat the reader's, or -1
 */
function verdictOf({text}, seat) {
  if (seat >= 0 && text?.winners === 1 << seat) return "You win";
  return text?.verdict.replace(/\.$/, "") ?? "The game is over";
}

/** @type {(ending: Ending, seat: number) => string} */
const summaryOf = ({text, outcomes}, seat) =>
  text?.summaries[seat] ?? `a score of ${figure(outcomes[seat].score)}`;

/**
 * Only a winner gets gold, and a seat that is out gets no other medal.
 * @param {Ending} ending
 * @param {number} seat
 */
function placeOf({text, outcomes}, seat) {
  const {rank, fault} = outcomes[seat];
  const hasMedal = rank === 1 ? !text || text.winners >> seat & 1 : !fault;
  return el("span.place", {"data-rank": hasMedal ? rank : null}, String(rank));
}

/**
 * @param {Result} result
 * @param {Table} table
 * @param {number} ownSeat or -1
 */
function resultParts(result, table, ownSeat) {
  const {outcomes} = result, hasPlaces = result.text?.winners !== 0;
  const seats = [...outcomes.keys()].sort((a, b) => outcomes[a].rank - outcomes[b].rank);
  return [el("h2", el("bdi", verdictOf(result, ownSeat))),
    el("ol.people", seats.map(seat => el("li", {"data-own": seat === ownSeat},
      hasPlaces && placeOf(result, seat),
      el(".grow", seatDot(colourNumber(table.seats[seat], seat)), " ",
        el("bdi", outcomes[seat].name), el("small", summaryOf(result, seat)))))),
    Boolean(result.rating_changes?.length) && el("small", result.rating_note)];
}

/**
 * It stands beside the board and never on it.
 * @param {Match} match
 * @param {{replay: () => unknown, rematch: () => unknown, dismiss: () => void}} actions
 */
function resultSheet(match, {replay, rematch, dismiss}) {
  const body = el(".result-body"), again = busyButton("button.primary", rematch);
  const element = el("section.sheet.result", {"aria-label": "Result"},
    iconButton("close", "Hide the result", dismiss), body,
    el(".row", busyButton("button", replay, "Replay"), again));
  /** @type {Result | null} */
  let shown = null;

  function draw() {
    const {result, table} = match;
    if (result && result !== shown) put(body, resultParts(result, table, match.seat()));
    // It may come up under a finger that is still tapping moves.
    if (result && !shown) {
      element.inert = true;
      setTimeout(() => { element.inert = false; }, DOUBLE_TAP_MS);
    }
    shown = result;
    again.hidden = match.seat() < 0 || table.tournament !== "";
    again.textContent = table.rematch ? "Accept the rematch" : "Play again";
  }
  return {element, draw};
}
