// One match, for a player or a spectator: the wait for players, the game, the chat and the result.
"use strict";

const MAX_CHAT_LINES = 100;

// The server keeps no chat, so the tab does, to show again after a reload.
function createChat(visit, code, mayWrite) {
  const saved = tabMemory.get("chat");
  let lines = saved?.code === code ? saved.lines : [];
  const log = el(".chat-log", {role: "log"});
  const input = el("input.grow", {name: "chat", maxlength: 300, placeholder: "Say something",
    "aria-label": "Chat", autocomplete: "off", onkeydown: ({key}) => key === "Escape" && input.blur()});

  function say() {
    if (input.value.trim()) visit.send({chat: {match: code, text: input.value.trim()}});
    input.value = "";
    input.blur();
  }

  function add({name, text}) {
    log.append(el("p", el("b", el("bdi", name)), " ", el("bdi", text)));
    if (log.children.length > MAX_CHAT_LINES) log.firstChild.remove();
    log.scrollTop = log.scrollHeight;
  }
  lines.forEach(add);

  return {
    element: el(".chat", log, mayWrite && form(".row", say, input, el("button", "Send"))),
    take({said}) {
      if (said?.match !== code) return;
      lines = [...lines, said].slice(-MAX_CHAT_LINES);
      tabMemory.set("chat", {code, lines});
      add(said);
    },
  };
}

// Remembers the bot, for a rematch.
async function addBot(visit, code, bot) {
  await visit.call("add-bot", {match: code, bot});
  const earlier = tabMemory.get("bots");
  tabMemory.set("bots", {code, names: [...earlier?.code === code ? earlier.names : [], bot]});
}

function botPicker(visit, game, code) {
  const help = el("small.faint"), explain = () =>
    help.textContent = game.bots[choice.selectedIndex].help;
  const choice = el("select.grow", {name: "bot", "aria-label": "Bot", onchange: explain},
    game.bots.map(bot => el("option", bot.name)));
  const add = () => addBot(visit, code, choice.value).catch(toastError);
  // Bots are listed weakest first, and a champion is no first opponent.
  choice.selectedIndex = game.bots.findLastIndex(bot => bot.name !== "champion");
  explain();
  return form(".labelled", add, el(".row", choice, el("button.primary", "Add a bot")), help);
}

function statusOf(match) {
  const {table, state} = match;
  if (match.result) return "Game over";
  if (table.phase === "CANCELLED") return "Everybody left before the start";
  if (!state) return `${count(table.seats.filter(seat => !seat.name).length, "seat")} open`;
  if (state.seat < 0) return "You are watching";
  if (match.tickMs()) return match.isDue() ? "Steer!" : "You are out of play";
  const clock = match.clockMs() ? ` (${Math.ceil(match.clockMs() / 1000)} s)` : "";
  if (match.isDue()) return `Your move${clock}`;
  const others = table.seats.filter((seat, number) => !seat.mine && state.waiting >> number & 1);
  return others.length === 1 ? ["Waiting for ", el("bdi", others[0].name)] : "Waiting";
}

// Asks for the same match again, with the bots that this visitor seated in it.
async function rematch(visit, {table, code}) {
  const bots = tabMemory.get("bots"), created = tabMemory.get("created");
  // The table's own settings are resolved: a map drawn at random would be the same again.
  const settings = created?.code === code ? created.settings : table.settings;
  const next = (await visit.ask({create: {game: table.game, settings, rematch_of: code,
    unlisted: table.unlisted, seats: table.seats.map((_, seat) => ({mine: seat === 0}))}})).table;
  tabMemory.set("created", {code: next.match, settings});
  location.hash = `join/${next.match}`;
  for (const bot of bots?.code === code ? bots.names : []) await addBot(visit, next.match, bot);
}

function matchScreen(visit, about, code, wantsSeat, goBack = () => { location.hash = ""; }) {
  const match = followMatch(visit, about, code, draw);
  const chat = createChat(visit, code, !about.watch_only);
  const heading = el(".row.grow"), status = el("b.status", {role: "status"});
  const arena = el(".arena"), over = el(".over"), people = el("ul.people"), hint = el("small.faint");
  const dealt = el("small.bad", {hidden: true}, "Its creator chose the seed, and may know the deal.");
  const rating = el("small.rating-note");
  const ticker = setInterval(() => match.table && put(status, statusOf(match)), 500);
  let shown = "", player = null, wasOver = null;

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
    player = createPlayer(film);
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

  function waitingRoom() {
    const mayAddBots = match.table.phase === "WAITING" && !about.watch_only && game().bots.length;
    return el(".sheet.waiting", el(".stack", invitation(about, match.table),
      mayAddBots ? botPicker(visit, game(), code) : null,
      match.seat() < 0 && !about.watch_only &&
        el("a.button", {href: `#join/${code}`}, "Take a seat")));
  }

  function drawArena() {
    const wanted = match.stage ? "stage" : `${match.table.phase} ${match.seat()}`;
    if (shown !== wanted) {
      put(heading, emblem(game().name), el("h2", game().title), el("span.code.faint", code));
      put(arena, match.stage?.element ?? (!match.result && waitingRoom()), over);
    }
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
    match.destroy();
    player?.destroy();
  }

  const element = el("main.match",
    el(".row.match-bar", heading, status,
      el("button", {onclick: () => match.table && showRules(game())}, "Rules"),
      el("button", {onclick: leave}, "Leave")),
    arena, el("aside.sheet", people, rating, dealt, hint, chat.element));
  return {element, sync, take, destroy, key: name => isPlaying() && match.stage?.key(name)};
}
