// Plays a finished game back: play, pause, step, scrub and speed.
"use strict";

// `film` is {game, names, length, frame(step)}, where a frame is {view, seat, waiting}.
// `onStep` hears of every step shown.
function createPlayer(film, onStep = () => {}) {
  const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
  const FRAME_MS = 16;
  const stepMs = drawings[film.game]?.stepMs ?? 700;
  const last = film.length - 1;
  const stage = createStage(film.game);
  let step = 0, timer = null;

  const toggle = iconButton("play", "Play", () => timer ? pause() : play());
  const slider = el("input", {type: "range", min: 0, max: last, value: 0, "aria-label": "Step",
    oninput: () => seek(Number(slider.value))});
  const position = el("output");
  const speed = el("select", {"aria-label": "Speed"}, SPEEDS.map(factor =>
    el("option", {value: factor, selected: factor === 1}, `${factor}\u00d7`)));
  const element = el(".player", stage.element, el(".controls",
    iconButton("back", "Step back", () => seek(step - 1)), toggle,
    iconButton("forward", "Step forward", () => seek(step + 1)), slider, position, speed,
    iconButton("expand", "Full screen", () => toggleFullScreen(element))));

  function show(wanted, glideMs) {
    const next = Math.max(0, Math.min(wanted, last)), past = [];
    for (let at = Math.max(next - PAST_VIEWS, 0); at < next; at++) past.push(film.frame(at).view);
    stage.show({...film.frame(next), names: film.names, past, replayed: true,
      glideMs: next === step + 1 ? glideMs : 0});
    step = slider.value = next;
    position.textContent = `${step} / ${last}`;
    onStep(step);
  }

  function label(name, text) {
    put(toggle, icon(name));
    toggle.title = text;
    toggle.setAttribute("aria-label", text);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    label("play", "Play");
  }

  function advance() {
    const wait = stepMs / speed.value;
    show(step + Math.ceil(FRAME_MS / wait), wait);
    if (step === last) pause();
    else timer = setTimeout(advance, Math.max(wait, FRAME_MS));
  }

  function play() {
    pause();
    if (step === last) show(0, 0);
    label("pause", "Pause");
    timer = setTimeout(advance, Math.min(stepMs, 300));
  }

  function seek(wanted) {
    pause();
    show(wanted, Math.min(stepMs, 250));
  }

  function onKey(event) {
    const action = {
      " ": () => toggle.click(), ArrowLeft: () => seek(step - 1), ArrowRight: () => seek(step + 1),
      Home: () => seek(0), End: () => seek(last),
    }[event.key];
    if (!action || isTyping(event) || (event.key === " " && event.target.closest("button"))) return;
    event.preventDefault();
    action();
  }
  addEventListener("keydown", onKey);

  return {
    element, stage, play, seek,
    redraw: () => show(step, 0),
    destroy() {
      pause();
      stage.destroy();
      removeEventListener("keydown", onKey);
    },
  };
}
