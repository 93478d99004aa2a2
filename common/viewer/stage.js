// A stage shows one game's scenes. Drawings hold no rules: all that they know is in the scene.
//
// A scene:
//   view     the game's view, as JSON
//   past     the views just before it, oldest first; may be empty
//   seat     whose view it is, or -1 for a spectator's
//   names    by seat
//   colours  by seat, a place in SEAT_COLOURS; if left out, the seat's own number
//   waiting  a bit for each seat that has yet to move
//   playing  whether the person at this screen holds the seat, and the game goes on
//   legal    the moves that they may make now
//   held     the move that they last chose, while the server repeats it or holds it back
//   replayed whether it is a step of a replay
//   lostCells  those that a review shades, counted row by row; may be absent
//   glideMs  how long to take over the change from the last of `past`; 0 shows it at once
//
// A drawing is {create(root, move), emblem(), keys}. `create` returns {show(scene), key(name),
// destroy()}, of which only `show` is needed. `keys` is a sentence about the controls. It may add:
//   stepMs     the pace of a replay
//   turnWord   a turn's name
//   lingerMs   how long a player's own move stays before the answer to it is shown
//   resignKey  the key that the rules name for giving up
// `move(word, gesture)` takes "down" and "up" from a control that can be either tapped or held.
"use strict";

const PAST_VIEWS = 24;
const drawings = Object.create(null);

// For a game with no drawing of its own: the view's fields in words, and a button for each move.
const plainDrawing = (() => {
  const fields = view => Object.entries(view).map(([key, value]) =>
    [key.replaceAll("_", " "), inWords(value)]);

  function inWords(value) {
    if (value === null || value === "" || value.length === 0) return "\u2013";
    if (typeof value !== "object") return String(value);
    if (!Array.isArray(value)) return fields(value).map(field => field.join(" ")).join(", ");
    return value.map(inWords).join(typeof value[0] === "object" ? "\n" : " ");
  }

  function create(root, move) {
    const names = el(".scores"), view = el("dl"), choices = el(".choices");
    let offered = "";
    put(root, names, view, choices);
    return {
      show(scene) {
        put(names, scene.names.map((_, seat) => el(".score", nameTag(scene, seat))));
        put(view, fields(scene.view).map(([key, words]) => [el("dt", key), el("dd", words)]));
        if (offered === String(scene.legal)) return;
        offered = String(scene.legal);
        put(choices, scene.legal.map(word =>
          el("button", {"data-move": word, onclick: () => move(word)}, word)));
      },
    };
  }
  return {create};
})();

function createStage(game, move = () => {}) {
  const root = el(drawings[game] ? `.board.${game}` : ".board.plain");
  const drawing = (drawings[game] ?? plainDrawing).create(root, move);
  return {
    element: el(".stage", root),
    show(scene) {
      // A drawing may make its buttons anew, and the keyboard's place among them must last.
      const focused = root.contains(document.activeElement) && document.activeElement.dataset.move;
      drawing.show({past: [], legal: [], glideMs: 0, ...scene});
      if (focused) root.querySelector(`[data-move="${CSS.escape(focused)}"]`)?.focus();
    },
    // True if the key meant something here.
    key: name => drawing.key?.(name.length === 1 ? name.toLowerCase() : name) ?? false,
    destroy: () => drawing.destroy?.(),
  };
}

function emblem(game) {
  return el("span.emblem", drawings[game]?.emblem() ?? icon("play"));
}

function isWaitingFor(scene, seat) {
  return Boolean(scene.waiting >> seat & 1);
}

// In a game for two, a spectator sees the table from seat 0.
function nearSeat(scene) {
  return Math.max(scene.seat, 0);
}

function seatColour(scene, seat) {
  return SEAT_COLOURS[scene.colours?.[seat] ?? seat];
}

function nameTag(scene, seat) {
  return el("span.name-tag", seatDot(scene.colours?.[seat] ?? seat), el("bdi", scene.names[seat]),
    scene.playing && seat === scene.seat && el("small", "you"));
}

function animate(node, frames, milliseconds) {
  if (milliseconds >= 60 && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    node.animate(frames, {duration: milliseconds, easing: "ease-out"});
  }
}
