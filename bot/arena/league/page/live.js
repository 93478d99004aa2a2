// Keeps what a page shows up to date. The league's event stream only names what has changed.
//
// A browser has six connections to an address for all its tabs. So only the tab that was looked at
// last holds a stream; other visible tabs ask now and then, and hidden ones not at all.
"use strict";

const REFRESH_GAP_MS = 600;
// These answers grow with the class, and change with every game.
const LARGE_TOPICS = ["standings", "students"], LARGE_GAP_MS = 1500;
const POLL_MS = 4000;
const RECONNECT_MS = 1500;
// The league says something every 45 seconds, so a stream that is silent for longer has died.
const STREAM_SILENCE_MS = 60000;

/** @type {Set<{topics: string[], refresh: () => Promise<void>}>} */
const watchers = new Set();
const connectionNote = el(".trouble", {role: "status", hidden: true},
  "No connection to the league. Trying again\u2026");

/**
 * Shows the answer at `path` now, and whenever one of the topics has changed.
 * @param {string[]} topics
 * @param {string} path
 * @param {(answer: any) => void} show
 * @param {(error: unknown) => void} [refused]
 */
function watch(topics, path, show, refused = () => {}) {
  let busy = false, stale = false, shown = "";
  const watcher = {topics, refresh, stop: () => void watchers.delete(watcher)};

  /** @param {unknown} error */
  function fail(error) {
    if (isRefusal(error, "network")) connectionNote.hidden = false;
    if (isRefusal(error, "unauthorized")) location.reload();
    else if (isPassing(error)) setTimeout(refresh, POLL_MS);
    else refused(error);
  }

  async function refresh() {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale && watchers.has(watcher)) {
      stale = false;
      const answer = await askInBackground(path).catch(fail), text = JSON.stringify(answer);
      if (answer) connectionNote.hidden = true;
      // Outside this loop, which a fault in a drawing would otherwise end for good.
      if (answer && text !== shown) queueMicrotask(() => watchers.has(watcher) && show(answer));
      shown = text ?? shown;
      await delay(LARGE_TOPICS.includes(topics[0]) ? LARGE_GAP_MS : REFRESH_GAP_MS);
    }
    busy = false;
  }

  watchers.add(watcher);
  refresh();
  return watcher;
}

/** @param {string[]} [changed] all, if left out */
function refreshTopics(changed) {
  for (const watcher of watchers) {
    if (watcher.topics.some(topic => changed?.includes(topic) ?? true)) watcher.refresh();
  }
}

/** @param {AbortController} stream */
async function readEvents(stream) {
  let silence = setTimeout(() => stream.abort(), STREAM_SILENCE_MS), unread = "";
  const reader = (await request("events", undefined, stream.signal)).body?.getReader();
  const decoder = new TextDecoder();
  for (let part; reader && !(part = await reader.read()).done;) {
    clearTimeout(silence);
    silence = setTimeout(() => stream.abort(), STREAM_SILENCE_MS);
    const lines = (unread + decoder.decode(part.value, {stream: true})).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.filter(each => each.startsWith("data:"))) {
      refreshTopics(JSON.parse(line.slice("data:".length)).changed ?? []);
    }
  }
}

function followChanges() {
  const tabs = new BroadcastChannel("league stream");
  /** @type {AbortController | null} */
  let stream = null;
  let claimedAt = 0;

  async function listen() {
    if (stream || !claimedAt) return;
    stream = new AbortController();
    await readEvents(stream).catch(() => {});
    stream = null;
    if (!claimedAt) return;
    refreshTopics(["league"]); // tells a lost connection from a link that has stopped working
    setTimeout(listen, RECONNECT_MS);
  }

  function release() {
    claimedAt = 0;
    stream?.abort();
  }

  function claim() {
    if (document.hidden) return release();
    claimedAt = Date.now() + Math.random();
    tabs.postMessage(claimedAt);
    listen();
  }

  tabs.onmessage = ({data}) => data > claimedAt && release();
  document.addEventListener("visibilitychange", claim);
  for (const event of ["focus", "online", "pageshow"]) addEventListener(event, claim);
  addEventListener("pagehide", release);
  setInterval(() => document.hidden || stream || refreshTopics(), POLL_MS);
  document.body.append(connectionNote);
  claim();
}
