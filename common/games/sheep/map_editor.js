// Draws a map for one sheep, with the mouse, a finger or the keys, and gives it as a picture.
"use strict";

/**
 * Reads the two forms that sheep_map_text writes. Only the first start is kept, as only it is used.
 * @param {string} text
 * @returns {string[][]} the picture's characters by row
 */
function sheepPictureOf(text) {
  const PIXELS = 50;
  /** @type {Record<string, string>} */
  const LETTERS = {sau: "S", ulv: "W", gress: "*", stein: "X"};
  const lines = text.trim().split("\n"), isPicture = /^[.*XSW]+$/.test(lines[0]);
  const rows = isPicture ? lines.map(line => [...line])
    : Array.from({length: 14}, () => Array(18).fill("."));
  for (const [word, x, y] of isPicture ? [] : lines.map(line => line.split(" ")).reverse()) {
    if (word in LETTERS) rows[Number(y) / PIXELS][Number(x) / PIXELS] = LETTERS[word];
  }
  let starts = 0;
  const picture = rows.map(row => row.map(cell => cell === "S" && starts++ ? "." : cell));
  if (!starts) picture[0][0] = "S";
  return picture;
}

/**
 * @param {string} text the map to start from
 * @param {{name: string, text: string | null}[]} others maps that can be copied
 */
drawings.sheep.createMapEditor = (text, others) => {
  const MOST_WOLVES = 8;
  const TOOLS = [["*", "Grass"], ["X", "Stone"], ["W", "Wolf"], ["S", "Sheep"], [".", "Erase"]];
  /** @type {Record<string, number[]>} */
  const STEPS = {ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0]};
  const canvas = el("canvas", {tabindex: 0,
    "aria-label": "The map. The arrows move, and Space draws."});
  const cursor = el(".map-cursor"), room = el(".map-room", el(".map-canvas", canvas, cursor));
  let field = createSheepField(canvas), rows = sheepPictureOf(text), tool = "*", at = {x: 0, y: 0};

  const tools = TOOLS.map(([letter, label]) => el("button", {type: "button", onclick() {
    tool = letter;
    paint();
  }}, label));
  const source = el("select", {"aria-label": "Start from", onchange() {
    rows = sheepPictureOf(source.value);
    field = createSheepField(canvas);
    source.selectedIndex = 0;
    paint();
  }}, el("option", {hidden: true}, "Start from\u2026"), el("option", {value: ""}, "An empty field"),
  others.map(map => map.text && el("option", {value: map.text}, map.name)));

  /** @param {string} letter */
  const cellsWith = letter =>
    rows.flatMap((row, y) => row.flatMap((cell, x) => cell === letter ? [{x, y}] : []));

  function paint() {
    const width = rows[0].length, height = rows.length;
    const view = {width, height, grass: cellsWith("*"), stones: cellsWith("X"),
      sheep: cellsWith("S").map(cell => ({...cell, alive: true})),
      wolves: cellsWith("W").map(cell => ({...cell, to_x: cell.x, to_y: cell.y}))};
    field.fit(view, room.clientWidth, room.clientHeight);
    field.paint({view, past: [], names: [""], seat: -1}, 1);
    setStyle(cursor, {left: `${100 * at.x / width}%`, top: `${100 * at.y / height}%`,
      width: `${100 / width}%`, height: `${100 / height}%`});
    tools.forEach((button, index) => button.setAttribute("aria-pressed", TOOLS[index][0] === tool));
  }

  /** @type {(x: number, y: number, draws: boolean) => void} */
  const visit = (x, y, draws) => {
    if (!rows[y]?.[x]) return;
    at = {x, y};
    if (draws && rows[y][x] !== "S" && (tool !== "W" || cellsWith("W").length < MOST_WOLVES)) {
      if (tool === "S") for (const old of cellsWith("S")) rows[old.y][old.x] = ".";
      rows[y][x] = tool;
    }
    paint();
  };

  /** @param {PointerEvent} event */
  function follow({clientX, clientY, buttons, type}) {
    const box = canvas.getBoundingClientRect();
    if (buttons !== 1 || (type === "pointermove" && tool === "W")) return;
    visit(Math.floor((clientX - box.left) / box.width * rows[0].length),
      Math.floor((clientY - box.top) / box.height * rows.length), true);
  }

  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const [across, down] = STEPS[event.key] ?? [0, 0];
    if (!STEPS[event.key] && event.key !== " ") return;
    event.preventDefault();
    visit(at.x + across, at.y + down, event.key === " " || event.shiftKey);
  });
  const observer = new ResizeObserver(paint);
  observer.observe(room);
  return {
    element: el(".map-editor", el(".row", tools, source), room),
    text: () => rows.map(row => `${row.join("")}\n`).join(""),
    destroy: () => observer.disconnect(),
  };
};
