// The chat of a table, or of the lobby.
"use strict";

const MAX_CHAT_LINES = 100;

/**
 * The server keeps no table's chat, so the tab does, to show again after a reload.
 * @param {Visit} visit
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

  const scrollToEnd = () => { log.scrollTop = log.scrollHeight; };
  new ResizeObserver(scrollToEnd).observe(log); // as when it is opened, or the phone is turned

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
    if (isAtEnd || line.name === visit.name) scrollToEnd();
  }

  /** @param {ChatLine[]} earlier */
  function reset(earlier) {
    lines = [];
    put(log);
    earlier.forEach(add);
    requestAnimationFrame(scrollToEnd);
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

/**
 * A button with the latest line of a chat that is on the page but scrolled out of sight.
 * @param {HTMLElement} chat
 */
function createChatSign(chat) {
  const element = el("button.chat-sign", {hidden: true, onclick: () => chat.scrollIntoView(false)});
  let isInSight = false;
  new IntersectionObserver(entries => {
    isInSight = Boolean(entries.at(-1)?.isIntersecting);
    element.hidden ||= isInSight;
  }, {threshold: 0.6}).observe(chat);
  return {
    element,
    /** @param {ChatLine} line */
    show({name, text}) {
      element.hidden = isInSight;
      put(element, el("b", el("bdi", name)), " ", el("bdi", text));
    },
  };
}
