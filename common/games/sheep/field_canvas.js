// Paints a sheep map on a canvas, at any moment between two views.
"use strict";

function createSheepField(canvas) {
  const pen = canvas.getContext("2d");
  const ground = document.createElement("canvas");
  const sprites = new Map();
  const facesLeft = new Map();
  let cell = 0, groundShows = "";

  const place = ({x, y}) => `${x},${y}`;
  const middleOf = wolf => ({x: (wolf.x + wolf.to_x) / 2, y: (wolf.y + wolf.to_y) / 2});
  const between = (from, to, part) =>
    ({x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part,
      size: (from.size ?? 1) + ((to.size ?? 1) - (from.size ?? 1)) * part});

  // Each picture is painted once for a cell size, with a margin for ears and tails.
  function sprite(name, ...details) {
    const key = `${name} ${details}`;
    if (!sprites.has(key)) {
      const picture = document.createElement("canvas");
      picture.width = picture.height = Math.ceil(cell * 1.5);
      const brush = picture.getContext("2d");
      const scale = cell / 100 * (name === "sheep" || name === "wolf" ? 1.15 : 1);
      brush.setTransform(scale, 0, 0, scale, picture.width / 2, picture.width / 2);
      sheepArt[name](brush, ...details);
      sprites.set(key, picture);
    }
    return sprites.get(key);
  }

  function stamp(brush, picture, {x, y, size = 1}, {mirrored = false, opacity = 1} = {}) {
    brush.setTransform(mirrored ? -size : size, 0, 0, size, (x + 0.5) * cell, (y + 0.5) * cell);
    brush.globalAlpha = opacity;
    brush.drawImage(picture, -picture.width / 2, -picture.width / 2);
    brush.resetTransform();
    brush.globalAlpha = 1;
  }

  function paintGround(view) {
    const shows = `${cell} ${view.width} ${view.height} ${view.stones.map(place)}`;
    if (shows === groundShows) return;
    groundShows = shows;
    ground.width = canvas.width = cell * view.width;
    ground.height = canvas.height = cell * view.height;
    const brush = ground.getContext("2d");
    for (let y = 0; y < view.height; y++) {
      for (let x = 0; x < view.width; x++) {
        brush.fillStyle = (x + y) % 2 ? "#b4d97c" : "#bde085";
        brush.fillRect(x * cell, y * cell, cell, cell);
      }
    }
    for (const stone of view.stones) {
      stamp(brush, sprite("stone", (stone.x * 7 + stone.y * 13 + stone.x * stone.y) % 4), stone);
    }
  }

  function paintGrass(view, before, part) {
    const tufts = new Map();
    for (const tuft of view.grass) tufts.set(place(tuft), (tufts.get(place(tuft)) ?? 0) + 1);
    for (const tuft of before.grass) {
      if (part < 1 && !tufts.has(place(tuft))) {
        stamp(pen, sprite("grass", 1), tuft, {opacity: Math.min(1, 3 * (1 - part))});
      }
    }
    for (const tuft of view.grass) {
      stamp(pen, sprite("grass", Math.min(tufts.get(place(tuft)), 4)), tuft);
    }
  }

  function paintAnimal(key, from, to, part, picture, spot = between(from, to, part)) {
    if (to.x !== from.x) facesLeft.set(key, to.x < from.x);
    const walking = part < 1 && place(from) !== place(to);
    const stride = walking ? Math.round(2 * Math.sin(2 * Math.PI * part)) / 2 : 0;
    stamp(pen, picture(stride), spot, {mirrored: facesLeft.get(key)});
  }

  function markCell({x, y}, colour) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc((x + 0.5) * cell, (y + 0.5) * cell, cell * 0.5, 0, 2 * Math.PI);
    pen.fill();
  }

  function paintLabel(text, colour, {x, y}, boxes) {
    const size = Math.max(cell * 0.3, 10 * devicePixelRatio);
    pen.font = `700 ${size}px system-ui, sans-serif`;
    const width = pen.measureText(text).width;
    const left = Math.max(size / 3,
      Math.min((x + 0.5) * cell - width / 2, canvas.width - width - size / 3));
    boxes.push(placeSheepLabel({left, top: y * cell - size * 1.25, width: width + size,
      height: size * 1.35}, boxes, (y + 1.05) * cell));
    const {top} = boxes.at(-1);
    pen.strokeStyle = colour;
    pen.lineCap = "round";
    pen.lineWidth = size * 1.3;
    pen.stroke(new Path2D(`M${left + size / 4} ${top + size / 2}h${width - size / 2}`));
    pen.fillStyle = "#1b241f";
    pen.textBaseline = "middle";
    pen.fillText(text, left, top + size * 0.55, width);
  }

  function paintSheep(scene, before, part, spots) {
    const seats = [...scene.view.sheep.keys()];
    // One's own sheep goes on top of any that it passes.
    for (const seat of seats.sort((a, b) => (a === scene.seat) - (b === scene.seat))) {
      const from = before.sheep[seat], to = scene.view.sheep[seat], colour = seatColour(scene, seat);
      if (to.alive || (from.alive && part < 1)) {
        paintAnimal(seat, from, to, part, stride => sprite("sheep", colour, stride), spots[seat]);
      } else if (to.caught) {
        stamp(pen, sprite("wool", colour), to);
      } else {
        stamp(pen, sprite("sheep", colour, 0), to, {opacity: 0.35});
      }
    }
  }

  function paintLabels(scene, before, part) {
    const roomForAll = scene.view.sheep.length > 1 && cell >= 28 * devicePixelRatio;
    const letters = scene.view.sheep.length > 8 ? 16 : 32, boxes = [];
    const label = (seat, text) => scene.view.sheep[seat].alive &&
      paintLabel(text, seatColour(scene, seat), between(before.sheep[seat], scene.view.sheep[seat],
        before.sheep[seat].alive ? part : 1), boxes);
    if (scene.playing) label(scene.seat, "you");
    for (const seat of scene.view.sheep.keys()) {
      const own = scene.playing && seat === scene.seat;
      if (roomForAll && !own) label(seat, shortenSheepName(scene.names[seat], letters));
    }
  }

  return {
    // Fits the map into so many CSS pixels.
    fit(view, width, height) {
      const fitting = Math.max(2,
        Math.floor(devicePixelRatio * Math.min(width / view.width, height / view.height)));
      if (fitting !== cell) sprites.clear();
      cell = fitting;
      canvas.style.width = `${cell * view.width / devicePixelRatio}px`;
      paintGround(view);
    },

    // `part` goes from 0, the view before, to 1, the scene's own.
    paint(scene, part) {
      const {view} = scene, before = scene.past.at(-1) ?? view;
      pen.drawImage(ground, 0, 0);
      pen.fillStyle = "#5b21b666";
      for (const lost of scene.lostCells ?? []) {
        pen.fillRect(lost % view.width * cell, Math.floor(lost / view.width) * cell, cell, cell);
      }
      for (const wolf of view.wolves) {
        const next = {x: wolf.to_x, y: wolf.to_y};
        if (place(next) !== place(wolf)) markCell(next, "#e5484d40");
      }
      paintGrass(view, before, part);
      const from = spreadSheep(before.sheep);
      // A sheep that returns does not walk there.
      const spots = spreadSheep(view.sheep).map((to, seat) =>
        before.sheep[seat].alive ? between(from[seat], to, part) : to);
      paintSheep(scene, before, part, spots);
      view.wolves.forEach((wolf, index) => paintAnimal(`wolf ${index}`,
        middleOf(before.wolves[index]), middleOf(wolf), part, stride => sprite("wolf", stride)));
      paintLabels(scene, before, part);
    },
  };
}
