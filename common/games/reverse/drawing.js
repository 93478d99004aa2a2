// Reverse: the list as bars. Pointing at a bar marks the ones that would turn over.
"use strict";

drawings.reverse = (() => {
  function bar(value, size, attributes = {}) {
    const part = (value - 1) / Math.max(size - 1, 1);
    return el("button.bar", {"aria-label": String(value), ...attributes}, el("i", {style: {
      height: `${14 + 86 * part}%`, background: `hsl(${48 - 75 * part} 92% ${68 - 4 * part}%)`}},
    el("b", String(value))));
  }

  function racers(scene) {
    return el(".scores", scene.view.racers.map((racer, seat) =>
      el(".score", {"data-out": racer.out}, nameTag(scene, seat),
        el("b", `${racer.moves} of ${count(scene.view.move_limit, "move")}`), racer.done && el("small", "sorted"))));
  }

  function caption({view, seat, names, playing}) {
    if (view.fewest) return `The fewest possible is ${view.fewest}`;
    if (seat < 0) return "The starting list: the racers' own stay hidden until the end";
    if (!view.last) return `Put the list in rising order, in at most ${count(view.move_limit, "move")}`;
    return [playing ? "You" : el("bdi", names[seat]), ` reversed the first ${view.last}`];
  }

  function glide(scene, bars) {
    const before = scene.past.at(-1)?.list ?? scene.view.list;
    scene.view.list.forEach((value, place) => {
      const shift = before.indexOf(value) - place;
      if (shift) {
        animate(bars[place], {translate: [`${100 * shift}% 0`, "0 0"]},
          Math.min(scene.glideMs, 350));
      }
    });
  }

  function create(root, move) {
    const heading = el(".heading"), row = el(".bars");
    let bars = [], marked = 0, drawn = "";
    put(root, heading, row);

    function mark(length) {
      marked = Math.max(0, Math.min(length, bars.length));
      bars.forEach((node, place) => node.toggleAttribute("data-marked", place < marked));
    }
    row.addEventListener("pointerleave", () => mark(0));

    function show(scene) {
      const {list} = scene.view;
      put(heading, racers(scene), el(".caption", caption(scene)));
      if (drawn !== String(list)) {
        drawn = String(list);
        bars = list.map((value, place) => bar(value, list.length, {
          "data-move": place + 1,
          onclick: () => move(String(place + 1)),
          onpointermove: event => event.pointerType === "mouse" && (event.movementX || event.movementY) &&
            mark(place + 1),
        }));
        setStyle(row, {"--size": list.length});
        put(row, bars);
        glide(scene, bars);
        mark(0);
      }
      for (const node of bars) node.disabled = !scene.legal.includes(node.dataset.move);
    }

    function key(name) {
      if (/^[1-9]$/.test(name)) move(name);
      else if (name === "ArrowRight") mark(marked + 1);
      else if (name === "ArrowLeft") mark(marked - 1);
      else if ((name === "Enter" || name === " ") && marked) move(String(marked));
      else return false;
      return true;
    }
    return {show, key};
  }

  return {
    create, resignKey: "0",
    emblem: () => svg("svg", {viewBox: "0 0 100 100"}, [3, 2, 1, 4].map((value, place) =>
      svg("rect", {x: 10 + 21 * place, y: 82 - 17 * value, width: 17, height: 17 * value + 4, rx: 4,
        fill: `hsl(${73 - 25 * value} 92% 66%)`}))),
    keys: "Tap a bar to reverse the list up to it. Or press 1 to 9, or the arrows and Enter. 0 gives up.",
  };
})();
