// Small parts that several pages use: messages, forms, dialogs, tables and the browser's memory.
"use strict";

const TOAST_MS = 5000;
const DOUBLE_TAP_MS = 700;
const ROWS_AT_FIRST = 250;

/** @param {string} text */
function toast(text) {
  document.querySelector(".toast")?.remove();
  const node = el(".toast", {role: "alert"}, text);
  (document.querySelector("dialog[open]") ?? document.body).append(node);
  setTimeout(() => node.remove(), TOAST_MS);
}

/** @param {Error} error */
const toastError = error => toast(error.message);

/**
 * @param {string} selector
 * @param {() => unknown} submit
 * @param {...unknown} children
 * @returns {HTMLFormElement}
 */
function form(selector, submit, ...children) {
  return el(`form${selector}`, {onsubmit: (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  }}, children);
}

/**
 * A button that takes no second press until its action is done, and tells if that fails.
 * @param {string} selector
 * @param {() => unknown} action
 * @param {string} [label]
 * @returns {HTMLButtonElement}
 */
function busyButton(selector, action, label) {
  const button = el(selector, {type: "button", onclick: async () => {
    button.disabled = true;
    const doubleTap = new Promise(resolve => setTimeout(resolve, DOUBLE_TAP_MS));
    await Promise.resolve().then(action).catch(toastError);
    await doubleTap;
    button.disabled = false;
  }}, label);
  return button;
}

/** @type {(text: string, control: Element, hint?: unknown) => HTMLElement} */
const labelled = (text, control, hint) =>
  el("label.labelled", el("span", text), control, hint && el("small.faint", hint));

/**
 * @param {(close: () => void) => unknown} build returns the dialog's contents
 * @returns {HTMLDialogElement}
 */
function openDialog(build) {
  const dialog = el("dialog.sheet", {onclose: () => dialog.remove()});
  put(dialog, build(() => dialog.close()));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A heading that starts with a space is over a column of numbers.
 * @template T
 * @param {(string | false)[]} headings
 * @param {T[]} items
 * @param {(item: T) => Element} row
 * @returns {HTMLElement}
 */
function table(headings, items, row, rowsAtFirst = ROWS_AT_FIRST) {
  const body = el("tbody");
  const more = el("button.more", {onclick: () => extend(4 * body.children.length)});
  /** @param {number} length */
  function extend(length) {
    body.append(...items.slice(body.children.length, length).map(row));
    more.hidden = length >= items.length;
    more.textContent = `Show more (${items.length - length} left)`;
  }
  extend(rowsAtFirst);
  return el(".sheet.scroll", el("table", el("thead", el("tr", headings.map(text =>
    text && el(text[0] === " " ? "th.number" : "th", el("bdi", text))))), body), more);
}

/** @param {number} rank */
const placeBadge = rank => el("span.place", {"data-rank": rank}, String(rank));

/** @param {number} share */
const percentText = share => `${(100 * share).toFixed(1)}%`;

/**
 * A figure from 0 to `top` as a bar with its interval across it. The better, the longer.
 * @param {{value: number, low: number | null, high: number | null}} estimate
 * @param {number} top
 * @returns {HTMLElement}
 */
function intervalBar({value, low, high}, top, fewerIsBetter = false) {
  // Turned round, the scale goes a little past the worst figure, which so keeps a stub.
  const length = (/** @type {number} */ amount) =>
    100 * Math.max(0, fewerIsBetter ? 1 - amount / top / 1.1 : amount / top);
  const ends = low === null || high === null ? null : [length(low), length(high)];
  return el(".range", el("i", {style: {width: `${length(value)}%`}}), ends &&
    el("u", {style: {left: `${Math.min(...ends)}%`, right: `${Math.max(0, 100 - Math.max(...ends))}%`}}));
}

/**
 * A browser may forbid storage, or have no room left. `set` says whether the value was kept.
 * @param {"localStorage" | "sessionStorage"} kind
 */
function memory(kind) {
  return {
    /** @type {(key: string) => any} */
    get(key) {
      try {
        return JSON.parse(window[kind].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @type {(key: string, value: unknown) => boolean} */
    set(key, value) {
      try {
        window[kind].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
    keys() {
      try {
        return Object.keys(window[kind]);
      } catch {
        return [];
      }
    },
    /** @param {string} key */
    remove(key) {
      if (this.keys().includes(key)) window[kind].removeItem(key);
    },
  };
}
const tabMemory = memory("sessionStorage"), browserMemory = memory("localStorage");
