// CodeMirror with a tab for each of a brain's files, and errors marked at their lines.
"use strict";

// In a narrower window most lines would wrap, and hide the indentation.
const WRAPPING_WIDTH = 1000;

/** @type {Record<string, string>} */
const EDITOR_MODES = {
  py: "python", js: "javascript", c: "text/x-csrc", java: "text/x-java",
  h: "text/x-c++src", hpp: "text/x-c++src", cpp: "text/x-c++src", cc: "text/x-c++src",
  cxx: "text/x-c++src",
};

/** @param {string} path */
const baseName = path => path.split("/").at(-1) ?? path;

/** @type {(path: string) => string | undefined} */
const modeOf = path => EDITOR_MODES[path.split(".").at(-1)?.toLowerCase() ?? ""];

/** @param {SourceFile} file */
function fileBytes({text, base64 = ""}) {
  return new Blob([text ?? Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))]);
}

/**
 * Without `onEdit`, the files can only be read.
 * @param {{onEdit?: (files: SourceFile[]) => void, onLeave?: () => void}} handlers
 */
function createEditor({onEdit, onLeave} = {}) {
  const tabs = el(".file-tabs"), sheet = el(".code-sheet");
  const binaryNote = el("p.faint.binary", "This file is not text, so it cannot be shown.");
  const mirror = CodeMirror(sheet, {
    lineWrapping: innerWidth >= WRAPPING_WIDTH,
    lineNumbers: true, indentUnit: 4, matchBrackets: true, theme: "parlor", dragDrop: false,
    readOnly: !onEdit, screenReaderLabel: onEdit ? "Your code. Escape leaves the editor." : "Code",
    extraKeys: onEdit ? {
      Tab: indent, "Shift-Tab": "indentLess", Backspace: deleteIndent, Esc: () => onLeave?.(),
      "Ctrl-/": "toggleComment", "Cmd-/": "toggleComment",
    } : {Tab: false, "Shift-Tab": false},
  });
  /** @type {SourceFile[]} */
  let files = [];
  /** @type {Map<string, any>} each keeps its own cursor and undo */
  const documents = new Map();
  /** @type {(() => void)[]} */
  let erasers = [];
  let openPath = "";

  // Python refuses a file that mixes tabs and spaces, so the key follows the file.
  function indent() {
    const withTabs = /^\t/m.test(mirror.getValue());
    mirror.execCommand(mirror.somethingSelected() ? "indentMore"
      : withTabs ? "insertTab" : "insertSoftTab");
  }

  function deleteIndent() {
    const {line, ch} = mirror.getCursor(), before = mirror.getLine(line).slice(0, ch);
    if (mirror.somethingSelected() || !/^( {4})+$/.test(before)) return CodeMirror.Pass;
    return mirror.replaceRange("", {line, ch: ch - 4}, {line, ch}, "+delete");
  }

  /** @param {string} path */
  function open(path) {
    const chosen = documents.get(path);
    openPath = path;
    sheet.hidden = !chosen;
    binaryNote.hidden = Boolean(chosen);
    if (chosen && chosen !== mirror.getDoc()) mirror.swapDoc(chosen);
    mirror.setOption("indentWithTabs", /^\t/m.test(mirror.getValue()));
    for (const tab of tabs.children) tab.ariaPressed = String(tab.title === path);
    mirror.refresh();
  }

  /**
   * @param {SourceFile[]} fresh
   * @param {string} [wanted] the path to open
   */
  function show(fresh, wanted = openPath) {
    for (const old of files) {
      if (!fresh.some(({path, text}) => path === old.path && text === old.text)) {
        documents.delete(old.path);
      }
    }
    files = fresh;
    for (const {path, text} of files.filter(file => !documents.has(file.path))) {
      if (text !== undefined) documents.set(path, CodeMirror.Doc(text, modeOf(path) ?? "null"));
    }
    put(tabs, files.map(({path}) =>
      el("button", {type: "button", title: path, onclick: () => open(path)}, baseName(path))));
    open((fileNamed(wanted) ?? files.find(({text}) => text?.includes("def velg_retning")) ??
      files.find(({path}) => documents.has(path)) ?? files[0])?.path ?? "");
  }

  /** @param {string} name a path, or the end of one */
  function fileNamed(name) {
    return files.find(({path}) => path === name) ??
      files.find(({path}) => path.endsWith(`/${name}`));
  }

  /** @param {Mark[]} marks */
  function mark(marks) {
    for (const erase of erasers) erase();
    erasers = marks.flatMap(({file, line, text}) => {
      const marked = documents.get(fileNamed(file)?.path ?? "");
      if (!marked) return [];
      const handle = marked.addLineClass(Math.min(line, marked.lineCount()) - 1, "wrap", "faulty");
      const note = marked.addLineWidget(handle, el(".line-error", text));
      return () => {
        note.clear();
        marked.removeLineClass(handle, "wrap", "faulty");
      };
    });
  }

  /** @param {Mark} place */
  function reveal({file, line}) {
    const path = fileNamed(file)?.path;
    if (!path || !documents.has(path)) return;
    open(path);
    mirror.scrollIntoView({line: Math.min(line, mirror.lineCount()) - 1, ch: 0}, 80);
  }

  /** @param {Mark} place */
  function goTo(place) {
    reveal(place);
    mirror.setCursor(place.line - 1);
    mirror.focus();
  }

  mirror.on("changes", () => {
    files = files.map(file =>
      file.path === openPath ? {path: openPath, text: mirror.getValue()} : file);
    onEdit?.(files);
  });
  // On a phone the editor is no textarea, and the replay would take its keys for its own.
  sheet.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) =>
    event.ctrlKey || event.metaKey || event.stopPropagation());
  new ResizeObserver(() => mirror.refresh()).observe(sheet);
  return {
    tabs, element: el(".editor", sheet, binaryNote), show, mark, reveal, goTo,
    openFile: () => fileNamed(openPath),
  };
}
