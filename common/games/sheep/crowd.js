// Spreads out the sheep that share a cell, and their labels, so that none hides another.
"use strict";

/**
 * Where to draw each sheep, in cells, and how large.
 * @param {{x: number, y: number, alive: boolean}[]} flock
 * @returns {{x: number, y: number, size: number}[]}
 */
function spreadSheep(flock) {
  return flock.map(sheep => {
    const crowd = flock.filter(({x, y, alive}) => alive && x === sheep.x && y === sheep.y);
    if (!sheep.alive || crowd.length < 2) return {x: sheep.x, y: sheep.y, size: 1};
    const columns = Math.ceil(Math.sqrt(crowd.length)), rows = Math.ceil(crowd.length / columns);
    const place = crowd.indexOf(sheep), pitch = 1 / columns;
    return {x: sheep.x + (place % columns - (columns - 1) / 2) * pitch,
      y: sheep.y + (Math.floor(place / columns) - (rows - 1) / 2) * pitch, size: 1.3 * pitch};
  });
}

/** @typedef {{left: number, top: number, width: number, height: number}} LabelBox */

/**
 * The box, moved by whole lines until it covers none of the others. It goes up while there is room.
 * @param {LabelBox} box
 * @param {LabelBox[]} others
 * @param {number} below The top of the first line beneath the sheep.
 * @returns {LabelBox}
 */
function placeSheepLabel(box, others, below) {
  /** @param {number} top */
  const isFree = top => others.every(other => Math.abs(other.top - top) >= box.height - 1 ||
    other.left > box.left + box.width || box.left > other.left + other.width);
  let {top} = box;
  while (top >= 0 && !isFree(top)) top -= box.height;
  if (top < 0) for (top = below; !isFree(top);) top += box.height;
  return {...box, top};
}

/**
 * A long name loses its middle, as names that look alike often differ at the end.
 * @param {string} name
 * @param {number} most
 */
function shortenSheepName(name, most) {
  const letters = [...name], end = Math.floor(most / 3);
  if (letters.length <= most) return name;
  return `${letters.slice(0, most - end - 1).join("")}\u2026${letters.slice(-end).join("")}`;
}
