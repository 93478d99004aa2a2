// Follows one match from the server's messages, and keeps its stage up to date.
"use strict";

const LONGEST_GLIDE_MS = 350;
const MAX_REPLAY_STEPS = 20000;
const FAULT_BADGES = {timeout: "out of time", illegal: "illegal move"};

// `changed` is called, at most once a frame, after anything has changed.
function followMatch(visit, about, code, changed) {
  const countdown = el(".countdown");
  const steering = createSteering(visit, redraw);
  const linger = createLinger(() => drawings[match.table.game]?.lingerMs ?? 0, apply);
  let past = [], arrived = 0, glideMs = 0, frame = 0;
  const match = {
    code, table: null, state: null, result: null, stage: null, take, destroy, fetchFilm,
    seat: () => match.table?.seats.findIndex(seat => seat.mine) ?? -1,
    isDue: () => Boolean(match.state) && !match.result && steering.legal().length > 0,
    tickMs: () =>
      Number(settingOf(match.table, gameNamed(about, match.table.game).tick_key) ?? 0),
    clockMs: () => match.state.clock_ms && Math.max(arrived + match.state.clock_ms - Date.now(), 1),
    quietMs: () => Date.now() - arrived,
  };
  const names = () => match.table.seats.map(seat => seat.name);
  const viewOf = state => state.view?.[match.table.game] ?? {};
  const ticker = setInterval(showCountdown, 100);

  function showCountdown() {
    const counting = match.state && !match.result && match.tickMs();
    const seconds = counting ? Math.ceil((match.clockMs() - match.tickMs()) / 1000) : 0;
    countdown.textContent = seconds > 0 ? seconds : "";
  }

  function draw() {
    frame = 0;
    const {state} = match;
    if (state) {
      if (!match.stage) match.stage = createStage(match.table.game, steering.press);
      match.stage.element.append(countdown);
      match.stage.show({view: viewOf(state), past, glideMs, seat: state.seat, names: names(),
        colours: match.table.seats.map(colourNumber),
        waiting: state.waiting, playing: state.seat >= 0 && !match.result,
        legal: match.result ? [] : steering.legal(), held: steering.held()});
      glideMs = 0;
    }
    changed();
  }

  function redraw() {
    frame ||= requestAnimationFrame(draw);
  }

  function takeState(state, when) {
    const previous = match.state;
    if (state.step === previous?.step + 1) {
      past = [...past, viewOf(previous)].slice(-PAST_VIEWS);
      glideMs = match.tickMs() || Math.min(match.quietMs(), LONGEST_GLIDE_MS);
    } else if (state.step !== previous?.step) {
      past = [];
    }
    [match.state, arrived] = [state, when];
    steering.takeState(state,
      match.tickMs() ? gameNamed(about, match.table.game).missed_move : null);
  }

  function take(message) {
    const {table, state, moved, result} = message;
    if ((table ?? state ?? moved ?? result)?.match === code) linger.take(message);
  }

  function apply({table, state, moved, result}, when) {
    if (table) match.table = table;
    if (table) steering.takeTable();
    if (!match.table) return;
    if (state) takeState(state, when);
    if (moved && match.state) match.state.waiting &= ~(1 << moved.seat);
    if (result) match.result = result;
    redraw();
  }

  // For createPlayer. A spectator gets the winner's views, which may show more than their own did.
  async function fetchFilm() {
    const frames = [], seated = match.state?.seat ?? -1;
    const own = seated >= 0 ? seated : names().indexOf(visit.name);
    const seat = own >= 0 ? own : match.result.outcomes.findIndex(({rank}) => rank === 1);
    for (let page = {next: 0, more: true}; page.more && frames.length < MAX_REPLAY_STEPS;) {
      page = (await visit.order({get_views: {match: code, seat, from: page.next}})).views;
      frames.push(...page.states);
    }
    return {game: match.table.game, names: names(), seat, length: frames.length,
      frame: step => ({view: viewOf(frames[step]), seat, waiting: frames[step].waiting})};
  }

  function destroy() {
    clearInterval(ticker);
    cancelAnimationFrame(frame);
    steering.stop();
    linger.stop();
    match.stage?.destroy();
  }
  return match;
}

// In a tournament a player keeps one colour, whatever the seat.
function colourNumber({colour}, seat) {
  return colour ? (colour - 1) % SEAT_COLOURS.length : seat;
}

function seatRows(table) {
  return table.seats.map((seat, number) => el("li", seatDot(colourNumber(seat, number)),
    seat.name ? el("bdi.grow", seat.name) : el("bdi.grow.faint", seat.kept_for ? `kept for ${seat.kept_for}` : "open seat"),
    [seat.mine && "you", seat.bot && "bot", seat.autopilot ? "autopilot" : seat.helped && "helped"].map(word =>
      word && el("span.badge", word)),
    (seat.fault || seat.away) && el("span.badge.bad", FAULT_BADGES[seat.fault] ?? (seat.fault || "away"))));
}

function invitation(about, table) {
  return el(".invitation", qrCode(table.match),
    el("div", el("p.faint", "Match code"), el("b.code", table.match),
      el("p", el("a", {href: `${about.url}#join/${table.match}`},
        `${about.url}#join/${table.match}`)),
      warningHelp(about)));
}
