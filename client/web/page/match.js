// One match, for a player or a spectator: the wait for players, the game, the chat and the result.
"use strict";

/**
 * Why the visitor has come, as the address says. "result" and "replay" are for a finished match.
 * @typedef {"join" | "watch" | "result" | "replay"} Purpose
 */

/** @param {Match} match */
function statusOf(match) {
  const {table, state} = match;
  if (match.result) return isRematchOffered(match) ? "A rematch?" : "Game over";
  if (table.phase === "CANCELLED") return "Cancelled";
  if (!state) return `${count(table.seats.filter(seat => !seat.name).length, "seat")} open`;
  if (state.seat < 0) return "You are watching";
  if (match.tickMs()) return match.isDue() ? "Steer!" : "You are out of play";
  const clock = match.clockMs() ? ` (${Math.ceil(match.clockMs() / 1000)} s)` : "";
  if (match.isDue()) return `Your move${clock}`;
  const others = table.seats.filter((seat, number) => !seat.mine && state.waiting >> number & 1);
  return others.length === 1 ? ["Waiting for ", el("bdi", others[0].name)] : "Waiting";
}

/**
 * @param {Visit} visit
 * @param {string} code
 * @param {Purpose} purpose
 * @returns {Promise<{table: Table}>}
 */
function askForMatch(visit, code, purpose) {
  const watch = () => visit.ask({watch: {match: code}});
  if (purpose === "watch") return watch();
  if (purpose !== "join") return visit.ask({join: {match: code, resume: true}}).catch(watch);
  return visit.ask({join: {match: code}}).catch(async error => {
    if (error.code !== "MATCH_FULL") throw error;
    const answer = await watch();
    if (answer.table.phase !== "OVER") toast("Every seat is taken, so you are watching.");
    return answer;
  });
}

/**
 * @param {Visit} visit
 * @param {About} about
 * @param {string} code
 * @param {Purpose} purpose
 * @param {{name: string, goBack: () => void}} [round] of the tournament whose screen it is on
 * @returns {PageScreen & {isReplaying: () => boolean}}
 */
function matchScreen(visit, about, code, purpose, round) {
  const match = /** @type {Match} */ (/** @type {unknown} */ (followMatch(visit, about, code, draw)));
  const heading = el(".match-name"), status = el("b.status", {role: "status"}), arena = el(".arena");
  const leaveButton = el("button", {onclick: leave}, "Leave");
  const panel = matchPanel(visit, about, match, {
    replay, stopReplay, rematch: () => rematch(visit, match)});
  const ticker = setInterval(() => match.table && put(status, statusOf(match)), 500);
  const notice = tableNotice(visit, match, panel.closeChat);
  /** @type {ReturnType<typeof waitingRoom> | undefined} */
  let waiting;
  /** @type {ReturnType<typeof createReviewedPlayer> | undefined} */
  let player;
  /** @type {boolean | undefined} */
  let cameForReplay;
  let hasLeft = false;

  const game = () => gameNamed(about, match.table.game);
  const isPlaying = () => match.seat() >= 0 && match.table.phase === "PLAYING" && !match.result;
  const isWaiting = () => match.table?.phase === "WAITING" && !match.result;
  const hasCompany = () => match.table.seats.some(seat => seat.name && !seat.mine && !seat.bot);

  function leave() {
    const go = () => {
      hasLeft = true;
      if (round) round.goBack();
      else location.hash = "";
    };
    if (isPlaying()) confirmThen("Leave, and give up this match?", "Give up", go);
    else if (!isWaiting() || hasCompany() || match.seat() < 0) go();
    else confirmThen("Leave, and cancel this match? Its code and link will stop working.", "Leave", go);
  }

  function giveUp() {
    confirmThen("Give up this match?", "Give up",
      () => visit.send({forfeit: {match: code, seat: match.state?.seat}}));
  }

  function openRules() {
    dropFocus(); // or closing them would give it back to this button
    if (match.table) showRules(game());
  }

  async function replay() {
    const film = await match.fetchFilm();
    if (!film.length || !element.isConnected) return;
    player?.destroy();
    player = createReviewedPlayer(film,
      {load: () => visit.call("review", {match: code, seat: film.seat})});
    panel.showReplay();
    draw();
    player.seek(0);
    player.play();
  }

  function stopReplay() {
    player?.destroy();
    player = undefined;
    draw();
  }

  function draw() {
    if (!heading.firstChild) {
      put(heading, el("h2", game().title), el("span.code", code), round && el("small", round.name));
    }
    leaveButton.textContent = round && !isPlaying() ? "Standings" : "Leave";
    put(status, statusOf(match));
    status.toggleAttribute("data-due", match.isDue() || isRematchOffered(match));
    notice.draw();
    panel.draw();
    if (!match.stage && !match.result) (waiting ??= waitingRoom(visit, about, match)).draw();
    const wanted = (player ?? match.stage ?? waiting)?.element;
    if (arena.firstChild !== wanted) put(arena, wanted);
  }

  async function sync() {
    try {
      const {table} = await askForMatch(visit, code, purpose);
      // Whoever follows a link to watch a finished match has come to see it played.
      cameForReplay ??= table.phase === "OVER" && ["watch", "replay"].includes(purpose);
    } catch (caught) {
      const error = /** @type {Refusal} */ (caught);
      if (error.code !== "IS_TOURNAMENT") refuseCode(code, error);
      else location.replace(`#${purpose === "join" ? "enter" : "tournament"}/${code}`);
    }
  }

  /** @param {ServerMessage} message */
  function take(message) {
    match.take(message);
    panel.take(message);
    if (message.result?.match !== code || !cameForReplay) return;
    cameForReplay = false;
    replay().catch(toastError);
  }

  // Whoever only goes to look at another page keeps their place.
  function destroy() {
    if (!hasLeft && isWaiting()) keepTable(code, true);
    else if (match.table && (hasLeft || !isPlaying())) visit.send({leave: {match: code}});
    if (hasLeft && isWaiting() && !hasCompany()) visit.call("dismiss-bots", {match: code}).catch(() => {});
    clearInterval(ticker);
    notice.destroy();
    match.destroy();
    player?.destroy();
  }

  keepTable(code, false);
  const element = el("main.match",
    el(".match-bar",
      el("a.home", {href: "#", "aria-label": "Lobby"}, el("img", {src: "icon.svg", alt: ""})), heading,
      el(".match-tools", status, panel.buttons, el("button", {onclick: openRules}, "Rules")),
      leaveButton),
    notice.element, arena, panel.element);
  element.addEventListener("click", dropFocusAfterClick, true);
  return {element, sync, take, destroy, isPlaying, isReplaying: () => Boolean(player),
    key: event => isPlaying() && playKey(event, match, giveUp)};
}
