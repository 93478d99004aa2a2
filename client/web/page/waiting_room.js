// A table before its start, and the way to a rematch.
"use strict";

const BOT_ARRIVAL_MS = 10000;
const KEPT_TABLE_KEY = "kept:"; // and its code

/** @type {(code: string) => string[]} The bots that this visitor has seated in a match. */
const ownBots = code => tabMemory.get("bots")?.code === code ? tabMemory.get("bots").names : [];

/** @type {(visit: Visit, code: string, bot: string) => Promise<void>} */
async function addBot(visit, code, bot) {
  await visit.call("add-bot", {match: code, bot});
  tabMemory.set("bots", {code, names: [...ownBots(code), bot]});
}

/** @type {(visit: Visit, table: Table, seat: number) => void} */
function removeBot(visit, {match: code, seats}, seat) {
  const names = ownBots(code), index = names.findIndex(name => seats[seat].name.startsWith(name));
  tabMemory.set("bots", {code, names: names.filter((_, each) => each !== index)});
  visit.send({table_action: {match: code, kind: "REMOVE_BOT", seat}});
}

/**
 * It takes no second order until the first bot has sat down.
 * @param {Visit} visit
 * @param {GameInfo} game
 * @param {string} code
 */
function botPicker(visit, game, code) {
  const help = el("small.faint"), button = el("button", "Add a bot");
  const explain = () => { help.textContent = game.bots[choice.selectedIndex].help; };
  const choice = el("select.grow", {name: "bot", "aria-label": "Bot", onchange: explain},
    game.bots.map(bot => el("option", bot.name)));
  let timer = 0, seatedBots = 0;

  /** @param {number} milliseconds */
  function enableAfter(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => { button.disabled = false; }, milliseconds);
  }

  function add() {
    button.disabled = true;
    enableAfter(BOT_ARRIVAL_MS);
    addBot(visit, code, choice.value).catch(error => {
      toastError(error);
      enableAfter(0);
    });
  }

  // Bots are listed weakest first, and a champion is no first opponent.
  choice.selectedIndex = game.bots.map(bot => bot.name !== "champion").lastIndexOf(true);
  explain();
  return {
    element: form(".labelled", add, el(".row", choice, button), help),
    /** @param {Table} table */
    take({seats}) {
      const now = seats.filter(seat => seat.bot && seat.name).length;
      if (now > seatedBots) enableAfter(DOUBLE_TAP_MS);
      seatedBots = now;
    },
  };
}

/**
 * @param {Visit} visit
 * @param {About} about
 * @param {Match} match
 */
function waitingRoom(visit, about, match) {
  const {code} = match, game = gameNamed(about, match.table.game);
  const picker = !about.watch_only && game.bots.length ? botPicker(visit, game, code) : null;
  const invite = invitation(about, match.table), news = el(".stack"), actions = el(".stack");
  const people = el("ul.people");
  const element = el(".sheet.waiting", el(".stack", invite,
    el(".stack", news, people, actions, picker?.element)));
  let shown = "";

  function draw() {
    const {table} = match;
    if (shown === JSON.stringify(table)) return;
    shown = JSON.stringify(table);
    const waits = table.phase === "WAITING", seated = table.seats.filter(seat => seat.name).length;
    const awaited = table.seats.map(seat => seat.kept_for).filter(Boolean);
    const hasFreeSeat = waits && seated + awaited.length < table.seats.length;
    put(people, waits && seatRows(table).filter((/** @type {unknown} */ _, /** @type {number} */ seat) =>
      table.seats[seat].name));
    invite.hidden = !hasFreeSeat;
    picker?.take(table);
    if (picker) picker.element.hidden = !hasFreeSeat && !table.seats.some(seat => seat.kept_for && seat.bot);
    if (table.phase === "CANCELLED") {
      put(news, el("h2", el("bdi", table.note || "Everybody left before the start.")));
      put(actions, el("a.button.primary", {href: "#"}, "Back to the lobby"));
      return;
    }
    put(news, awaited.length > 0 && el("h2", "Waiting for ", el("bdi", awaited.join(", "))),
      el("p.summary", table.summary));
    put(actions,
      table.may_start && el("button.primary",
        {onclick: () => visit.send({table_action: {match: code, kind: "START"}})},
        seated > 1 ? `Start with these ${seated}` : "Start alone"),
      table.may_remove_bots && el(".guests", table.seats.map((seat, number) => seat.bot && seat.name &&
        el("button", {onclick: () => removeBot(visit, table, number)}, "Remove ", el("bdi", seat.name)) || null)),
      hasFreeSeat && match.seat() < 0 && !about.watch_only &&
        el("a.button", {href: `#join/${code}`}, "Take a seat"));
  }
  draw();
  return {element, draw};
}

/**
 * Notes whether the visitor has gone to another page from a table that still waits for players.
 * @param {string} code
 * @param {boolean} isKept
 */
function keepTable(code, isKept) {
  if (isKept) tabMemory.set(KEPT_TABLE_KEY + code, true);
  else tabMemory.remove(KEPT_TABLE_KEY + code);
}

/**
 * Takes the visitor back to such a table when it starts.
 * @param {Visit} visit
 * @param {Table} table
 * @param {boolean} isBusy with another match
 */
function fetchForStart(visit, {match, phase, seats, note}, isBusy) {
  if (phase === "WAITING" || !tabMemory.get(KEPT_TABLE_KEY + match)) return;
  keepTable(match, false);
  if (phase === "CANCELLED") toast(note || `The match ${match} was cancelled.`);
  else if (!seats.some(seat => seat.mine)) visit.send({leave: {match}});
  else if (isBusy) toast(`Your other match, ${match}, has begun. The lobby leads to it.`);
  else location.hash = `join/${match}`;
}

/**
 * Offers or accepts the same match again, with its chat and the bots that this visitor seated.
 * @param {Visit} visit
 * @param {Match} match
 */
async function rematch(visit, {table, code}) {
  const bots = ownBots(code);
  const next = (await visit.order({create: {game: table.game, rematch_of: code}})).table.match;
  carryChatOver(code, next);
  location.hash = `join/${next}`;
  for (const bot of bots) await addBot(visit, next, bot);
}
