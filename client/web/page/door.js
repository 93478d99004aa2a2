// Getting in: an earlier visit is taken up again, or else a name is asked for.
"use strict";

// A closed tab's visit passes to a new one; an open tab's does not, so two can play side by side.
async function findEarlierVisit() {
  const own = tabMemory.get("visitor"), latest = browserMemory.get("visitor");
  const look = token => token && call("visitor", token).catch(() => null);
  const visit = await look(own);
  if (visit) return visit;
  const other = await look(latest);
  return other && !other.streaming ? other : null;
}

// An onlooker needs no name, and so is asked only if the room has a password.
function askAtDoor(root, about, {onlooker, notice}) {
  return new Promise(resolve => {
    const name = el("input", {name: "name", required: true, maxlength: 64, autocomplete: "nickname",
      value: browserMemory.get("name") ?? ""});
    const password = el("input", {name: "password", type: "password"});
    const passwordRow = labelled("The room's password", password);
    const problem = el("p.bad", {role: "alert"}, notice);
    const button = el("button.primary", "Come in");
    const door = el("main.door", el(".emblems", about.games.map(game => emblem(game.name))),
      el("h1", "Parlor"), el("p", "Games for a room full of people and their bots"),
      form(".sheet.stack", enter, !onlooker && labelled("Your name", name), passwordRow, problem,
        button));
    passwordRow.hidden = true;

    async function enter() {
      button.disabled = true;
      try {
        resolve({onlooker, ...await call("enter", null, {any_name: onlooker,
          name: onlooker ? "Spectator" : name.value.trim(), password: password.value})});
        if (!onlooker) browserMemory.set("name", name.value.trim());
      } catch (error) {
        if (!door.isConnected) put(root, door);
        problem.textContent = error.message;
        passwordRow.hidden &&= error.code !== "password";
        (error.code === "password" ? password : name).focus();
      }
      button.disabled = false;
    }

    if (onlooker && !notice) return enter();
    put(root, door);
    name.focus();
  });
}
