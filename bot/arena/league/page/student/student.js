// The student's page: its tabs, what the league has to tell them, and their link and nickname.
"use strict";

/** @param {Student} me */
function openAccount(me) {
  const nickname = el("input.grow", {name: "nickname", value: me.nickname ?? "", autocomplete: "off",
    "aria-label": "Nickname"});
  const save = el("button", "Save"), problem = el("p.bad", {role: "alert"});
  async function rename() {
    const fresh = await ask("nickname", {nickname: nickname.value});
    put(problem);
    toast(`The leaderboard now calls you ${fresh.nickname || fresh.name}.`);
    refreshTopics(["me"]);
  }
  const leave = () => openQuestion({title: "Sign out?", answer: "Sign out", submit: signOut},
    el("p", "You need your personal link to get back in. Keep it somewhere first."),
    copyField("Your personal link", me.link));
  openNotice(el("bdi", me.name),
    el(".part", el("h3", "Your personal link"), copyField("Your personal link", me.link),
      el("small.faint", "It opens your work on any device. Keep it to yourself, like a password.")),
    form(".part", () => whileBusy(save, rename, sentence => put(problem, sentence)),
      el("h3", "Nickname"), el(".row", nickname, save), problem,
      el("small.faint", "Shown on the leaderboard in place of your name. Your teacher sees both.")),
    el("details.part", el("summary", "Hand in from your own editor"),
      el("p", "Download ", el("a", {href: "parlor_connect.py", download: true}, "parlor_connect.py"),
        ", and run this beside your code:"),
      copyField("The command", `python parlor_connect.py "${me.link}" ${
        baseName(me.latest?.file ?? "brain.py")} --submit`)),
    el(".row.ends", el("button", {onclick: leave}, "Sign out")));
}

pagesByRole.student = async league => {
  /** @type {Student} */
  const me = await ask("me");
  const LINK_SEEN_KEY = `league link seen ${BASE_URL.pathname} ${me.id} ${me.name}`;
  const workshop = await createWorkshop(league, me), versions = createHistory(league, me, workshop);
  const showAccount = () => {
    browserMemory.set(LINK_SEEN_KEY, true);
    openAccount(me);
    update();
  };
  const {subtitle, banner} = showFrame(league, [["brain", "Brain", workshop],
    ["versions", "Versions", versions], ["leaderboard", "Leaderboard", createLeaderboard(league, me.id)],
  ], el("button.me", {onclick: showAccount, title: "Your link and nickname"}, el("bdi", me.name)));

  function news() {
    if (me.result_url) {
      return [el("span", "The results are in.", me.place && ` You finished in place ${me.place.rank}.`),
        el("a.button.small", {href: me.result_url, target: "_blank"}, "See your games")];
    }
    if (league.state === "closing") return "Hand-ins are over. Your result will appear here.";
    if (league.state === "closed") return "The league is closed, and no brain of yours played.";
    if (!me.may_hand_in) return "The deadline has passed. You can still try, but not hand in.";
    return me.version_count > 0 && !browserMemory.get(LINK_SEEN_KEY) &&
      [el("span", "Keep your personal link, to go on from another device."),
        el("button.small", {onclick: showAccount}, "Show my link")];
  }

  let deadlineTimer = 0;

  function update() {
    const left = (me.deadline ?? Infinity) - leagueNow();
    if (left <= 0 && me.may_hand_in) refreshTopics(["me"]);
    clearTimeout(deadlineTimer);
    if (left > 0 && left <= CLOCK_MS) deadlineTimer = setTimeout(update, left);
    const isExtended = league.state === "open" && me.deadline !== league.deadline;
    redraw(subtitle, deadlineText(league, me.deadline), isExtended && " (extended for you)");
    redraw(banner, news());
    workshop.update();
    versions.update();
  }

  watch(["me", "standings"], "me", fresh => {
    Object.assign(me, fresh);
    update();
  });
  followLeague(league, update);
  update();
};
