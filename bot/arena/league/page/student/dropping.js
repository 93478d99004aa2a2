// Files from the student's computer: dropped on the page or picked, loose, in a folder or packed.
"use strict";

/** @typedef {{path: string, file: File}} Picked */

const UNWANTED_NAME = /^(\.|__pycache__$|__MACOSX$|venv$|node_modules$)/;

/**
 * Adds the files at and below an entry. It stops once there are too many, as in a home folder.
 * @type {(entry: any, picked: Picked[], most: number) => Promise<void>}
 */
const collectFiles = async (entry, picked, most) => {
  if (UNWANTED_NAME.test(entry.name) || picked.length > most) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    picked.push({path: entry.fullPath.slice(1), file});
    return;
  }
  const reader = entry.createReader();
  const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let children; picked.length <= most && (children = await readSome()).length;) {
    for (const child of children) await collectFiles(child, picked, most);
  }
};

/**
 * @param {Picked} picked
 * @returns {Promise<SourceFile>}
 */
async function readPicked({path, file}) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    if (!bytes.includes(0)) return {path, text: new TextDecoder("utf-8", {fatal: true}).decode(bytes)};
  } catch {
    // It is not text.
  }
  return {path, base64: btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""))};
}

/**
 * @param {League} league
 * @param {Picked[]} picked
 * @returns {Promise<{files: SourceFile[], remarks: string[]}>}
 */
async function unpackPicked({limits}, picked) {
  if (!picked.length) throw new Refusal("empty", "There are no files in that.");
  if (picked.length > limits.files) {
    throw new Refusal("too_large", `That is more than the ${limits.files} files that a brain may have.`);
  }
  if (picked.reduce((sum, {file}) => sum + file.size, 0) > limits.upload_bytes) {
    throw new Refusal("too_large", `That is more than the ${Math.floor(limits.upload_bytes / 1024)
    } KiB that a brain may have. Leave out pictures, sounds and libraries.`);
  }
  if (picked.length > 1) return {files: await Promise.all(picked.map(readPicked)), remarks: []};
  return ask(`unpack?file=${encodeURIComponent(picked[0].file.name)}`, picked[0].file);
}

/**
 * Returns a function that opens the browser's own dialog for picking files.
 * @param {League} league
 * @param {(files: SourceFile[], isWhole: boolean) => void} take `isWhole`: an archive or a folder
 */
function acceptFiles(league, take) {
  const input = el("input", {type: "file", multiple: true, hidden: true, onchange() {
    const files = [...input.files];
    input.value = "";
    receive([], files);
  }});

  /** @type {(entries: unknown[], loose: File[]) => Promise<void>} */
  const receive = async (entries, loose) => {
    try {
      const picked = loose.map(file => ({path: file.name, file}));
      for (const entry of entries) await collectFiles(entry, picked, league.limits.files);
      const {files, remarks} = await unpackPicked(league, picked);
      take(files, files.some(({path}) => !picked.some(({file}) => file.name === path)));
      if (remarks.length) toast(remarks.join(" "));
    } catch (error) {
      toast(messageOf(error));
    }
  };

  const carriesFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", event => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", event =>
    event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", event => {
    if (!event.dataTransfer || !carriesFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    const entries = [...event.dataTransfer.items].map(item => item.webkitGetAsEntry()).filter(Boolean);
    receive(entries, entries.length ? [] : [...event.dataTransfer.files]);
  });
  return {input, pick: () => input.click()};
}
