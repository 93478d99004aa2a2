// One match, for a player or a spectator: the wait for players, the game, the chat and the result.
"use strict";

function statusOf(match) {
  const {table, state} = match;
  if (match.result) return "Game over";
  if (table.phase === "CANCELLED") return "Cancelled";
  if (!state) return `${count(table.seats.filter(seat => !seat.name).length, "seat")} open`;
  if (state.seat < 0) return "You are watching";
  if (match.tickMs()) return match.isDue() ? "Steer!" : "You are out of play";
  const clock = match.clockMs() ? ` (${Math.ceil(match.clockMs() / 1000)} s)` : "";
  if (match.isDue()) return `Your move${clock}`;
  const others = table.seats.filter((seat, number) => !seat.mine && state.waiting >> number & 1);
  return others.length === 1 ? ["Waiting for ", el("bdi", others[0].name)] : "Waiting";
}

function matchScreen(visit, about, code, wantsSeat, goBack = () => { location.hash = ""; }) {
  const match = followMatch(visit, about, code, draw);
  const chat = createChat(visit, code, !about.watch_only);
  const heading = el(".row.grow"), status = el("b.status", {role: "status"});
  const arena = el(".arena"), over = el(".over"), people = el("ul.people"), hint = el("small.faint");
  const dealt = el("small.bad", {hidden: true}, "Its creator chose the seed, and may know the deal.");
  const rating = el("small.rating-note");
  const ticker = setInterval(() => match.table && put(status, statusOf(match)), 500);
  const notice = tableNotice(visit, match);
  let shown = "", waiting = null, player = null, wasOver = null;

  const game = () => gameNamed(about, match.table.game);
  const isPlaying = () => match.seat() >= 0 && match.table.phase === "PLAYING" && !match.result;

  function leave() {
    const go = () => {
      if (isPlaying()) visit.send({leave: {match: code}});
      goBack();
    };
    if (isPlaying()) confirmThen("Leave, and give up this match?", "Give up", go);
    else go();
  }

  async function replay() {
    const film = await match.fetchFilm().catch(toastError);
    if (!film?.length || !element.isConnected) return;
    player?.destroy();
    player = createReviewedPlayer(film,
      {load: () => visit.call("review", {match: code, seat: film.seat})});
    put(arena, player.element, el(".row.ends", resultButtons().slice(1)));
    player.seek(0);
    player.play();
  }

  function resultButtons() {
    return [el("button", {onclick: replay}, "Replay"),
      match.seat() >= 0 && !match.table.tournament && el("button.primary",
        {onclick: () => rematch(visit, match).catch(toastError)},
        match.table.rematch ? "Accept the rematch" : "Play again")];
  }

  function drawArena() {
    const wanted = match.stage ? "stage" : "waiting";
    if (shown !== wanted) {
      put(heading, emblem(game().name), el("h2", game().title), el("span.code.faint", code));
      waiting = match.stage || match.result ? null : waitingRoom(visit, about, match);
      put(arena, (match.stage ?? waiting)?.element, over);
    }
    waiting?.draw();
    hint.textContent = match.seat() >= 0 && !match.result ? drawings[game().name]?.keys ?? "" : "";
    shown = wanted;
    if (match.result) put(over, resultSheet(match.result, match.seat(), resultButtons()));
  }

  function draw() {
    put(status, statusOf(match));
    status.toggleAttribute("data-due", match.isDue());
    put(people, seatRows(match.result ? {seats: match.result.outcomes.map((outcome, seat) =>
      ({...outcome, colour: match.table.seats[seat].colour}))} : match.table));
    rating.textContent = match.table.seats.length > 1 ? (match.result ?? match.table).rating_note : "";
    dealt.hidden = !match.table.seed_chosen;
    notice.draw();
    if (!player) drawArena();
  }

  async function sync() {
    const watch = () => visit.ask({watch: {match: code}});
    const join = () => visit.ask({join: {match: code}}).catch(error => {
      if (error.code !== "MATCH_FULL") throw error;
      toast("Every seat is taken, so you are watching.");
      return watch();
    });
    try {
      const {table} = await (wantsSeat ? join() : watch());
      wasOver ??= table.phase === "OVER";
    } catch (error) {
      if (error.code === "IS_TOURNAMENT") {
        return location.replace(`#${wantsSeat ? "enter" : "tournament"}/${code}`);
      }
      toastError(error);
      location.replace("#");
    }
  }

  function take(message) {
    match.take(message);
    chat.take(message);
    // Whoever follows a link to a finished match has come to see it played.
    if (message.result?.match === code && wasOver && !wantsSeat && !player) replay();
  }

  // A player who only goes to look at the lobby keeps the seat.
  function destroy() {
    if (match.table && !isPlaying()) visit.send({leave: {match: code}});
    if (match.table?.phase === "WAITING" &&
        match.table.seats.every(seat => seat.mine || seat.bot || !seat.name)) {
      visit.call("dismiss-bots", {match: code}).catch(() => {});
    }
    clearInterval(ticker);
    notice.destroy();
    match.destroy();
    player?.destroy();
  }

  const element = el("main.match",
    el(".row.match-bar", heading, status,
      el("button", {onclick: () => match.table && showRules(game())}, "Rules"),
      el("button", {onclick: leave}, "Leave")),
    notice.element, arena, el("aside.sheet", people, rating, dealt, hint, chat.element));
  return {element, sync, take, destroy, key: name => isPlaying() && match.stage?.key(name)};
}
