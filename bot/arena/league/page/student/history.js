// The tab of the student's versions: their progress, the choice of the one that counts, comparing.
"use strict";

/**
 * @param {League} league
 * @param {Student} me
 * @param {Awaited<ReturnType<typeof createWorkshop>>} workshop
 */
function createHistory(league, me, {project, setup}) {
  const overview = el(".stack");
  const comparison = createComparison(league, me, project.draft.files, setup.chosen);
  /** @type {Standings | undefined} */
  let board;
  /** @type {{stop: () => void} | undefined} */
  let watcher;

  /** @param {Version} version */
  const actionsFor = ({number}) => [
    number !== me.counts && me.may_hand_in &&
      actionButton(".small", "Make it count", () => chooseVersion(number)),
    actionButton(".small", "Open", () => openVersion(league, number, "", ({files}, close) =>
      actionButton(".primary", "Open in the editor", () => {
        close();
        project.load(files);
      })))];

  function update() {
    comparison.update();
    comparison.element.hidden = !me.versions.length;
    redraw(overview, me.versions.length ? versionsOverview(league, me, board, actionsFor)
      : el("p.sheet", "You have not handed in yet. ", el("a", {href: "#/brain"}, "Go to your brain"),
        " and press Hand in."));
  }

  return {
    update,
    element: el("section.page.stack", el("div", el("h2", "Your versions"),
      el("p.faint", "All that you hand in is kept. The newest counts, unless you choose another.")),
    overview, comparison.element),
    enter() {
      watcher = watch(["standings"], "standings", fresh => {
        board = fresh;
        update();
      });
    },
    leave: () => watcher?.stop(),
  };
}
