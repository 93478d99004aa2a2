// The rules and all that a brain can ask. The words are the manual's own, from rules.md and bots.md.
"use strict";

/** @param {League} league */
function createGuide(league) {
  const reference = el("div");
  const isCourseGame = league.starters[0].text?.includes("def velg_retning");

  /** @type {(title: string, isOpen: boolean, ...contents: unknown[]) => HTMLElement} */
  const chapter = (title, isOpen, ...contents) =>
    el("details", {open: isOpen}, el("summary", title), el(".stack", contents));

  async function load() {
    const [rules, bots] = await Promise.all(["rules", "bots"].map(async name => {
      const response = await fetch(`manual/${name}.md`);
      return response.ok ? response.text() : Promise.reject(new Error(response.statusText));
    }));
    // The manual's table of settings has the defaults, where this league has its own values.
    /** @type {(manual: string, heading: string) => HTMLElement[]} */
    const section = (manual, heading) => markdownSection(manual, heading)
      .filter(block => !block.startsWith("| setting |")).map(markdownBlock);
    put(reference,
      isCourseGame && chapter("What your brain can ask", true, section(bots, "What a brain can ask")),
      chapter(isCourseGame ? "Writing in another style or language" : "How your brain plays",
        !isCourseGame, section(bots, "The protocol")),
      chapter(isCourseGame ? "What such a program is told" : "What your brain can ask",
        !isCourseGame, section(bots, `The view in ${league.game}`)),
      chapter("The rules in full", false, section(rules, league.game)),
      chapter("When something goes wrong", false, isCourseGame && section(bots, "Errors"),
        section(bots, "Faults")),
      chapter("Time and other limits", false, section(bots, "The clock"), section(bots, "The sandbox")),
      chapter("This league's settings", false, el("table", el("tbody",
        Object.entries(league.settings).map(([key, value]) =>
          el("tr", el("td", el("code", key)), el("td", value)))))));
  }

  /** @type {() => unknown} */
  const loadUntilDone = () => load().catch(() => setTimeout(loadUntilDone, POLL_MS));
  loadUntilDone();
  return el(".guide.stack",
    el("ol.steps",
      el("li", el("b", "Try"), " plays a game with the code as it stands. The starter already works."),
      el("li", el("b", "Change"), " the code, and try again. What you print is shown with the game."),
      el("li", el("b", "Hand in"), " to get on the leaderboard. You can hand in again and again.")),
    el("h2", "The game"), league.rules.trim().split(/\n\n+/).map(text => el("p", text)), reference);
}
