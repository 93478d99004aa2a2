// Small parts of the league's pages: buttons that wait, questions, links to copy, and redrawing.
"use strict";

/**
 * Runs the action, unless the button is still busy with the last. A refusal is shown as it is.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 * @param {(sentence: string) => void} [refuse]
 */
async function whileBusy(button, action, refuse = toast) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
  } finally {
    button.removeAttribute("aria-busy");
  }
}

/**
 * @param {string} classes such as ".primary"
 * @param {unknown} label
 * @param {() => unknown} action
 * @returns {HTMLButtonElement}
 */
function actionButton(classes, label, action) {
  const button = el(`button${classes}`, {type: "button", onclick: () => whileBusy(button, action)},
    label);
  return button;
}

/**
 * A dialog with a form. It closes once `submit` has succeeded, and until then shows why not.
 * @param {{title: string, answer: string, isGrave?: boolean, submit: () => unknown}} question
 * @param {...unknown} contents
 */
function openQuestion({title, answer, isGrave, submit}, ...contents) {
  const problem = el("p.bad", {role: "alert"});
  const button = el(isGrave ? "button.grave" : "button.primary", answer);
  return openDialog(close => form(".stack", () => whileBusy(button, async () => {
    await submit();
    close();
  }, sentence => put(problem, sentence)), el("h2", title), contents, problem,
  el(".row.ends", el("button", {type: "button", onclick: close}, "Cancel"), button)));
}

/**
 * @param {unknown} title
 * @param {...unknown} contents
 */
function openNotice(title, ...contents) {
  return openDialog(close => el(".stack", el(".row", el("h2.grow", title),
    el("button", {type: "button", onclick: close}, "Close")), contents));
}

/** @type {(label: string, text: string) => HTMLElement} */
const copyField = (label, text) => {
  const field = el("input.grow", {readonly: true, value: text, "aria-label": label,
    onfocus: () => field.select()});
  return el(".row.copy", {"data-key": text}, field, el("button", {type: "button", onclick() {
    field.select();
    // navigator.clipboard is missing where the league is served without encryption.
    toast(document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.");
  }}, "Copy"));
};

/** @type {(name: string, content: Blob) => void} */
const download = (name, content) => {
  const href = URL.createObjectURL(content);
  el("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), ANSWER_WAIT_MS);
};

/** @param {League} league */
function qrPicture(league) {
  const picture = new DOMParser().parseFromString(league.qr, "image/svg+xml").documentElement;
  return el(".qr", {role: "img", "aria-label": "The address as a QR code"}, picture);
}

/**
 * Like `put`, but leaves in place what has not changed, so that a live page keeps the reader's
 * focus, selection and clicks. An element whose handlers depend on more than it shows must have a
 * `data-key` on itself or above it.
 * @param {Element} node
 * @param {...unknown} children
 */
function redraw(node, ...children) {
  /** @type {(a: Node, b: Node) => boolean} a button with another label does another thing */
  const isSameShell = (a, b) => a.nodeName !== "BUTTON" && a.cloneNode().isEqualNode(b.cloneNode());
  /** @type {(old: Node, fresh: Node) => void} */
  const patch = (old, fresh) => {
    const wanted = [...fresh.childNodes];
    while (old.childNodes.length > wanted.length) old.lastChild?.remove();
    wanted.forEach((child, index) => {
      const present = old.childNodes[index];
      if (!present) old.appendChild(child);
      else if (present.isEqualNode(child)) return;
      else if (isSameShell(present, child)) patch(present, child);
      else present.replaceWith(child);
    });
  };
  patch(node, el("div", children));
}
