// Starts the page, and shows the screen that the address names; docs/browser.md lists them.
"use strict";

/** @returns {[string, string]} the kind of screen, and its code or "" */
const placeInAddress = () => [location.hash.slice(1).split("/")[0], codeInAddress()];

/** @param {About} about */
const onlyLooks = about =>
  about.watch_only || ["watch", "tournament", "projector"].includes(placeInAddress()[0]);

/** @type {(visit: Visit, about: About) => PageScreen} */
function screenInAddress(visit, about) {
  const [kind, code] = placeInAddress();
  if (kind === "projector") return projectorScreen(visit, about);
  if (kind === "history" && !about.watch_only) return historyScreen(visit, about);
  if (code && (kind === "enter" || kind === "tournament")) {
    return tournamentScreen(visit, about, code, kind === "enter" && !about.watch_only);
  }
  if (code && (kind === "join" || kind === "watch" || kind === "result" || kind === "replay")) {
    return matchScreen(visit, about, code, about.watch_only ? "watch" : kind);
  }
  return lobbyScreen(visit, about);
}

/**
 * @param {Visit} visit
 * @param {(() => void) | null} goOut null for an onlooker, who has no name
 */
function pageHeader(visit, goOut) {
  return el("header", el("a.brand", {href: "#"}, el("img", {src: "icon.svg", alt: ""}), "Parlor"),
    el("bdi.grow", visit.server),
    el("a", {href: "#projector", target: "_blank"}, "Projector"),
    goOut && [el("a", {href: "#history"}, "History"),
      el("button.me", {title: "Go out, or change your name",
        onclick: () => confirmThen("Go out, and give up any seat that you hold?", "Go out", goOut)},
      el("bdi", visit.name))]);
}

/**
 * Shows one screen after another until the visit ends.
 * @param {HTMLElement} root
 * @param {About} about
 * @param {Entry} entry
 * @returns {Promise<string>} why it ended, or "" if that need not be said
 */
function runVisit(root, about, entry) {
  const isOnlooker = entry.onlooker ?? tabMemory.get("onlooker") === entry.token;
  const trouble = el(".trouble", {role: "alert"}), listening = new AbortController();
  /** @type {PageScreen | undefined} */
  let screen;
  let isReady = false;
  tabMemory.set("visitor", entry.token);
  if (isOnlooker) tabMemory.set("onlooker", entry.token);

  return new Promise(resolve => {
    /** @type {Visit} */
    const visit = openVisit(entry, {
      ready() {
        [isReady, trouble.textContent] = [true, ""];
        visit.room?.sync();
        screen?.sync();
      },
      trouble(/** @type {string} */ text) {
        [isReady, trouble.textContent] = [false, text];
      },
      message: take,
      // A projector has nobody to read why, and comes in again by itself.
      ended: (/** @type {string} */ why) =>
        end(why || (isOnlooker ? "" : "Your visit ended while you were away.")),
    });

    /** @param {ServerMessage} message */
    function take(message) {
      visit.room?.take(message);
      screen?.take(message);
      if (message.tournament) fetchForGame(message.tournament);
      if (message.table) fetchForStart(visit, message.table, Boolean(screen?.isPlaying?.()));
      // A move that came too late for its tick is no news to the player.
      if (message.error && message.error.code !== "WRONG_TURN") toast(message.error.text);
    }

    /** @param {string} notice */
    function end(notice) {
      listening.abort();
      screen?.destroy();
      callInTitle("room", "");
      tabMemory.set("visitor", null);
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      resolve(notice);
    }

    async function goOut() {
      visit.close();
      await visit.call("exit", {}).catch(() => {});
      if (!isOnlooker) history.replaceState(null, "", "#");
      end("");
    }

    function route() {
      if (isOnlooker && !onlyLooks(about)) return goOut();
      if (!isOnlooker) rememberGuest(entry.token);
      screen?.destroy();
      screen = screenInAddress(visit, about);
      put(root, placeInAddress()[0] !== "projector" && pageHeader(visit, isOnlooker ? null : goOut),
        screen.element, visit.room?.element, trouble);
      scrollTo(0, 0);
      if (isReady) screen.sync();
    }

    if (!isOnlooker) visit.room = followRoom(visit);
    addEventListener("hashchange", route, {signal: listening.signal});
    addEventListener("keydown", event => isTyping(event) || screen?.key?.(event),
      {signal: listening.signal});
    route();
  });
}

(async () => {
  const root = document.body.appendChild(el(".page"));
  let about;
  while (!(about = await call("about").catch(() => null))) await pause(RETRY_MS);
  for (let entry = await findEarlierVisit(), notice = ""; ; entry = null) {
    entry ??= await askAtDoor(root, about, {onlooker: onlyLooks(about), notice});
    notice = await runVisit(root, about, entry);
  }
})();
