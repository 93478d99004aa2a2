// Decides whether a key is for the game or for the control that has the focus.
"use strict";

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Enter and Space press a control that was reached with Tab, so a clicked one must not keep the focus.
 * @param {MouseEvent} event
 */
function dropFocusAfterClick({detail, target}) {
  if (detail > 0 && target instanceof Element && target.closest("button, a")) dropFocus();
}

/**
 * @param {KeyboardEvent} event
 * @param {Match} match
 * @param {() => void} giveUp
 */
function playKey(event, match, giveUp) {
  const {key, repeat, target} = event;
  const pressesControl = ["Enter", " "].includes(key) && target instanceof Element &&
    target.closest("button, a");
  // A held key steers or points, but makes only one choice.
  if (repeat && !match.tickMs() && !key.startsWith("Arrow")) {
    if (pressesControl || key === " ") event.preventDefault();
  } else if (key === drawings[match.table.game]?.resignKey) {
    giveUp();
  } else if (!pressesControl && match.stage?.key(key)) {
    event.preventDefault();
    dropFocus();
  }
}
