// The chat of a table, or of the lobby.
"use strict";

const MAX_CHAT_LINES = 100;

/**
 * @typedef {{name: string, text: string, match?: string}} ChatLine
 * @typedef {{
 *   name: string, server: string, room?: ReturnType<typeof followRoom>,
 *   send: (message: object) => void,
 *   ask: (message: object) => Promise<any>,
 *   call: (path: string, body: object) => Promise<any>,
 * }} RoomVisit
 */

/**
 * The server keeps no table's chat, so the tab does, to show again after a reload.
 * @param {RoomVisit} visit
 * @param {string} code "" for the lobby
 * @param {boolean} mayWrite
 */
function createChat(visit, code, mayWrite) {
  const saved = tabMemory.get("chat");
  /** @type {ChatLine[]} */
  let lines = [];
  const log = el(".chat-log", {role: "log"});
  const input = el("input.grow", {name: "chat", maxlength: 300, placeholder: "Say something",
    "aria-label": "Chat", autocomplete: "off",
    onkeydown: (/** @type {KeyboardEvent} */ {key}) => key === "Escape" && input.blur()});

  function say() {
    if (input.value.trim()) visit.send({chat: {match: code, text: input.value.trim()}});
    input.value = "";
    if (code) input.blur(); // the keys are the game's again
  }

  /** @param {ChatLine} line */
  function add(line) {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    lines = [...lines, line].slice(-MAX_CHAT_LINES);
    log.append(el("p", el("b", el("bdi", line.name)), " ", el("bdi", line.text)));
    if (log.children.length > MAX_CHAT_LINES) log.firstChild.remove();
    if (isAtEnd || line.name === visit.name) log.scrollTop = log.scrollHeight;
  }

  /** @param {ChatLine[]} earlier */
  function reset(earlier) {
    lines = [];
    put(log);
    earlier.forEach(add);
    requestAnimationFrame(() => { log.scrollTop = log.scrollHeight; });
  }
  if (code && saved?.code === code) reset(saved.lines);

  return {
    element: el(".chat", log, mayWrite && form(".row", say, input, el("button", "Send"))),
    reset,
    /** @param {{said?: ChatLine}} message */
    take({said}) {
      if (said?.match !== code) return;
      add(said);
      if (code) tabMemory.set("chat", {code, lines});
    },
  };
}

/**
 * @param {string} from a match's code
 * @param {string} to its rematch's
 */
function carryChatOver(from, to) {
  const saved = tabMemory.get("chat");
  if (saved?.code === from) tabMemory.set("chat", {...saved, code: to});
}
