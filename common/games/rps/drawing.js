// Rock, paper, scissors: the last reveal, the points, and the rounds just before.
"use strict";

drawings.rps = (() => {
  const INK = "#23303a";
  const ART = {
    rock: [
      ["M12 62l9-28 24-16 27 7 16 25-4 25-21 11-37-3z", "#97a3ad", INK],
      ["M23 35l22-14 25 6-9 19-25 4z", "#c3ccd3"],
      ["M61 46l9-19 16 23-4 24-19 9 4-20z", "#76838f"],
      ["M14 62l22-12 5 17-14 14z", "#87939e"],
    ],
    paper: [
      ["M22 10h40l18 18v62H22z", "#fffdf5", INK],
      ["M62 10v18h18z", "#dcd5bd", INK],
      ["M33 42h36M33 54h36M33 66h36M33 78h20M33 30h18", "none", "#7db4dd"],
    ],
    scissors: [
      ["M24 8c14 8 26 30 36 54l-8 5C38 48 26 28 24 8z", "#c3ccd3", INK],
      ["M76 8C62 16 50 38 40 62l8 5c14-19 26-39 28-59z", "#eef2f5", INK],
      ["M33 60a16 16 0 100 32 16 16 0 000-32zm0 9a7 7 0 110 14 7 7 0 010-14z", "#f0604d", INK],
      ["M67 60a16 16 0 100 32 16 16 0 000-32zm0 9a7 7 0 110 14 7 7 0 010-14z", "#f0604d", INK],
      ["M50 49a2 2 0 100 4 2 2 0 000-4z", INK, INK],
    ],
  };
  const KEYS = {r: "rock", p: "paper", s: "scissors", 1: "rock", 2: "paper", 3: "scissors"};

  function picture(word) {
    return svg("svg", {viewBox: "0 0 100 100", role: "img", "aria-label": word},
      (ART[word] ?? []).map(([d, fill, stroke]) => svg("path", {d, fill, stroke,
        "fill-rule": "evenodd", "stroke-width": 3, "stroke-linejoin": "round",
        "stroke-linecap": "round"})));
  }

  // Above 0 if the near seat gained more in the round between two views.
  function lead(view, before) {
    return (view.my_points - before.my_points) - (view.their_points - before.their_points);
  }

  function side(scene, seat, word, points, won) {
    const hand = el(".hand", {"data-won": won}, word ? picture(word) : el("span", "?"));
    if (word) {
      animate(hand, {transform: ["scale(.6) rotate(-20deg)", "none"]},
        Math.min(scene.glideMs, 250));
    }
    const chosen = scene.waiting && !isWaitingFor(scene, seat);
    return el(".side", nameTag(scene, seat), el("b.points", figure(points)), hand,
      el("span.chosen", chosen ? "has chosen" : ""));
  }

  function verdict(scene, gain) {
    if (!scene.view.last || gain === null) return "";
    if (gain === 0) return "A tie";
    if (scene.playing) return gain > 0 ? "You win the round" : "You lose the round";
    return [el("bdi", scene.names[nearSeat(scene) ^ (gain < 0)]), " wins the round"];
  }

  // A resignation is a step too, but no round.
  function viewsAfterRounds(scene) {
    return [...scene.past, scene.view].filter((view, index, all) => view.played !== all[index - 1]?.played);
  }

  function recentRounds(scene) {
    const views = viewsAfterRounds(scene).slice(-13);
    return views.slice(1).map((view, index) => {
      const gain = lead(view, views[index]);
      return view.last && el(".round",
        el("span", {"data-won": gain > 0}, picture(view.last.mine)),
        el("span", {"data-won": gain < 0}, picture(view.last.theirs)));
    });
  }

  function share(scene, view, near) {
    const total = view.my_points + view.their_points;
    return el(".share", {style: {background: seatColour(scene, 1 - near)}}, el("i", {style: {
      background: seatColour(scene, near),
      width: `${total ? 100 * view.my_points / total : 50}%`}}));
  }

  function create(root, move) {
    const table = el(".table");
    // The buttons outlive every scene, so that news arriving in mid-press loses no click.
    const buttons = Object.keys(ART).map(word =>
      el("button", {"data-move": word, onclick: () => move(word)}, picture(word), word));
    const choices = el(".choices", buttons);
    put(root, table, choices);

    function show(scene) {
      const {view} = scene, near = nearSeat(scene), [after, before] = viewsAfterRounds(scene).reverse();
      const gain = before && view.last ? lead(after, before) : null;
      put(table,
        el(".caption", `${view.played} of ${count(view.rounds, "round")} played`),
        el(".sides",
          side(scene, near, view.last?.mine, view.my_points, gain > 0),
          side(scene, 1 - near, view.last?.theirs, view.their_points, gain < 0)),
        el(".verdict", verdict(scene, gain)), share(scene, view, near),
        el(".rounds", recentRounds(scene)));
      choices.hidden = !scene.playing;
      for (const button of buttons) {
        button.disabled = !scene.legal.includes(button.dataset.move);
        button.setAttribute("aria-pressed", scene.held === button.dataset.move);
      }
    }

    function key(name) {
      if (KEYS[name]) move(KEYS[name]);
      return name in KEYS;
    }
    return {show, key};
  }

  return {create, emblem: () => picture("scissors"), keys: "Press R, P or S, or tap a button."};
})();
