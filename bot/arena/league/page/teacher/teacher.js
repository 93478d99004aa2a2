// The teacher's page.
"use strict";

pagesByRole.teacher = league => {
  const classTab = createClassTab(league);
  const projector = el("a.button.me", {target: "_blank"}, "Projector");
  const leave = el("button.me", {onclick: () => openQuestion(
    {title: "Sign out?", answer: "Sign out", submit: signOut},
    el("p", "The teacher's link gets you back in. The league prints it whenever it starts."))},
  "Sign out");
  const {subtitle} = showFrame(league, [["class", "Class", classTab],
    ["leaderboard", "Leaderboard", createLeaderboard(league, null)],
    ["student", "", createStudentTab(league)]], [projector, leave]);

  watch(["students"], "teacher/students", list => {
    projector.href = localLink(list.board_link);
    classTab.draw(list);
  });
  followLeague(league, () => {
    redraw(subtitle, deadlineText(league, league.deadline));
    classTab.draw();
  });
};
