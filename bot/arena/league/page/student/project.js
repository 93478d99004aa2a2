// The student's files: the editor on the draft, and all the ways to add, replace and get them back.
"use strict";

/**
 * A starter's first line tells of a command that is of no use in a browser.
 * @param {SourceFile} starter
 * @returns {SourceFile[]}
 */
const starterFiles = ({path, text}) =>
  [{path, text: text?.replace(/\s+Try it with: parlor-arena check \w+ [\w.]+\n?/, "")}];

/**
 * @param {League} league
 * @param {Student} me
 * @param {() => void} onLeave for the key that leaves the editor
 * @param {HTMLElement} reminder is shown while the draft differs from the version that counts
 */
async function openProject(league, me, onLeave, reminder) {
  const status = el("small.save-status", {role: "status"});
  const editor = createEditor({onEdit: files => draft.change(files), onLeave});
  const starters = league.starters.map(starterFiles);
  // Files that exist elsewhere too, and so need not be set aside when they are replaced.
  const safe = [...starters];
  // One who has handed in from their own editor goes on from there.
  const first = me.counts ? (await ask(`version?number=${me.counts}`)).files : starters[0];
  let counting = {number: me.counts, files: first};
  const draft = await openDraft(me, first, {show: editor.show, status(text, isBad) {
    put(status, text);
    status.classList.toggle("bad", isBad);
  }, changed: remind});
  const picker = acceptFiles(league, takeFiles);
  safe.push(first);

  /** @param {SourceFile[]} files the draft's */
  function remind(files) {
    reminder.hidden = !me.counts || !me.may_hand_in || counting.number !== me.counts ||
      sameFiles(files, counting.files);
  }

  async function followCounting() {
    remind(draft.files());
    if (counting.number === me.counts) return;
    // After a failure, the next update asks again.
    counting = await askInBackground(`version?number=${me.counts}`).catch(() => counting);
    remind(draft.files());
  }

  /**
   * @param {SourceFile[]} files
   * @param {string} [path] the one to open
   */
  function replace(files, path) {
    const old = draft.files();
    const keep = !safe.some(each => sameFiles(each, old)) &&
      !old.every(file => files.some(other => sameFiles([file], [other])));
    draft.change(files, keep);
    editor.mark([]);
    editor.show(files, path);
    location.hash = "#/brain";
    if (keep) toast("What you had before is kept in Files \u203a Earlier drafts.");
  }

  /** @param {SourceFile[]} files a version's, or from the student's computer */
  function load(files) {
    replace(files);
    safe.push(files);
  }

  /**
   * @param {SourceFile[]} files
   * @param {boolean} isWhole
   */
  function takeFiles(files, isWhole) {
    const old = draft.files();
    const placed = files.map(file =>
      ({...file, path: old.find(({path}) => baseName(path) === file.path)?.path ?? file.path}));
    const others = old.filter(file => !placed.some(({path}) => path === file.path));
    const merge = () => replace([...others, ...placed], placed[0].path);
    const outdoesStarter = starters.some(each => sameFiles(each, old)) &&
      files.some(({path}) => modeOf(path));
    if (isWhole || !others.length || outdoesStarter) load(files);
    else if (others.length + placed.length === old.length) merge();
    else {
      openChoices(`What shall be done with ${files.length > 1 ? "these files" : files[0].path}?`, [
        ["Use in place of all my files", () => load(files)], ["Add to my files", merge]]);
    }
  }

  function addFile() {
    const name = el("input", {name: "path", required: true, placeholder: "helper.py",
      autocapitalize: "none", pattern: "[^.\\/\\\\ ][^\\/\\\\]*",
      title: "A name with no slash, that does not start with a dot"});
    openQuestion({title: "New file", answer: "Create", submit() {
      const path = (editor.openFile()?.path ?? "").replace(/[^/]*$/, "") + name.value.trim();
      if (draft.files().some(file => file.path === path)) {
        throw new Refusal("taken", "You already have a file with that name.");
      }
      replace([...draft.files(), {path, text: ""}], path);
    }}, labelled("Name", name));
  }

  function openMenu() {
    const file = editor.openFile(), name = baseName(file?.path ?? "");
    openChoices("Files", [
      ["Upload files or a zip\u2026", picker.pick],
      ["New file\u2026", addFile],
      file && [`Download ${name}`, () => download(name, fileBytes(file))],
      draft.files().length > 1 &&
        [`Remove ${name}`, () => replace(draft.files().filter(each => each.path !== file?.path))],
      ["Start again from a starter\u2026", () => openChoices("Starters",
        starters.map(files => [files[0].path, () => replace(files)]))],
      ["Earlier drafts\u2026", () => openEarlierDrafts(replace).catch(toastError)],
    ], "You can also drop files, a folder or a zip anywhere on the page.");
  }

  return {
    element: el(".project", el(".file-bar", editor.tabs, status,
      el("button.small", {onclick: openMenu}, "Files")), editor.element, picker.input),
    editor, draft, load, followCounting,
    noteHandedIn: (/** @type {SourceFile[]} */ files) => safe.push(files),
  };
}

/**
 * @param {string} title
 * @param {([label: string, action: () => unknown] | false | undefined)[]} choices
 * @param {string} [note]
 */
function openChoices(title, choices, note) {
  /** @type {HTMLDialogElement} */
  const dialog = openNotice(title, el(".choices", choices.map(choice => choice &&
    el("button", {onclick() {
      dialog.close();
      choice[1]();
    }}, choice[0]))), note && el("small.faint", note));
}
