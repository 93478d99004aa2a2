// One game: the replay, the check's verdict, and the brain's prints beside each tick.
"use strict";

/** @type {Record<string, [label: string, tone: string]>} */
const VERDICTS = {
  ready: ["Works", "good"], warned: ["Works, with a warning", "warning"],
  loses_moves: ["Loses moves", "bad"], not_ready: ["Does not work", "bad"],
};

/** @param {{verdict: string} | null} check */
function verdictBadge(check) {
  const [label, tone] = VERDICTS[check?.verdict ?? ""] ?? ["Being checked", "waiting"];
  return el(`span.badge.${tone}`, label);
}

/**
 * What went wrong, with a button for each line that it points to.
 * @param {Check} check
 * @param {(mark: Mark) => void} [goToMark]
 */
function problemBox({problem, marks}, goToMark) {
  return problem && el(".problem", el("pre", problem), goToMark && marks.length > 0 &&
    el(".row", marks.map(mark => el("button.small", {onclick: () => goToMark(mark)},
      `Go to ${baseName(mark.file)}, line ${mark.line}`))));
}

/**
 * Start it once its element is on the page.
 * @param {League} league
 * @param {PlayedGame} game
 * @param {(mark: Mark) => void} [goToMark]
 */
function createGameView(league, game, goToMark) {
  const {check, seats, seat} = game, own = seats[seat];
  const screening = createScreening({game: league.game, names: seats.map(({name}) => name), seat,
    track: game.track, log: game.log ?? "", review: {load: () => ask(game.review)}});
  const rivals = seats.filter(each => each !== own)
    .map(rival => `against ${figure(rival.score)} for ${rival.name}`);
  const ceiling = seats.length === 1 && game.ceiling && `of ${figure(game.ceiling)} possible`;
  const element = el(".game-view",
    el(".outcome", el(".row", el("b.big", `Score ${figure(own.score)}`),
      el("span.faint.grow", ceiling || rivals.join(", "), game.map && ` on ${game.map}`),
      verdictBadge(check)),
    // The story quotes the problem, often twice, so beside that it stays folded.
    check.problem ? el("details.story", el("summary", check.text),
      check.story.map(sentence => el("p", sentence))) : el("p.story", check.story.join(" ")),
    problemBox(check, goToMark && (mark => {
      if (mark.turn !== null) screening.goToTurn(mark.turn);
      goToMark(mark);
    }))),
    screening.player, el(".printed", el("h3", "Prints"), screening.prints));
  return {...screening, element};
}

/** @type {(league: League, title: string, game: PlayedGame) => void} */
const openGame = (league, title, game) => {
  const view = createGameView(league, game), dialog = openNotice(title, view.element);
  const heading = dialog.querySelector("h2");
  dialog.classList.add("wide");
  dialog.addEventListener("close", view.destroy);
  heading?.setAttribute("tabindex", "-1");
  heading?.focus(); // so that Space pauses the game, and does not press Close
  view.start();
};
