// One game of the report: the player, with a bot's prints beside it.
"use strict";

// A list of what one seat printed, which follows the step shown. Clicking a turn goes there.
function createPrints(report, log, goToTurn) {
  const word = drawings[report.game]?.turnWord ?? "Turn";
  const rows = new Map([...printsOf(log)].map(([turn, text]) => [turn,
    el(".print", {onclick: () => getSelection().isCollapsed && goToTurn(turn)},
      el("small", turn === "out" ? "Out" : `${word} ${turn}`), el("pre", text))]));
  const element = el(".prints",
    rows.size ? [...rows.values()] : el("p.faint", "It printed nothing in this game."));
  let current = null;

  function follow(turn, finished) {
    current?.removeAttribute("aria-current");
    current = (finished && rows.get("out")) || rows.get(turn);
    if (!current) return;
    current.setAttribute("aria-current", "step");
    element.scrollTop = current.offsetTop - element.clientHeight / 3;
  }
  return {element, follow};
}

function seatList(report, game, chosen) {
  return el(".seats", game.seats.map((seat, number) => {
    const open = report.own === undefined && number !== chosen;
    return el(open ? "a.seat" : ".seat",
      {href: open && `#game/${game.index}/${number}`, "aria-current": number === chosen && "true"},
      seatDot(number), el("bdi.grow", report.entrants[seat.entrant].name), faultBadge(seat.fault),
      el("b", figure(seat.score)));
  }));
}

// The first step at which the seat had been asked that often, or else the last.
function stepOfTurn(frames, last, seat, turn) {
  let low = 0, high = last;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frames(middle).turns[seat] >= turn) high = middle;
    else low = middle + 1;
  }
  return low;
}

// Returns {element, start(step), step(), destroy()}; start it once the element is on the page.
function createReplay(report, game, seat, film) {
  const track = film.tracks.get(seat) ?? film.tracks.get(-1);
  const frames = track && framesOf(track), last = track?.steps.length;
  const prints = createPrints(report, film.logs.get(seat), turn =>
    player?.seek(turn === "out" ? last : stepOfTurn(frames, last, seat, turn)));
  let shown = 0;
  const player = track && createPlayer({
    game: report.game,
    names: game.seats.map(each => report.entrants[each.entrant].name),
    length: last + 1,
    frame: step => ({...frames(step), seat}),
  }, step => {
    shown = step;
    prints.follow(frames(step).turns[seat], step === last);
  });
  const {detail, entrant} = game.seats[seat];
  return {
    element: el(".replay", player?.element ?? el(".sheet.faint", film.problem),
      el("aside.sheet", seatList(report, game, seat),
        player && film.problem && el("p.bad", film.problem), detail && el("p.bad", detail),
        el("h3", "What ", el("bdi", report.entrants[entrant].name), " printed"), prints.element)),
    start(step) {
      player?.seek(step ?? 0);
      if (step === undefined && last) player.play();
    },
    step: () => shown,
    destroy: () => player?.destroy(),
  };
}
