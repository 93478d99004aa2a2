// The keys that steer a sheep, with their releases, which tell a tap from a hold.
"use strict";

/** @param {(word: string, gesture: "down" | "up") => void} move */
function createSheepKeys(move) {
  const WORDS = new Map(Object.entries({
    arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right", " ": "stay",
    w: "up", s: "down", a: "left", d: "right", k: "up", j: "down", h: "left", l: "right",
  }));

  /**
   * @param {string} name
   * @param {"down" | "up"} gesture
   */
  function take(name, gesture) {
    const word = WORDS.get(name.toLowerCase());
    if (word) move(word, gesture);
    return Boolean(word);
  }

  /** @param {KeyboardEvent} event */
  const release = event => take(event.key ?? "", "up");
  // A key that goes up in another window is never heard of.
  const releaseAll = () => WORDS.forEach(word => move(word, "up"));
  addEventListener("keyup", release);
  addEventListener("blur", releaseAll);

  return {
    /** @param {string} name */
    press: name => take(name, "down"),
    destroy() {
      removeEventListener("keyup", release);
      removeEventListener("blur", releaseAll);
    },
  };
}
