// What stands on a sheep map. Each painter draws in a square from -50 to 50, facing right.
"use strict";

const sheepArt = (() => {
  const INK = "#26302c";

  function shape(pen, path, colour, outline, width = 3) {
    const figure = new Path2D(path);
    pen.lineJoin = pen.lineCap = "round";
    if (colour) {
      pen.fillStyle = colour;
      pen.fill(figure);
    }
    if (outline) {
      pen.strokeStyle = outline;
      pen.lineWidth = width;
      pen.stroke(figure);
    }
  }

  function oval(pen, x, y, across, down, colour, tilt = 0) {
    pen.beginPath();
    pen.ellipse(x, y, across, down, tilt, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  }

  const shadow = (pen, across) => oval(pen, 0, 39, across, 8, "#14320f38");

  function legs(pen, stride, colour, width) {
    const swing = 9 * stride;
    shape(pen, `M-24 12l${swing} 26M-13 12l${-swing} 27M8 12l${-swing} 26M18 12l${swing} 27`,
      null, colour, width);
  }

  function fleece(pen, colour, outline) {
    for (const [radius, paint] of [[15.5, outline], [13, colour]]) {
      for (let curl = 0; curl < 9; curl++) {
        const angle = 2 * Math.PI * curl / 9;
        oval(pen, -7 + 25 * Math.cos(angle), -2 + 17 * Math.sin(angle), radius, radius, paint);
      }
    }
    oval(pen, -7, -2, 26, 18, colour);
  }

  function sheep(pen, colour, stride = 0) {
    shadow(pen, 36);
    legs(pen, stride, INK, 7);
    fleece(pen, "#fffdf6", INK);
    shape(pen, "M-27-29q16-6 30-1 5 18 0 36-15 6-30 0-5-17 0-35z", colour, INK, 2.5);
    oval(pen, 16, -12, 10, 5, INK, -0.6);
    oval(pen, 32, -6, 14, 18, "#3d4046", -0.5);
    for (const [radius, paint] of [[9, INK], [7, "#fffdf6"]]) {
      for (const [x, y] of [[22, -23], [31, -24]]) oval(pen, x, y, radius, radius, paint);
    }
    oval(pen, 33, -8, 4.6, 5, "#fff");
    oval(pen, 34.5, -7.5, 2.4, 2.8, "#000");
  }

  // What a wolf leaves behind.
  function wool(pen, colour) {
    pen.scale(0.6, 0.6);
    pen.translate(7, 25);
    fleece(pen, "#f1efe6", "#6d7a66");
    shape(pen, "M-22-16l30 28M8-16l-30 28", null, INK, 14);
    shape(pen, "M-22-16l30 28M8-16l-30 28", null, colour, 9);
  }

  function wolf(pen, stride = 0) {
    shadow(pen, 40);
    legs(pen, stride, "#333a47", 8);
    shape(pen, "M-30 0C-48-2-52-18-46-32c4 10 14 12 22 22z", "#4a5365", INK);
    shape(pen, "M-34 2c0-16 14-20 30-18l4-6 6 5 18 3 2 20-8 15c-14 3-30 1-44 1-6-4-8-12-8-20z",
      "#5b667b", INK);
    shape(pen, "M8 2l16 2-7 16-5-5-6 4z", "#cfd5df");
    shape(pen, "M6-16l1-26 13 14 7-14 6 20 17 9-2 9-12 3 8 4-4 5-20-1-9-5-9-1 5-7z",
      "#6d7990", INK);
    shape(pen, "M11-33l5 7-5 3z", "#e79a9a");
    shape(pen, "M31-2l3 5 3-6 3 4 3-5z", "#fff");
    shape(pen, "M22-20l11 4-4 4-6-2z", "#ffd23d", INK, 1.5);
    oval(pen, 48, -12, 4, 3.5, "#111");
  }

  function grass(pen, tufts = 1) {
    oval(pen, 0, 27, 24, 6, "#14320f26");
    shape(pen, "M-16 27Q-18 6-32-4q16 2 22 14-2-20-10-32Q-4-14-1 4 2-18 12-28 9-8 11 10 18-2 32-6" +
      "Q19 8 16 27q-16 4-32 0z", "#2f9440", "#1c6429", 2.5);
    shape(pen, "M-7 27Q-8 14-13 6-4 11-1 19 2 6 8-2 6 14 7 27z", "#71d05c");
    // A flower for each further tuft.
    for (const [x, y] of [[12, -27], [-21, -21], [30, -8]].slice(0, tufts - 1)) {
      oval(pen, x, y, 8, 8, "#fff");
      oval(pen, x, y, 3.5, 3.5, "#ffb81f");
    }
  }

  function stone(pen, kind = 0) {
    oval(pen, 0, 37, 46, 10, "#14320f38");
    if (kind % 2) pen.scale(-1, 1);
    shape(pen, kind < 2 ? "M-45 22l5-40 24-22 34 2 24 22 4 40-16 17-58 1z"
      : "M-46 18l10-44 28-16 36 8 17 30-2 32-20 13-52-1z", "#98a0a3", "#565f63");
    shape(pen, kind < 2 ? "M-37-17l22-20 32 2 15 15-20 14-32 2z"
      : "M-33-24l25-15 33 8 5 13-24 14-28-5z", "#bcc3c4");
    shape(pen, "M41-2l1 26-15 14-44 1 34-13z", "#7e878c");
  }

  return {sheep, wool, wolf, grass, stone};
})();
