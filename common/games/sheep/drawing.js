// Sheep: the gliding map, the scores, and steering by keys, pad or swipe.
"use strict";

drawings.sheep = (() => {
  const SWIPE_PIXELS = 18;

  function scores(scene) {
    const {sheep} = scene.view;
    return [...sheep.keys()].sort((a, b) => sheep[b].score - sheep[a].score).map(seat =>
      el(".score", {"data-out": !sheep[seat].alive, "data-own": seat === scene.seat},
        nameTag(scene, seat),
        !sheep[seat].alive && el("small", sheep[seat].returns_in ? `back in ${sheep[seat].returns_in}`
          : sheep[seat].caught ? "caught" : "out"),
        el("b", String(sheep[seat].score))));
  }

  function createPad(move) {
    return el(".pad", ["up", "left", "stay", "right", "down"].map(word =>
      el("button", {"data-move": word, "aria-label": word, style: {"grid-area": word},
        onpointerdown: () => move(word, "down"), onpointerup: () => move(word, "up"),
        onpointerleave: () => move(word, "up"), onclick: event => event.detail || move(word)},
      icon(word === "stay" ? "stop" : "arrow"))));
  }

  function followSwipes(node, move) {
    let from = null, last = null;
    node.addEventListener("pointerdown", event => [from, last] = [event, null]);
    node.addEventListener("pointermove", event => {
      if (!from || !event.buttons) return;
      const across = event.clientX - from.clientX, down = event.clientY - from.clientY;
      if (Math.hypot(across, down) < SWIPE_PIXELS) return;
      const sideways = Math.abs(across) > Math.abs(down);
      const word = sideways ? (across > 0 ? "right" : "left") : (down > 0 ? "down" : "up");
      if (word !== last) move(word);
      [from, last] = [event, word];
    });
  }

  function create(root, move) {
    const canvas = el("canvas", {role: "img", "aria-label": "The map"});
    const frame = el(".field", canvas), clock = el(".clock"), list = el(".scores");
    const pad = createPad(move), field = createSheepField(canvas);
    let scene = null, began = 0, glideMs = 0, request = 0, room = null;
    put(root, frame, el(".panel", clock, list), pad);
    followSwipes(frame, move);
    const keys = createSheepKeys(move);

    function paint() {
      cancelAnimationFrame(request);
      if (!scene || !room) return;
      const part = glideMs ? Math.min((performance.now() - began) / glideMs, 1) : 1;
      field.paint(scene, part);
      if (part < 1) request = requestAnimationFrame(paint);
    }

    function fitAndPaint() {
      if (scene && room) field.fit(scene.view, room.width, room.height);
      paint();
    }

    const observer = new ResizeObserver(([{contentRect}]) => {
      room = contentRect;
      fitAndPaint();
    });
    observer.observe(frame);

    function show(next) {
      const {view} = next;
      if (view !== scene?.view) [began, glideMs] = [performance.now(), next.glideMs];
      scene = next;
      setStyle(root, {"--shape": view.width / view.height,
        "--name-letters": Math.max(...scene.names.map(name => [...name].length))});
      root.toggleAttribute("data-playing", Boolean(scene.playing));
      root.toggleAttribute("data-crowded", view.sheep.length > 8);
      // A replay names the tick that is being decided, as the prints beside it do.
      const tick = view.played + (scene.replayed && scene.waiting ? 1 : 0);
      put(clock, el("span", `Tick ${tick} of ${view.ticks}`),
        el("span", `${count(view.grass.length, "tuft")}${view.regrow ? "" : " left"}`),
        el(".meter", el("i", {style: {width: `${100 * view.played / view.ticks}%`}})));
      put(list, scores(scene));
      for (const button of pad.children) {
        button.setAttribute("aria-pressed", scene.held === button.dataset.move);
      }
      fitAndPaint();
    }

    function destroy() {
      observer.disconnect();
      keys.destroy();
      cancelAnimationFrame(request);
    }
    return {show, key: keys.press, destroy};
  }

  function emblem() {
    const canvas = el("canvas", {width: 240, height: 240});
    const pen = canvas.getContext("2d");
    pen.setTransform(2.1, 0, 0, 2.1, 120, 115);
    sheepArt.sheep(pen, SEAT_COLOURS[0]);
    return canvas;
  }

  return {
    create, emblem, stepMs: 200, turnWord: "Tick",
    keys: "Tap an arrow, WASD or the pad for one step. Hold it, or swipe, to keep going. Space stops.",
  };
})();
