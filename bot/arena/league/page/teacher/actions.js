// What the teacher can do. Whatever cannot be undone asks first, and says what will happen.
"use strict";

/** @type {(action: string, body: object) => Promise<any>} */
const command = async (action, body) => {
  const answer = await ask(`teacher/${action}`, body);
  refreshTopics();
  return answer;
};

/**
 * @param {League} league
 * @param {Student} [student] whose extension it is; without one, it is the class's deadline
 */
function askForDeadline(league, student) {
  const present = student ? student.extension : league.deadline;
  const suggested = present ?? league.deadline ?? new Date(leagueNow() + 14 * 86400000).setHours(23, 59);
  const effect = el("p.faint");
  const field = el("input", {type: "datetime-local", name: "deadline", required: true,
    value: localTimeValue(suggested), max: "9999-12-31T23:59", oninput: describe, onchange: describe});
  const chosen = () => new Date(field.value).getTime();
  const set = (/** @type {number | null} */ deadline) =>
    command("deadline", {deadline, student: student?.id});

  function describe() {
    const isPast = chosen() <= leagueNow();
    effect.className = isPast ? "bad" : "faint";
    put(effect, field.validity.valid && `${timeText(chosen(), true)}, ${distanceText(chosen())}.${
      isPast ? " That has passed, so hand-ins stop at once." : ""}`);
  }

  function submit() {
    if (student && chosen() <= (league.deadline ?? Infinity)) {
      throw new Refusal("early", league.deadline === null ? "Set a deadline for the class first."
        : `An extension must be later than the class's deadline, ${timeText(league.deadline)}.`);
    }
    return set(chosen());
  }

  describe();
  /** @type {HTMLDialogElement} */
  const dialog = openQuestion({answer: "Save", submit,
    title: student ? `More time for ${student.name}` : "The class's deadline"},
  labelled("Date and time", field, `In your time zone, ${
    Intl.DateTimeFormat().resolvedOptions().timeZone}. Students see it in their own.`), effect,
  present !== null && actionButton(".small", student ? "Take the extension away" : "Have no deadline",
    () => set(null).then(() => dialog.close())));
}

/** @type {(name: string, link: string) => void} */
const showPersonalLink = (name, link) => void openNotice(`${name}'s link`,
  copyField("The personal link", link), el("p.faint", "Give it to this student only."));

/** @param {Student} student */
function askForNewLink({id, name}) {
  openQuestion({title: `A new link for ${name}?`, answer: "Make a new link",
    submit: async () => showPersonalLink(name, (await command("new-link", {student: id})).link)},
  el("p", "The old link stops working, on every device. Their work is kept."));
}

/** @param {Student} student */
function askToRemove({id, name, version_count: versions}) {
  openQuestion({title: `Remove ${name}?`, answer: "Remove for good", isGrave: true, async submit() {
    await command("remove", {student: id});
    location.hash = "#/class";
  }}, el("p", `Their ${count(versions, "version")}, drafts, games and place are deleted. ` +
    "This cannot be undone."));
}

function askToAdd() {
  const name = el("input", {name: "name", required: true, autocomplete: "off"});
  openQuestion({title: "Add a student", answer: "Add", async submit() {
    const student = await command("add", {name: name.value});
    showPersonalLink(student.name, student.link);
  }}, labelled("Name", name));
}

/** @type {(league: League, students: Student[]) => void} */
const askToClose = (league, students) => {
  const early = students.filter(({deadline}) => deadline !== null && deadline > leagueNow()).length;
  const missing = students.filter(student => !student.version_count).length;
  const broken = students.filter(student => student.fallback !== null).map(({name}) => name);
  openQuestion({title: "Close the league?", answer: "Close for good", isGrave: true,
    submit: () => command("close", {})},
  el("p", `The versions that count play ${
    league.hidden_maps ? `${count(league.hidden_maps, "hidden map")}, on ` : ""
  }deals that nobody has seen, and that decides the places. Nobody can hand in afterwards.`),
  early > 0 && el("p.bad", `The deadline has not passed for ${count(early, "student")}.`),
  missing > 0 && el("p.bad", `Nothing has come from ${count(missing, "student")}.`),
  broken.length > 0 && el("p.bad", `For ${count(broken.length, "student")}, the version that counts ` +
    `does not work, though another did: ${broken.join(", ")}. Until their deadline they can choose it.`));
};

async function downloadLinks() {
  download("links.csv", await (await request("teacher/links.csv")).blob());
}

async function downloadBackup() {
  download("league.db", await (await request("teacher/league.db")).blob());
  toast("Keep it secret. To start from it, put it in an empty folder as league.db, and give that folder as --out.");
}
