// Getting in: as one of this browser's earlier guests, or under a new name.
"use strict";

const GUEST_KEY = "guest:"; // and the token; the value is the code in its last address

const codeInAddress = () => tidyCode(location.hash.split("/")[1] ?? "");

/** @param {string} token */
const rememberGuest = token => browserMemory.set(GUEST_KEY + token, codeInAddress());

/** @type {(token: string) => Promise<Entry | null>} */
const lookUpVisit = token => call("visitor", token).catch((/** @type {Refusal} */ error) => {
  if (error.code === "visitor") browserMemory.remove(GUEST_KEY + token);
  return null;
});

/** By this and the name, the gateway knows a guest who comes back after a visit has ended. */
function browserSecret() {
  const secret = browserMemory.get("secret") ?? crypto.getRandomValues(new Uint8Array(32)).join();
  browserMemory.set("secret", secret);
  return secret;
}

/** This browser's guests who are still in the room. */
async function findGuests() {
  const keys = browserMemory.keys().filter(key => key.startsWith(GUEST_KEY));
  const entries = await Promise.all(keys.map(key => lookUpVisit(key.slice(GUEST_KEY.length))));
  return entries.flatMap(entry => entry ?? []);
}

/**
 * The tab's own visit, or a closed tab's if there is no doubt whose that was. An open tab's is
 * not taken unasked, so that two can play side by side.
 * @returns {Promise<Entry | null>}
 */
async function findEarlierVisit() {
  const token = tabMemory.get("visitor"), own = token && await lookUpVisit(token);
  if (own) return own;
  const guests = await findGuests(), code = codeInAddress();
  const wereHere = guests.filter(guest => code && browserMemory.get(GUEST_KEY + guest.token) === code);
  const free = (guests.length === 1 ? guests : wereHere).filter(guest => !guest.streaming);
  return free.length === 1 ? free[0] : null;
}

/**
 * An onlooker needs no name, and so is asked only if the room has a password.
 * @param {HTMLElement} root
 * @param {About} about
 * @param {{onlooker: boolean, notice?: string}} options
 * @returns {Promise<Entry>}
 */
async function askAtDoor(root, about, {onlooker, notice}) {
  const guests = onlooker && !notice ? [] : await findGuests();
  return new Promise(resolve => {
    const name = el("input", {name: "name", required: true, maxlength: 64, autocomplete: "nickname",
      value: guests.length > 0 ? "" : browserMemory.get("name")});
    const password = el("input", {name: "password", type: "password"});
    const passwordRow = labelled("The room's password", password);
    const problem = el("p.bad", {role: "alert"});
    const button = el(guests.length > 0 ? "button" : "button.primary", "Come in");
    const door = el("main.door", el(".emblems", about.games.map(game => emblem(game.name))),
      el("h1", "Parlor"), el("p", "Games for a room full of people and their bots"),
      form(".sheet.stack", enter, el("p.notice", {role: "alert"}, notice),
        guests.map(guest => el("button.primary", {type: "button", onclick: () => resolve(guest)},
          "Go on as ", el("bdi", guest.name))),
        !onlooker && labelled(guests.length > 0 ? "Or be somebody else" : "Your name", name),
        passwordRow, problem, button));
    passwordRow.hidden = true;

    async function enter() {
      const typed = name.value.trim();
      const same = guests.find(guest => guest.name.toLowerCase() === typed.toLowerCase());
      if (same) return resolve(same);
      button.disabled = true;
      try {
        resolve({onlooker, ...await call("enter", null, {any_name: onlooker,
          name: onlooker ? "Spectator" : typed, password: password.value,
          secret: onlooker ? "" : browserSecret()})});
        if (!onlooker) browserMemory.set("name", typed);
      } catch (caught) {
        const error = /** @type {Refusal} */ (caught);
        if (!door.isConnected) put(root, door);
        problem.textContent = error.message;
        passwordRow.hidden &&= error.code !== "password";
        (error.code === "password" ? password : name).focus();
      }
      button.disabled = false;
    }

    if (onlooker && !notice) {
      enter();
    } else {
      put(root, door);
      if (guests.length === 0 && !notice) name.focus();
    }
  });
}
