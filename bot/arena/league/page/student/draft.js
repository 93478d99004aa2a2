// The student's draft. Each edit is written to the browser's storage at once, and stays there until
// the league has it. The league sets aside any draft that a save would overwrite unseen.
"use strict";

const SAVE_DELAY_MS = 700;
const SAVE_RETRY_MS = 3000;

/**
 * A save that is yet to be made. `base` is null where it follows the save before it.
 * @typedef {{files: SourceFile[], keep: boolean, base: number | null}} Save
 */

/** @type {(a: SourceFile[], b: SourceFile[]) => boolean} */
const sameFiles = (a, b) => a.length === b.length && a.every(file => b.some(other =>
  other.path === file.path && other.text === file.text && other.base64 === file.base64));

/**
 * What tabs have left unsent, oldest first. Each has a key of its own, so none overwrites another.
 * @param {string} prefix
 * @returns {{key: string, at: number, saves: Save[]}[]}
 */
function unsentSaves(prefix) {
  return browserMemory.keys().filter(key => key.startsWith(prefix))
    .map(key => ({key, at: 0, saves: [], ...browserMemory.get(key)})).sort((a, b) => a.at - b.at);
}

/**
 * @param {Student} me
 * @param {SourceFile[]} starter
 * @param {{show: (files: SourceFile[]) => void, status: (text: string, isBad: boolean) => void,
 *   changed: (files: SourceFile[]) => void}} page
 */
async function openDraft(me, starter, page) {
  const prefix = `league draft ${JSON.stringify([BASE_URL.pathname, me.id, me.name])} `;
  const ownKey = prefix + Math.random();
  const stored = await ask("draft"), left = unsentSaves(prefix);
  const saves = left.flatMap(each => each.saves);
  /** @type {SourceFile[]} */
  let files = saves.at(-1)?.files ?? stored.files ?? starter;
  /** @type {Save | null} */
  let sending = null;
  let revision = stored.revision, timer = 0, isInBrowser = true;

  function store() {
    if (!saves.length) return browserMemory.remove(ownKey);
    saves[0].base ??= revision;
    isInBrowser = browserMemory.set(ownKey, {at: Date.now(), saves});
  }

  async function send() {
    clearTimeout(timer);
    if (sending || !saves.length) return;
    sending = saves[0];
    try {
      const answer = await askInBackground("draft", sending);
      if (answer.set_aside && !sending.keep) {
        toast("Your code was also changed somewhere else. That is kept in Files \u203a Earlier drafts.");
      }
      revision = answer.revision;
      saves.shift();
      if (!saves.length) page.status("Draft saved", false);
      timer = setTimeout(send, SAVE_DELAY_MS);
    } catch (error) {
      page.status(`${isInBrowser ? "Saved in this browser only" : "Not saved"}${
        isPassing(error) ? "" : `. ${messageOf(error)}`}`, true);
      // What follows takes the place of a save that failed, unless that one is to be kept.
      if (saves[1]?.base === null && !saves[1].keep) {
        saves.splice(0, 2, {...sending, files: saves[1].files});
      }
      timer = setTimeout(send, SAVE_RETRY_MS);
    }
    sending = null;
    store();
  }

  /**
   * @param {SourceFile[]} fresh
   * @param {boolean} [keep] whether the files so far are to be set aside
   */
  function change(fresh, keep = false) {
    const last = saves.at(-1);
    files = fresh;
    page.changed(files);
    if (last && last !== sending && !keep) last.files = files;
    else saves.push({files, keep, base: null});
    store();
    if (last) return;
    page.status("Saving\u2026", false);
    clearTimeout(timer);
    timer = setTimeout(send, SAVE_DELAY_MS);
  }

  store();
  if (isInBrowser) for (const {key} of left) browserMemory.remove(key);
  page.show(files);
  send();
  watch(["draft"], "draft", latest => {
    if (saves.length || latest.revision <= revision) return;
    ({revision, files} = latest);
    page.show(files);
    page.changed(files);
  });
  document.addEventListener("visibilitychange", send);
  addEventListener("online", send);
  addEventListener("beforeunload", event => saves.length && !isInBrowser && event.preventDefault());
  return {files: () => files, change};
}
