// Loads a game's views and logs, as film.c wrote them, when the game is opened.
"use strict";

const films = new Map();

function addToFilm(name, seat, part) {
  if (!films.has(name)) films.set(name, {tracks: new Map(), logs: new Map(), problem: ""});
  const film = films.get(name);
  if (part.steps) film.tracks.set(seat, part);
  else if (part.log) film.logs.set(seat, part.log);
  else film.problem = part.problem;
}

function loadFilm(name) {
  return new Promise(resolve => {
    if (films.has(name)) return resolve(films.get(name));
    const script = el("script", {src: `report/${name}.js`});
    script.onload = script.onerror = () => {
      script.remove();
      resolve(films.get(name) ?? {tracks: new Map(), logs: new Map(), problem:
        `The file report/${name}.js is missing. Keep the folder "report" beside this page.`});
    };
    document.head.append(script);
  });
}

// difference.h has the forms. The old value is left as it was, and shares what did not change.
function applyDifference(value, difference) {
  if (typeof difference === "number") return value + difference;
  if (Array.isArray(difference)) {
    if (difference.length === 1) return difference[0];
    const dropped = new Set(difference[0]);
    return [...value.filter((_, index) => !dropped.has(index)), ...difference[1]];
  }
  const changed = Array.isArray(value) ? [...value] : {...value};
  for (const key in difference) changed[key] = applyDifference(value[key], difference[key]);
  return changed;
}

// A function from a step to its frame. It keeps every 128th, so a million rounds fit in memory.
function framesOf({first, differences, steps}) {
  const SPACING = 128;
  const kept = [first];
  let at = 0, frame = first;
  return step => {
    const nearest = Math.min(Math.floor(step / SPACING), kept.length - 1);
    if (at > step || at < nearest * SPACING) [at, frame] = [nearest * SPACING, kept[nearest]];
    while (at < step) {
      frame = applyDifference(frame, differences[steps[at++]]);
      if (at === kept.length * SPACING) kept.push(frame);
    }
    return frame;
  };
}

// A log's text by turn, with the closing words on a fault under "out".
function printsOf(log = "") {
  const prints = new Map();
  let turn = 1;
  for (const line of log.trimEnd().split("\n")) {
    const [, label, number, text] = line.match(/^(\[(?:turn (\d+)|out)\] ?)?(.*)$/s);
    if (label) turn = number ? Number(number) : "out";
    if (line) prints.set(turn, prints.has(turn) ? `${prints.get(turn)}\n${text}` : text);
  }
  return prints;
}
