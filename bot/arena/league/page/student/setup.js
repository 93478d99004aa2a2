// Where a try is played: on a public map or one that the student has drawn, and against whom.
"use strict";

/** @param {League} league */
function createSetup(league) {
  const DRAWN = "\ndrawn", KEY = `league setup ${BASE_URL.pathname} ${league.game}`;
  const createMapEditor = league.maps.length > 0 && drawings[league.game]?.createMapEditor;
  /** @type {{map?: string, drawn?: string, opponent?: string}} */
  const kept = browserMemory.get(KEY) ?? {};
  const maps = el("select", {name: "map", "aria-label": "Map", onchange: remember});
  const opponents = el("select", {name: "opponent", "aria-label": "Opponent", onchange: remember},
    league.opponents.map(name =>
      el("option", {value: name, selected: name === kept.opponent}, `Against ${name}`)));

  function remember() {
    browserMemory.set(KEY, Object.assign(kept, {map: maps.value, opponent: opponents.value}));
  }

  function listMaps() {
    put(maps, [...league.maps.map(({name}) => [name, name]), ...kept.drawn ? [[DRAWN, "My map"]] : []]
      .map(([value, label]) => el("option", {value, selected: value === kept.map}, label)));
  }

  function draw() {
    const chosen = league.maps.find(({name}) => name === maps.value);
    const editor = createMapEditor(kept.drawn ?? chosen?.text ?? "", league.maps);
    const dialog = openQuestion({title: "Draw a map", answer: "Use this map", submit() {
      Object.assign(kept, {map: DRAWN, drawn: editor.text()});
      listMaps();
      remember();
    }}, editor.element);
    dialog.classList.add("wide");
    dialog.addEventListener("close", editor.destroy);
  }

  listMaps();
  return {
    element: el(".row.setup", league.maps.length > 0 && maps,
      createMapEditor && el("button", {onclick: draw}, "Draw\u2026"),
      league.opponents.length > 0 && opponents),
    /** @returns {Setup} */
    chosen: () => ({
      ...maps.value === DRAWN ? {map_text: kept.drawn} : maps.value && {map: maps.value},
      ...opponents.value && {opponent: opponents.value},
    }),
  };
}
