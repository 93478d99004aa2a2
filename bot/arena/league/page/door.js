// The way in: a name and the class code.
"use strict";

/** @param {string} trouble why a link did not lead further, if one was tried */
async function showDoor(trouble) {
  session.token = "";
  const welcome = await ask("welcome");
  const plain = {required: true, autocomplete: "off", spellcheck: "false"};
  const name = el("input", {...plain, name: "name", autocomplete: "name"});
  const code = el("input.code", {...plain, name: "code", autocapitalize: "characters"});
  const problem = el("p.bad", {role: "alert"}), button = el("button.primary", "Join");

  async function join() {
    const {token} = await ask("join", {name: name.value, code: code.value});
    rememberToken(token);
    await enter(token);
  }

  function obstacle() {
    if (location.pathname !== BASE_URL.pathname) {
      return "Open the teacher's link, which the league prints when it starts. " +
        "That page also leads to the projector's view.";
    }
    if (welcome.has_roster) return "Open the personal link that your teacher gave you.";
    return welcome.state !== "open" && "This league is closed. Your personal link shows your result.";
  }

  document.title = `${welcome.title} league`;
  put(document.body, el("main.door", el(".emblems", emblem(welcome.game)),
    el("h1", document.title), el("p", "Write a brain, watch it play, and climb the leaderboard."),
    form(".sheet.stack", () => whileBusy(button, join, sentence => put(problem, sentence)),
      trouble && el("p.bad", trouble), obstacle() ? el("p", obstacle()) : [
        labelled("Your name", name, "As your teacher knows you. You can pick a nickname later."),
        labelled("Class code", code), problem, button,
        el("small.faint", "Joined before? Open your personal link instead.")])));
  name.focus();
}
