// The dialog that creates a match, built from the game's table of settings.
"use strict";

const COUNTDOWN_MS = 3000;
const SETTINGS_IN_VIEW = 2;

// Each returns {control, read()}, where `read` gives the settings to send.
function plainField({key, min, max, value}, game) {
  const control = el("input", {name: key, type: max === undefined ? "text" : "number", min, max,
    value: key === game.countdown_key ? COUNTDOWN_MS : value});
  const text = () => control.value.trim();
  return {control, read: () => text() && text() !== String(value) ? [{key, value: text()}] : []};
}

function fileField({key, choices, value}) {
  const file = el("input", {type: "file", hidden: true, name: `${key}_file`});
  const select = el("select", {name: key, onchange: () => file.hidden = select.value !== ""},
    choices.map(name => el("option", {selected: name === value}, name)),
    el("option", {value: ""}, "from a file\u2026"));
  async function read() {
    const [chosen] = file.files;
    if (select.value) return [{key, value: select.value}];
    if (!chosen) throw new Error(`Choose a file for the ${key}.`);
    return [{key, value: await chosen.text()}, {key: `${key}_name`, value: chosen.name}];
  }
  return {control: el(".labelled", select, file), read};
}

function showSetup(visit, game) {
  const fields = game.settings.map(setting =>
    (setting.choices ? fileField : plainField)(setting, game));
  const rows = game.settings.map(({key, help}, index) =>
    labelled(key.replace(/_ms$/, " (ms)"), fields[index].control, help));
  const inView = game.settings.slice(0, SETTINGS_IN_VIEW).filter(({key}) => !key.endsWith("_ms"));
  const seats = el("select", {name: "seats"}, Array.from(
    {length: game.max_seats - game.min_seats + 1}, (_, extra) =>
      el("option", String(game.min_seats + extra))));
  const unlisted = el("input", {type: "checkbox", name: "private"});
  const watching = el("input", {type: "checkbox", name: "watch"});
  const problem = el("p.bad", {role: "alert"});
  const button = el("button.primary", {autofocus: true}, "Create");

  async function create(close) {
    button.disabled = true;
    try {
      const settings = (await Promise.all(fields.map(field => field.read()))).flat();
      const {table} = await visit.ask({create: {game: game.name, settings,
        unlisted: unlisted.checked, watch: watching.checked,
        seats: Array.from({length: Number(seats.value)}, (_, seat) =>
          ({mine: seat === 0 && !watching.checked}))}});
      tabMemory.set("created", {code: table.match, settings});
      close();
      location.hash = `${watching.checked ? "watch" : "join"}/${table.match}`;
    } catch (error) {
      problem.textContent = error.message;
      button.disabled = false;
    }
  }

  openDialog(close => form(".stack", () => create(close), dialogHeading(game),
    seats.length > 1 && labelled("Players", seats, "People or bots can take the other seats"),
    rows.slice(0, inView.length),
    el("details", el("summary", "More settings"), el(".stack", rows.slice(inView.length))),
    el(".labelled", el("label", unlisted, " Private: only its code leads to it"),
      el("label", watching, " Take no seat: I only watch")), problem,
    el(".row.ends", el("button", {type: "button", onclick: () => showRules(game)}, "Rules"),
      el("span.grow"), el("button", {type: "button", onclick: close}, "Cancel"), button)));
}
