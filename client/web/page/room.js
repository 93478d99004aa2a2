// The room: who is here, challenges, and the host's controls.
"use strict";

/**
 * @typedef {{name: string, host: boolean, muted: boolean, playing: boolean}} RoomPerson
 * @typedef {{match: string, game: string, text: string}} RoomCall
 * @typedef {{
 *   name: string, locked: boolean, hosting: boolean, people: RoomPerson[], bots: number,
 *   ignored: string[], challenges: RoomCall[], unfinished: RoomCall[],
 * }} RoomState
 */

/** @type {Map<string, string>} What the tab's title calls for, by who says so. */
const titleCalls = new Map();

/**
 * @param {string} source
 * @param {string} text "" takes it back
 */
function callInTitle(source, text) {
  titleCalls.set(source, text);
  const call = [...titleCalls.values()].find(Boolean);
  document.title = call ? `\u25cf ${call} \u2013 Parlor` : "Parlor";
}

/**
 * Follows the room for as long as the visit lasts. Its `element` shows challenges on any screen.
 * @param {Visit} visit
 */
function followRoom(visit) {
  const challenges = el(".stack", {role: "alert"}), chat = createChat(visit, "", true);
  const chatSign = createChatSign(chat.element);
  const element = el(".challenges", chatSign.element, challenges);
  let shownChallenges = "[]";
  const room = {
    element, chat, sync, take, act,
    /** @type {RoomState | null} */
    state: null,
    /** @type {(() => void) | null} The screen's own. */
    changed: null,
  };

  /** @param {RoomCall} call */
  const challengeRow = ({match, game, text}) => el(".sheet.row", emblem(game), el("bdi.grow", text),
    el("button", {onclick: () => visit.send({table_action: {match, kind: "DECLINE"}})}, "Decline"),
    el("a.button.primary", {href: `#join/${match}`}, "Accept"));

  /** @param {RoomState} state */
  function show(state) {
    room.state = state;
    visit.server = state.name;
    document.querySelector("header > bdi")?.replaceChildren(state.name);
    if (shownChallenges !== JSON.stringify(state.challenges)) {
      shownChallenges = JSON.stringify(state.challenges);
      put(challenges, state.challenges.map(challengeRow));
    }
    callInTitle("room", state.challenges.length ? "A challenge" : "");
    room.changed?.();
  }

  /** @param {object} request one that a Room answers */
  async function act(request) {
    const answer = await visit.ask(request);
    chat.reset(answer.room.chat);
    show(answer.room);
  }

  // An older server has no room to tell of.
  function sync() {
    act({get_room: {follow: true}}).catch(() => {});
  }

  /** @param {{room?: RoomState, said?: ChatLine}} message */
  function take(message) {
    if (message.room) show(message.room);
    chat.take(message);
    if (message.said?.match === "" && message.said.name !== visit.name) chatSign.show(message.said);
  }
  return room;
}

/** @type {(visit: Visit, kind: string, text?: string) => Promise<unknown> | undefined} */
const actAsHost = (visit, kind, text) =>
  visit.room?.act({host_action: {kind, text: text ?? ""}}).catch(toastError);

/**
 * @param {Visit} visit
 * @param {About} about
 * @param {RoomState} state
 * @param {RoomPerson} person
 */
function showPerson(visit, about, state, {name, host, muted}) {
  const undo = state.ignored.includes(name);
  openDialog(close => {
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const choice = (label, action) => el("button", {onclick: () => {
      close();
      action();
    }}, label);
    return el(".stack", el("h2", el("bdi", name)), el("p.faint", "Challenge to a game of"),
      el(".choices", about.games.filter(game => game.max_seats > 1).map(game =>
        choice(game.title, () => showSetup(visit, game, name)))),
      el(".row",
        choice(undo ? "Stop ignoring" : "Ignore",
          () => visit.room?.act({ignore: {name, undo}}).catch(toastError)),
        state.hosting && !host && [
          choice(muted ? "Unmute" : "Mute", () => actAsHost(visit, muted ? "UNMUTE" : "MUTE", name)),
          choice("Remove", () => confirmThen(`Remove ${name} from the room?`, "Remove",
            () => actAsHost(visit, "REMOVE", name)))],
        el("span.grow"), el("button.primary", {onclick: close}, "Close")));
  });
}

/**
 * @param {Visit} visit
 * @param {RoomState} state
 */
function hostControls(visit, {name, locked}) {
  const input = el("input", {name: "room", required: true, maxlength: 32, value: name});
  const rename = () => openDialog(close => form(".stack", () => {
    close();
    actAsHost(visit, "RENAME", input.value);
  }, labelled("The room's name", input), el(".row.ends",
    el("button", {type: "button", onclick: close}, "Cancel"), el("button.primary", "Rename"))));
  return el(".row", el("button", {onclick: rename}, "Name the room"),
    el("button", {onclick: () => actAsHost(visit, locked ? "UNLOCK" : "LOCK")},
      locked ? "Unlock" : "Lock"));
}

/**
 * The lobby's sheet of people and chat.
 * @param {Visit} visit
 * @param {About} about
 */
function roomSheet(visit, about) {
  const top = el(".stack");
  const element = el(".sheet.stack.room", {hidden: true}, top, visit.room?.chat.element);
  let shown = "";

  /** @type {(state: RoomState, person: RoomPerson) => HTMLElement} */
  const personButton = (state, person) => el("button",
    {disabled: person.name === visit.name, onclick: () => showPerson(visit, about, state, person)},
    el("bdi", person.name),
    [person.host && "host", person.playing && "playing", person.muted && "muted",
      state.ignored.includes(person.name) && "ignored"].map(word => word && el("span.badge", word)));

  function draw() {
    const state = visit.room?.state;
    if (!state || shown === JSON.stringify(state)) return;
    shown = JSON.stringify(state);
    element.hidden = false;
    put(top, el(".row", el("h3.grow", "Who is here"), state.locked && el("span.badge.bad", "locked"),
      state.bots > 0 && el("span.faint", `and ${count(state.bots, "bot")}`)),
    el(".guests", state.people.map(person => personButton(state, person))),
    state.people.length > 1 && el("small.faint", "Choose a name to challenge or ignore."),
    state.hosting && hostControls(visit, state));
  }
  return {element, draw};
}
