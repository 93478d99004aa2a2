// One game of the report: the player, with a bot's prints beside it.
"use strict";

function seatList(report, game, chosen) {
  return el(".seats", game.seats.map((seat, number) => {
    const open = report.own === undefined && number !== chosen;
    return el(open ? "a.seat" : ".seat",
      {href: open && `#game/${game.index}/${number}`, "aria-current": number === chosen && "true"},
      seatDot(number), el("bdi.grow", report.entrants[seat.entrant].name), faultBadge(seat.fault),
      el("b", figure(seat.score)));
  }));
}

// Returns {element, start(step), step(), destroy()}; start it once the element is on the page.
function createReplay(report, game, seat, film) {
  const review = film.reviews?.get(seat);
  const hasRoom = innerWidth > 760 && innerHeight > 480; // on a phone, the prints come first
  const {player, prints, start, step, destroy} = createScreening({
    game: report.game, seat, names: game.seats.map(each => report.entrants[each.entrant].name),
    track: film.tracks.get(seat) ?? film.tracks.get(-1), log: film.logs.get(seat),
    review: review && {load: () => review, isOpen: hasRoom}});
  const {detail, entrant} = game.seats[seat];
  return {
    element: el(".replay", player ?? el(".sheet.faint", film.problem),
      el("aside.sheet", seatList(report, game, seat),
        player && film.problem && el("p.bad", film.problem), detail && el("p.bad", detail),
        el("h3", "What ", el("bdi", report.entrants[entrant].name), " printed"), prints)),
    start, step, destroy,
  };
}
