// One student as the teacher sees them: their error, draft, versions and games.
"use strict";

/**
 * @param {League} league
 * @returns {Tab}
 */
function createStudentTab(league) {
  const element = el("section.page.stack");
  const back = () => el("a", {href: "#/class"}, "\u2039 The class");
  /** @type {{stop: () => void}[]} */
  let following = [];

  /** @type {(student: Student, title: string, source: Source) => HTMLElement} */
  const playButton = ({id}, title, source) => actionButton(".primary", [icon("play"), " Play a game"],
    async () => openGame(league, title, await ask(`try?student=${id}`, source)));

  /** @param {Student} student */
  async function openCurrentDraft(student) {
    const {files, at} = await ask(`draft?student=${student.id}`), title = `${student.name}'s draft`;
    if (!files) return toast(`${student.name} has not changed anything in the editor yet.`);
    openNotice(title, el(".row", el("span.faint.grow", `Saved ${timeText(at)}`),
      playButton(student, title, {files})), createCodeView(files).element).classList.add("wide");
  }

  /** @type {(latest: () => Student, board: Standings | undefined) => void} */
  const draw = (latest, board) => {
    const student = latest(), {id, name, nickname, place, extension, last_try: tried} = student;
    const facts = [nickname && `Shown as ${nickname}`,
      place && `Place ${place.rank}, with ${rankedEstimate(league, place).text}`,
      extension !== null && `Extended to ${timeText(extension, true)}`];
    redraw(element, back(), el("div", el("h2", el("bdi", name)),
      el("p.faint", facts.filter(Boolean).join(" \u00b7 "))),
    el(".row", actionButton("", "See the draft", () => openCurrentDraft(latest())),
      actionButton("", "Personal link", () => showPersonalLink(name, latest().link)),
      actionButton("", "New link\u2026", () => askForNewLink(latest())),
      league.state === "open" &&
        actionButton("", "Extend the deadline\u2026", () => askForDeadline(league, latest())),
      student.result_url && el("a.button", {href: student.result_url, target: "_blank"}, "Their result"),
      actionButton(".bad", "Remove\u2026", () => askToRemove(latest()))),
    tried && el(".sheet.stack", el(".row", el("b", "Last try"), verdictBadge(tried),
      el("span.faint", timeText(tried.at))), tried.problem && el(".problem", el("pre", tried.problem))),
    student.versions.length ? versionsOverview(league, student, board, ({number}) =>
      actionButton(".small", "Code and games", () => openVersion(league, number, `&student=${id}`,
        () => playButton(student, `${name}, version ${number}`, {version: number}))))
      : el("p.sheet.faint", "Nothing has been handed in."));
  };

  /** @param {string} id */
  function follow(id) {
    /** @type {Student} */
    let student;
    /** @type {Standings | undefined} */
    let board;
    put(element, back());
    following = [
      watch(["students"], `me?student=${Number(id)}`, fresh => {
        student = fresh;
        draw(() => student, board);
      }, error => put(element, back(), el("p.sheet", messageOf(error)))),
      watch(["standings"], "standings", fresh => {
        board = fresh;
        if (student) draw(() => student, board);
      })];
  }

  return {element, enter: follow, leave: () => following.forEach(watcher => watcher.stop())};
}
