// On an entrant's own page: the costliest mistake of its worst game on each map.
"use strict";

/**
 * @param {any} report
 * @param {{game: {index: number, film: string, seats: object[]}, own: object}[]} appearances
 */
function reviewList(report, appearances) {
  const rows = appearances.flatMap(({game, own}) => {
    const seat = game.seats.indexOf(own);
    /** @type {Moment | undefined} */
    const moment = films.get(game.film)?.reviews.get(seat)?.moments[0];
    return moment ? [el("p", el("a", {href: `#game/${game.index}/${seat}`}, gameTitle(report, game)),
      ": ", moment.text)] : [];
  });
  return rows.length > 0 &&
    el(".sheet.stack.reviews", el("h3", "What went wrong in the worst games"), rows);
}
