// The dialog that creates a match, built from the game's presets and its table of settings.
"use strict";

/**
 * @typedef {{key: string, value: string}[]} GivenSettings
 * @typedef {{control: HTMLElement, read: () => GivenSettings | Promise<GivenSettings>}} SetupField
 */

const COUNTDOWN_MS = 3000;
const CREATE_PATIENCE_MS = 5000;

/** @type {(setting: GameSetting, game: GameInfo) => SetupField} */
function plainField({key, min, max, value}, game) {
  const control = el("input", {name: key, type: max === undefined ? "text" : "number", min, max,
    value: key === game.countdown_key ? COUNTDOWN_MS : value});
  const text = () => control.value.trim();
  return {control, read: () => text() && text() !== String(value) ? [{key, value: text()}] : []};
}

/** @type {(setting: GameSetting) => SetupField} */
function fileField({key, choices, value}) {
  const file = el("input", {type: "file", hidden: true, name: `${key}_file`});
  const select = el("select", {name: key, onchange: () => { file.hidden = select.value !== ""; }},
    choices?.map(name => el("option", {selected: name === value}, name)),
    el("option", {value: ""}, "from a file\u2026"));
  async function read() {
    const [chosen] = file.files;
    if (select.value) return [{key, value: select.value}];
    if (!chosen) throw new Error(`Choose a file for the ${key}.`);
    return [{key, value: await chosen.text()}, {key: `${key}_name`, value: chosen.name}];
  }
  return {control: el(".labelled", select, file), read};
}

/**
 * A button for each preset, which fills in the fields and is marked while they agree with it.
 * @param {GameInfo} game
 * @param {HTMLElement} fields
 */
function presetButtons(game, fields) {
  const presets = game.presets.map(({name, settings, summary}) => {
    const values = settings.split(" ").map(pair => pair.split("=")).map(([key, value]) =>
      ({input: /** @type {HTMLInputElement} */ (fields.querySelector(`[name=${key}]`)), value}));
    function choose() {
      for (const {input, value} of values) input.value = value;
      mark();
    }
    const button = el("button", {type: "button", onclick: choose}, el("b", name), el("small", summary));
    return {values, choose, button};
  });

  function mark() {
    for (const {values, button} of presets) {
      button.setAttribute("aria-pressed", values.every(({input, value}) => input.value === value));
    }
  }
  fields.addEventListener("input", mark);
  presets[0]?.choose();
  return presets.length > 0 && el(".presets", presets.map(({button}) => button));
}

/**
 * A dialog whose form creates something. Whatever goes wrong is said in it, and what was typed stays.
 * @param {{parts: unknown[], answer: string, extra?: HTMLElement}} contents
 * @param {() => Promise<string>} create gives the address to go to
 */
function openCreation({parts, answer, extra}, create) {
  const problem = el("p.bad", {role: "alert"}), button = el("button.primary", {autofocus: true}, answer);

  /** @param {string} text */
  function complain(text) {
    problem.textContent = text;
    button.disabled = false;
  }

  async function submit() {
    [button.disabled, problem.textContent] = [true, ""];
    const timer = setTimeout(complain, CREATE_PATIENCE_MS, "The host is not answering. Try again.");
    try {
      location.hash = await create();
      dialog.close();
    } catch (error) {
      complain(/** @type {Error} */ (error).message);
    }
    clearTimeout(timer);
  }

  // The browser cannot point at a wrong value that is folded away.
  /** @param {Event} event */
  function unfold({target}) {
    const field = /** @type {HTMLInputElement} */ (target);
    field.closest("details")?.setAttribute("open", "");
    complain(`${field.labels?.[0].firstChild?.textContent}: ${field.validationMessage}`);
  }

  const dialog = openDialog(close => form(".stack", submit, parts,
    el(".dialog-foot", problem, el(".row.ends", extra, el("span.grow"),
      el("button", {type: "button", onclick: close}, "Cancel"), button))));
  dialog.addEventListener("invalid", unfold, true);
}

/**
 * @param {Visit} visit
 * @param {GameInfo} game
 * @param {string} [rival] the name of somebody to challenge
 */
function showSetup(visit, game, rival) {
  const fields = game.settings.map(setting => (setting.choices ? fileField : plainField)(setting, game));
  const rows = game.settings.map(({label, help}, index) => labelled(label, fields[index].control, help));
  const isInView = (/** @type {number} */ index) => Boolean(game.settings[index].choices);
  const details = el("details", el("summary", "More settings"),
    el(".stack", rows.filter((_, index) => !isInView(index))));
  const seats = el("select", {name: "seats"}, Array.from(
    {length: game.max_seats - game.min_seats + 1}, (_, extra) =>
      el("option", String(game.min_seats + extra))));
  const unlisted = el("input", {type: "checkbox", name: "private"});
  const watching = el("input", {type: "checkbox", name: "watch"});

  const seatOrders = () => rival ? [{mine: true}, {challenge: rival}]
    : Array.from({length: Number(seats.value)}, (_, seat) => ({mine: seat === 0 && !watching.checked}));

  async function create() {
    const settings = (await Promise.all(fields.map(field => field.read()))).flat();
    const answer = await visit.order({create: {game: game.name, settings, seats: seatOrders(),
      unlisted: unlisted.checked, watch: watching.checked}});
    return `${watching.checked ? "watch" : "join"}/${answer.table.match}`;
  }

  const parts = [dialogHeading(game),
    rival ? el("p", "Against ", el("b", el("bdi", rival))) : seats.length > 1 &&
      labelled("Players", seats, "People or bots can take the other seats, and you can start with fewer"),
    presetButtons(game, details), rows.filter((_, index) => isInView(index)), details,
    el(".labelled", el("label", unlisted, " Private: only its code leads to it"),
      !rival && el("label", watching, " Take no seat: I only watch"))];
  openCreation({parts, answer: rival ? "Challenge" : "Create",
    extra: el("button", {type: "button", onclick: () => showRules(game)}, "Rules")}, create);
}
