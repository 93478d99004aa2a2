// Starts the page, and shows the screen that the address names: #join/CODE, #watch/CODE,
// #enter/CODE, #tournament/CODE, #projector, or else the lobby.
// A screen is {element, sync(), take(message), key(name), destroy()}.
"use strict";

(async () => {
  const root = el(".page"), trouble = el(".trouble", {role: "alert"});
  document.body.append(root, trouble);
  let about = null, visit = null, screen = null, ready = false, onlooker = false;

  const place = () => location.hash.slice(1).split("/");
  const onlyLooks = () => about.watch_only || ["watch", "tournament", "projector"].includes(place()[0]);

  function header() {
    const change = () => confirmThen("Go out, and give up any seat that you hold?", "Go out", exit);
    return el("header", el("a.brand", {href: "#"}, el("img", {src: "icon.svg", alt: ""}), "Parlor"),
      el("bdi.grow", visit.server),
      el("a", {href: "#projector", target: "_blank"}, "Projector"),
      !onlooker && el("button.me", {title: "Go out, or change your name", onclick: change},
        el("bdi", visit.name)));
  }

  function makeScreen() {
    const [kind, code] = place();
    if (kind === "projector") return projectorScreen(visit, about);
    if (code && ["enter", "tournament"].includes(kind)) {
      return tournamentScreen(visit, about, tidyCode(code), kind === "enter" && !about.watch_only);
    }
    if (!code || !["join", "watch"].includes(kind)) return lobbyScreen(visit, about);
    return matchScreen(visit, about, tidyCode(code), kind === "join" && !about.watch_only);
  }

  function route() {
    if (!visit) return;
    if (onlooker && !onlyLooks()) return exit();
    screen?.destroy();
    screen = makeScreen();
    put(root, place()[0] !== "projector" && header(), screen.element, visit.room?.element);
    if (ready) screen.sync();
  }

  async function exit() {
    visit.close();
    await visit.call("exit", {}).catch(() => {});
    onEnded("");
  }

  function onEnded(notice) {
    screen?.destroy();
    [visit, screen, ready, trouble.textContent] = [null, null, false, ""];
    tabMemory.set("visitor", null);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    askAtDoor(root, about, {onlooker: onlyLooks(), notice}).then(begin);
  }

  function onMessage(message) {
    visit.room?.take(message);
    screen.take(message);
    if (message.tournament) fetchForGame(message.tournament);
    // A move that came too late for its tick is no news to the player.
    if (message.error && message.error.code !== "WRONG_TURN") toast(message.error.text);
  }

  function begin(entry) {
    onlooker = entry.onlooker ?? tabMemory.get("onlooker") === entry.token;
    tabMemory.set("visitor", entry.token);
    if (onlooker) tabMemory.set("onlooker", entry.token);
    else browserMemory.set("visitor", entry.token);
    visit = openVisit(entry, {
      ready() {
        [ready, trouble.textContent] = [true, ""];
        visit.room?.sync();
        screen?.sync();
      },
      trouble: text => [ready, trouble.textContent] = [false, text],
      message: onMessage,
      ended: onEnded,
    });
    if (!onlooker) visit.room = followRoom(visit);
    route();
  }

  addEventListener("hashchange", route);
  addEventListener("keydown", event => {
    const pressesButton = event.key === "Enter" && event.target.closest("button, a");
    if (!isTyping(event) && !pressesButton && screen?.key?.(event.key)) event.preventDefault();
  });

  while (!(about = await call("about").catch(() => null))) await pause(RETRY_MS);
  begin(await findEarlierVisit() ?? await askAtDoor(root, about, {onlooker: onlyLooks()}));
})();
