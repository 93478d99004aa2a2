// The teacher's overview: the way in, the deadline, the close, and how each student is doing.
"use strict";

/** @type {[label: string, fits: (student: Student) => boolean][]} */
const CLASS_FILTERS = [
  ["All", () => true],
  ["Handed in", student => student.version_count > 0],
  ["Stuck", student => Boolean(student.stuck)],
  ["Nothing yet", student => !student.version_count],
];

/** @type {(title: string, ...contents: unknown[]) => HTMLElement} */
const card = (title, ...contents) => el(".sheet.topic", el("h3", title), contents);

/** @param {League} league */
function invitationCard(league) {
  return league.code
    ? card("Invite the class", copyField("The league's address", league.url),
      el("p", "Class code ", el("b.code", league.code)),
      el("small.faint", league.warning_help))
    : card("Invite the class", el("p", "With a roster, each student needs their personal link."),
      el(".row", actionButton(".primary", "Download the links", downloadLinks)));
}

/** @type {(league: League, list: () => ClassList) => HTMLElement[]} */
const openCards = (league, list) => [
  invitationCard(league),
  card("Deadline", el("p", league.deadline === null ? "None yet."
    : [el("b", timeText(league.deadline, true)), `, ${distanceText(league.deadline)}`]),
  el(".row", actionButton("", league.deadline === null ? "Set a deadline" : "Change the deadline",
    () => askForDeadline(league)))),
  card("The finish", el("p", league.frozen_at === null
    ? "Freezing hides new places from the class. Hand-ins go on."
    : `The class sees the leaderboard of ${timeText(league.frozen_at)}.`),
  el(".row", actionButton("", league.frozen_at === null ? "Freeze the board" : "Unfreeze",
    () => command("freeze", {frozen: league.frozen_at === null})),
  actionButton("", "Close the league\u2026", () => askToClose(league, list().students)))),
];

/** @param {Closing} close */
function closingCard({progress, error, folder, report_url: report, grades_url: grades}) {
  if (error) {
    return card("The close has stopped", el("p.bad", error),
      el(".row", actionButton(".primary", "Try again", () => command("close", {}))));
  }
  if (!report) return card("The deciding games are being played", el("p.waiting", progress));
  return card("The results are in",
    el(".row", el("a.button.primary", {href: report, target: "_blank"}, "Open the report"),
      el("a.button", {href: grades, download: "grades.csv"}, "Download grades.csv")),
    el("p", "Each student now sees their own page. For a live final, run this on the league's machine:"),
    copyField("The command", `parlor-arena final '${folder.replaceAll("'", "'\\''")}' --top 8`));
}

/** @type {(league: League, student: Student) => HTMLElement} */
const studentRow = (league, student) => {
  const {id, name, nickname, latest, place, stuck, extension, last_try: tried} = student;
  const active = Math.max(latest?.at ?? 0, tried?.at ?? 0);
  return el("tr", {"data-key": id},
    el("td.name", el("a", {href: `#/student/${id}`}, el("bdi", name)), " ",
      nickname && el("small.faint", el("bdi", nickname)), " ",
      extension !== null && el("span.badge", {title: timeText(extension)}, "extended")),
    el("td", latest ? [verdictBadge(latest.check),
      el("small.faint", ` ${count(student.version_count, "version")}`)] : el("span.faint", "Nothing yet")),
    el("td", place && [placeBadge(place.rank), " ", rankedEstimate(league, place).text]),
    el("td.faint", active ? distanceText(active) : ""),
    el("td.stuck", stuck && el("span.bad", {title: stuck}, stuck)));
};

/** @param {League} league */
function createClassTab(league) {
  const cards = el(".topics"), students = el(".stack");
  const search = el("input", {type: "search", name: "search", placeholder: "Find a name or an error",
    "aria-label": "Find a name or an error", oninput: () => draw()});
  const filters = CLASS_FILTERS.map((_, index) => el("button", {onclick() {
    filter = index;
    draw();
  }}));
  const add = actionButton("", "Add a student", askToAdd);
  /** @type {ClassList} */
  let list = {students: [], board_link: "", close: null};
  let filter = 0;

  function draw(fresh = list) {
    list = fresh;
    const wanted = search.value.trim().toLowerCase();
    const shown = list.students.filter(CLASS_FILTERS[filter][1]).filter(({name, nickname, stuck}) =>
      [name, nickname, stuck].some(text => text?.toLowerCase().includes(wanted)))
      .sort((a, b) => a.name.localeCompare(b.name));
    CLASS_FILTERS.forEach(([label, fits], index) => {
      redraw(filters[index], label, " ", el("b", String(list.students.filter(fits).length)));
      filters[index].ariaPressed = String(index === filter);
    });
    add.hidden = Boolean(list.close);
    redraw(cards, list.close ? closingCard(list.close) : openCards(league, () => list));
    const sheet = table(["Student", "Handed in", "Place", "Last active", "Stuck on"], shown,
      student => studentRow(league, student), shown.length);
    sheet.classList.add("folding");
    redraw(students, shown.length ? sheet : el("p.sheet.faint", list.students.length
      ? "No student fits." : "Nobody has joined yet. Students appear here as they do."));
  }

  return {draw, element: el("section.page.stack", cards,
    el(".row", el(".filters.grow", filters), search, add,
      actionButton("", "Download a backup", downloadBackup)), students)};
}
