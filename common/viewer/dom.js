// Builds elements. Strings only ever become text nodes, so nobody's text can turn into markup.
"use strict";

function fill(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key === "style") setStyle(node, value);
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  put(node, children);
  return node;
}

function setStyle(node, properties) {
  for (const [key, value] of Object.entries(properties)) node.style.setProperty(key, value);
}

// Replaces a node's children. Nested lists are flattened; null and false are left out.
function put(node, ...children) {
  const parts = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) parts.append(child);
  }
  node.replaceChildren(parts);
}

// el("p.note.wide", {title: "x"}, "text", child). The attributes may be left out.
function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return fill(node, attributes, rest);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M5 5h3v14H5zM20 5v14L9 12z",
  forward: "M16 5h3v14h-3zM4 5v14l11-7z",
  arrow: "M12 4l9 11h-6v5H9v-5H3z",
  close: "M6.4 5L12 10.6 17.6 5 19 6.4 13.4 12l5.6 5.6-1.4 1.4-5.6-5.6L6.4 19 5 17.6l5.6-5.6L5 6.4z",
  stop: "M6 6h12v12H6z",
  expand: "M3 3h7v2H5v5H3zM14 3h7v7h-2V5h-5zM3 14h2v5h5v2H3zM19 14h2v7h-7v-2h5z",
};

function icon(name) {
  return svg("svg", {class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true"},
    svg("path", {d: ICONS[name]}));
}

function iconButton(name, label, onclick) {
  return el("button.square", {type: "button", title: label, "aria-label": label, onclick},
    icon(name));
}

function toggleFullScreen(node) {
  if (document.fullscreenElement) document.exitFullscreen();
  else node.requestFullscreen?.();
}

// Whether a key press is meant for a form or for the browser rather than for the game.
function isTyping(event) {
  return event.ctrlKey || event.metaKey || event.altKey ||
    Boolean(event.target.closest?.("input:not([type=range]), textarea, select, dialog[open]"));
}

const SEAT_COLOURS = [
  "#ffc53d", "#4cb8ff", "#ff7a93", "#b392ff", "#ff9142", "#3ddbc0", "#f58ae6", "#c3e85a",
  "#e5484d", "#6d83ff", "#c99a6b", "#a5e3f5", "#2fae6b", "#ffd9b0", "#a8b0bd", "#c45ad1",
];

function seatDot(seat) {
  return el("span.dot", {style: {background: SEAT_COLOURS[seat]}});
}

function figure(number, digits = 2) {
  return String(Number(number.toFixed(digits)));
}

function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
