// One tournament, for a player or an onlooker. Each of the player's games opens in its place.
"use strict";

const GAME_RESULT_SHOWN_MS = 3000;
const NOTE_REFRESH_MS = 250;

/**
 * @param {Visit} visit
 * @param {About} about
 * @param {Tournament} tournament
 */
function tournamentBotPicker(visit, about, {games, tournament}) {
  /** @type {string[][]} */
  const lists = games.map(name =>
    about.games.find(game => game.name === name)?.bots.map(bot => bot.name) ?? []);
  const names = lists[0].filter(name => lists.every(list => list.includes(name)));
  const choice = el("select", {name: "bot", "aria-label": "Bot"},
    names.map(name => el("option", {selected: name === "casual"}, name)));
  const add = () => visit.call("add-bot", {match: tournament, bot: choice.value});
  return el(".row", choice, busyButton("button", add, "Add a bot"));
}

/** @param {string | undefined} status */
function sitsOut(status) {
  return status === "idle" || status === "left";
}

/**
 * What a player is to do between games.
 * @param {Tournament} tournament
 * @param {string | undefined} status the player's own
 */
function ownPart(tournament, status) {
  if (!tournament.playing || isOver(tournament) || sitsOut(status)) return "";
  return status === "out" ? "You are out, and can watch the rest." : "You are in. Your games open by themselves.";
}

/**
 * @param {Visit} visit
 * @param {About} about
 * @param {string} code
 * @param {boolean} enters
 */
function tournamentScreen(visit, about, code, enters) {
  const title = el("p.faint"), heading = el("h1"), note = el("p", {role: "status"});
  const own = el("p.own-part");
  const actions = el(".row"), bots = el("div"), centre = el(".sheet.stack"), side = el(".sheet");
  const board = el("main.tournament.stack", el(".row", el(".grow", title, heading, note, own), bots, actions),
    el(".columns", centre, side));
  const element = el("div", board);
  const ticker = setInterval(drawNote, NOTE_REFRESH_MS);
  /** @type {Tournament | null} */
  let latest = null;
  /** @type {ReturnType<typeof matchScreen> | null} */
  let game = null;
  let shown = "", offered = "", offeredRound = 0, arrived = 0, backTimer = 0, isGone = false;

  // A bracket may be wider than a phone.
  function showLatestRound() {
    const round = centre.querySelector("[data-latest]");
    if (round) round.parentElement.scrollLeft = round.offsetLeft;
  }

  function closeGame() {
    clearTimeout(backTimer);
    game?.destroy();
    [game, shown, backTimer] = [null, "", 0];
    put(element, board);
    showLatestRound();
  }

  /** @param {string} match */
  function openGame(match) {
    closeGame();
    shown = match;
    game = matchScreen(visit, about, match, match === latest?.match ? "join" : "watch",
      {name: latest?.heading ?? "", goBack: closeGame});
    put(element, game.element);
    game.sync();
  }

  /**
   * Players are taken to their games, and onlookers to a game of each round.
   * @param {Tournament} now
   */
  function openDueGame(now) {
    const wantsAGame = !now.playing && offeredRound !== now.round && (!game || backTimer !== 0);
    const match = wantsAGame ? openPairings(now)[0]?.match : now.match;
    if (!match || match === offered) return;
    [offered, offeredRound] = [match, now.round];
    openGame(match);
  }

  /** @param {string} kind */
  const ask = (kind, more = {}) =>
    visit.ask({[kind]: {tournament: code, ...more}}).then(({tournament}) => show(tournament));

  function withdraw() {
    visit.send({leave_tournament: {tournament: code}});
    location.hash = "";
  }

  /**
   * @param {string} label
   * @param {() => unknown} onclick
   */
  const button = (label, onclick, kind = "") => el(`button${kind}`, {onclick}, label);

  /** @param {Tournament} now */
  function drawActions(now) {
    const status = now.standings.find(({entrant}) => entrant === now.you)?.status;
    const mayEnter = !about.watch_only && !isOver(now) && !now.playing && (now.open || status !== undefined);
    const end = () => ask("end_tournament").catch(toastError);
    own.textContent = ownPart(now, status);
    put(actions,
      now.may_start && now.entrants > 1 && openPairings(now).length === 0 &&
        button("Start", () => ask("start_tournament").catch(toastError), ".primary"),
      mayEnter && !enters && el("a.button.primary", {href: `#enter/${code}`}, "Enter"),
      now.playing && sitsOut(status) &&
        button("You are sitting out: come back", () => ask("enter_tournament").catch(toastError), ".primary"),
      now.may_end && button("End it", () => confirmThen("End it for everybody, with no winner?", "End it", end)),
      now.playing && button("Leave", () => confirmThen("Leave the tournament?", "Leave", withdraw)));
    bots.hidden = !now.open || !now.may_end || about.watch_only;
    if (!bots.hidden && !bots.firstChild) put(bots, tournamentBotPicker(visit, about, now));
  }

  function drawNote() {
    const text = latest ? tournamentNote(latest, arrived) : "";
    if (note.textContent !== text) note.textContent = text;
  }

  /** @param {Tournament} now */
  function show(now) {
    if (isGone) return;
    [latest, arrived] = [now, Date.now()];
    put(title, now.title, " ", el("span.code", code));
    heading.textContent = now.heading;
    drawNote();
    drawActions(now);
    put(centre, tournamentCentre(now, about, openGame));
    showLatestRound();
    put(side, standingsList(now));
    openDueGame(now);
  }

  async function sync() {
    try {
      await (enters ? ask("enter_tournament", {resume: latest !== null}) : ask("watch_tournament"));
      game?.sync();
    } catch (caught) {
      const error = /** @type {Refusal} */ (caught);
      if (error.code !== "MATCH_FULL") return refuseCode(code, error);
      toastError(error);
      location.replace(`#tournament/${code}`);
    }
  }

  /** @param {ServerMessage} message */
  function take(message) {
    game?.take(message);
    if (message.tournament?.tournament === code) show(message.tournament);
    if (message.result?.match !== shown) return;
    backTimer ||= setTimeout(() => game?.isReplaying() || closeGame(), GAME_RESULT_SHOWN_MS);
  }

  // A player who only goes to look at the lobby stays in, and is fetched for the next game.
  function destroy() {
    isGone = true;
    closeGame();
    clearInterval(ticker);
    if (latest?.following && !latest.playing) visit.send({leave_tournament: {tournament: code}});
  }

  return {element, sync, take, destroy, isPlaying: () => Boolean(game?.isPlaying?.()),
    key: (/** @type {KeyboardEvent} */ event) => game?.key?.(event)};
}

let fetchedFor = "";

/**
 * Takes a player who is elsewhere on the page to a game that has just begun.
 * @param {Tournament} tournament
 */
function fetchForGame({tournament, match}) {
  if (!match || match === fetchedFor) return;
  fetchedFor = match;
  location.hash = `enter/${tournament}`;
}
