// A browser opens six connections to one address, for all its tabs together, and each tab's stream
// holds one. So only the tabs that were used last have a stream, and one connection stays free.
"use strict";

const TABS_WITH_A_STREAM = 5;
const TAB_KEY = "tab:"; // and an id; the value is when it was last used

/**
 * @param {() => void} rest gives up this tab's stream
 * @param {() => void} wake opens it again
 * @returns {() => void} ends the sharing
 */
function shareStreams(rest, wake) {
  const ownKey = TAB_KEY + Math.random(), listening = new AbortController();
  let isResting = false;

  function claim() {
    if (document.hidden && isResting) return;
    browserMemory.set(ownKey, Date.now());
    const latestFirst = browserMemory.keys().filter(key => key.startsWith(TAB_KEY))
      .sort((a, b) => browserMemory.get(b) - browserMemory.get(a));
    for (const key of latestFirst.slice(TABS_WITH_A_STREAM)) browserMemory.remove(key);
    if (isResting) wake();
    isResting = false;
  }

  function yieldIfPassed() {
    if (isResting || browserMemory.keys().includes(ownKey)) return;
    isResting = true;
    rest();
  }

  const release = () => browserMemory.remove(ownKey);
  const handlers = {focus: claim, pageshow: claim, pointerdown: claim, storage: yieldIfPassed,
    pagehide: release};
  for (const [name, handler] of Object.entries(handlers)) {
    addEventListener(name, handler, {signal: listening.signal});
  }
  claim();
  return () => {
    listening.abort();
    release();
  };
}
