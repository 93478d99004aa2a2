// Drafts that were set aside, because they were replaced or another tab saved over them.
"use strict";

/** @param {(files: SourceFile[]) => void} restore */
async function openEarlierDrafts(restore) {
  const list = el(".stack"), {kept} = await ask("draft");
  const dialog = openNotice("Earlier drafts", el("p.faint",
    "When your code is replaced, or changed in two places at once, the other copy is kept here."), list);

  /** @param {KeptDraft} draft */
  async function look({revision, at}) {
    const {files} = await ask(`draft?revision=${revision}`);
    /** @type {HTMLDialogElement} */
    const preview = openNotice(`Draft from ${timeText(at)}`, createCodeView(files).element,
      el(".row.ends", actionButton(".primary", "Open in the editor", () => {
        preview.close();
        dialog.close();
        restore(files);
      })));
    preview.classList.add("wide");
  }

  /** @param {KeptDraft} draft */
  function discard({revision, at}) {
    openQuestion({title: `Discard the draft from ${timeText(at)}?`, answer: "Discard", isGrave: true,
      submit: async () => show((await ask("draft/discard", {revision})).kept)});
  }

  /** @param {KeptDraft[]} drafts */
  function show(drafts) {
    put(list, drafts.length ? [...drafts].sort((a, b) => b.revision - a.revision).map(draft =>
      el(".row", el("span.grow", timeText(draft.at)), actionButton(".small", "Look", () => look(draft)),
        actionButton(".small", "Discard", () => discard(draft)))) : el("p", "There are none."));
  }
  show(kept);
}
