// A student's versions, as they and their teacher see them: the curve, the list, code and games.
"use strict";

/**
 * @param {League} league
 * @param {Student} student
 * @param {Standings | undefined} board
 * @param {(version: Version) => unknown} actionsFor
 */
function versionsOverview(league, student, board, actionsFor) {
  const versions = [...student.versions].reverse();
  const curve = progressCurve(league, student, board?.standings.filter(row => row.built_in) ?? []);
  const list = table(["Version", "Handed in", "Check",
    league.rank_by === "share" ? " Share" : " Score", "95% interval", "\u200b"], versions, version => {
    const estimate = version.figure && rankedEstimate(league, version.figure);
    const counts = version.number === student.counts;
    return el("tr", {"data-key": `${student.id} ${version.number}`, "aria-current": counts && "true"},
      el("td", el("b", `Version ${version.number} `), counts && el("span.badge.gold", "counts")),
      el("td.faint", timeText(version.at)), el("td", verdictBadge(version.check)),
      el("td.number", el("b", estimate?.text ?? "")), el("td.faint", estimate?.interval ?? ""),
      el("td.actions", actionsFor(version)));
  }, versions.length);
  list.classList.add("folding");
  return [curve && el(".sheet", curve), list];
}

/**
 * @param {SourceFile[]} files
 * @param {Mark[]} [marks]
 */
function createCodeView(files, marks = []) {
  const editor = createEditor();
  editor.show(files);
  editor.mark(marks);
  const save = actionButton(".small", "Download", () => {
    const file = editor.openFile();
    if (file) download(baseName(file.path), fileBytes(file));
  });
  return {...editor, element: el(".code-view", el(".file-bar", editor.tabs, save), editor.element)};
}

/**
 * @param {League} league
 * @param {number} number
 * @param {string} whose "&student=ID" for the teacher, or else ""
 * @param {(version: WholeVersion, close: () => void) => unknown} actionsFor
 */
async function openVersion(league, number, whose, actionsFor) {
  /** @type {WholeVersion} */
  const version = await ask(`version?number=${number}${whose}`);
  const {check} = version, code = createCodeView(version.files, check?.marks);
  const games = version.kept_games.map(({id, map, deal, rival, score, fault, errors}) => {
    const title = [map, rival && `against ${rival}`, `deal ${deal}`].filter(Boolean).join(", ");
    return actionButton(fault || errors ? ".small.bad" : ".small",
      [icon("play"), ` ${title}: ${fault ?? figure(score)}`],
      async () => openGame(league, title, await ask(`game?id=${id}${whose}`)));
  });
  /** @type {HTMLDialogElement} */
  const dialog = openNotice(`Version ${number}`,
    el(".row", verdictBadge(check), el("span.faint.grow", timeText(version.at)),
      actionsFor(version, () => dialog.close())),
    version.remarks.map(remark => el("p.faint", remark)), check && problemBox(check, code.goTo),
    code.element, games.length > 0 && [el("h3", "Games from the leaderboard"), el(".row", games)]);
  dialog.classList.add("wide");
}
