// Loads a game's views and logs, as film.c wrote them, when the game is opened.
"use strict";

const films = new Map();

function addToFilm(name, seat, part) {
  if (!films.has(name)) {
    films.set(name, {tracks: new Map(), logs: new Map(), reviews: new Map(), problem: ""});
  }
  const film = films.get(name);
  if (part.steps) film.tracks.set(seat, part);
  else if (part.log) film.logs.set(seat, part.log);
  else if (part.review) film.reviews.set(seat, part.review);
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
