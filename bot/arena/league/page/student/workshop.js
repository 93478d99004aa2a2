// The student's main tab: the editor, Try and Hand in, and beside them the game or the guide.
"use strict";

/**
 * @param {League} league
 * @param {Student} me kept up to date in place; call `update` when it has changed
 */
async function createWorkshop(league, me) {
  const tryButton = actionButton(".primary", [icon("play"), " Try"], () => play(setup.chosen()));
  const againButton = actionButton(".small", "Same deal again", () => lastSetup && play(lastSetup));
  const handInButton = actionButton(".hand-in", "Hand in", handIn);
  const reminder = el("small.faint.reminder", {hidden: true},
    "Your draft differs from the version that counts. Only what you hand in is ranked.");
  const project = await openProject(league, me, () => tryButton.focus(), reminder);
  const {editor, draft} = project, setup = createSetup(league);
  const guide = createGuide(league), gamePane = el(".game-pane");
  const standing = el(".receipt", {role: "status"}), refusal = el("p.refusal", {role: "alert"});
  const gameTab = el("button", {hidden: true, onclick: () => showPane(gamePane)}, "Game");
  const guideTab = el("button", {onclick: () => showPane(guide)}, "Guide");
  const side = el(".side.sheet", standing, el(".pane-tabs", guideTab, gameTab, againButton),
    guide, gamePane);
  /** @type {Setup | undefined} */
  let lastSetup;
  /** @type {PlayedGame | undefined} */
  let game;
  /** @type {ReturnType<typeof createGameView> | undefined} */
  let view;
  /** @type {number | undefined} where the replay stood when it was hidden */
  let step;
  /** @type {{number: number, files: SourceFile[], isMarked: boolean} | undefined} */
  let handedIn;

  function hideGame() {
    step = view?.step() ?? step;
    view?.destroy();
    view = undefined;
  }

  /** @param {HTMLElement} pane */
  function showPane(pane) {
    hideGame();
    for (const [each, tab] of [[guide, guideTab], [gamePane, gameTab]]) {
      each.hidden = each !== pane;
      tab.ariaPressed = String(each === pane);
    }
    gameTab.hidden = againButton.hidden = !game;
    if (pane !== gamePane || !game || element.hidden) return;
    view = createGameView(league, game, editor.goTo);
    put(gamePane, view.element);
    view.start(step);
  }

  /**
   * Lines may have moved since the files were sent, and a mark on the wrong line would mislead.
   * @type {(check: Check, files: SourceFile[]) => void}
   */
  const markErrors = ({marks}, files) => {
    const fitting = sameFiles(files, draft.files()) ? marks : [];
    editor.mark(fitting);
    if (fitting.length) editor.reveal(fitting[0]);
  };

  /** @type {(path: string, body: object) => Promise<any>} null after a refusal, which stays shown */
  const attempt = (path, body) => {
    put(refusal);
    return ask(path, body).catch(error => void put(refusal, messageOf(error)));
  };

  /** @param {Setup} wanted */
  async function play(wanted) {
    const files = draft.files();
    gamePane.classList.add("stale");
    /** @type {PlayedGame | undefined} */
    const played = await attempt("try", {files, ...wanted});
    gamePane.classList.remove("stale");
    if (!played) return;
    hideGame();
    [game, step, lastSetup] = [played, undefined, {...wanted, deal: played.deal, seat: played.seat}];
    showPane(gamePane);
    markErrors(played.check, files);
    gamePane.scrollIntoView({block: "nearest"});
  }

  async function handIn() {
    const files = draft.files();
    if (handedIn?.number === me.counts && sameFiles(files, handedIn.files)) {
      return toast(`You have already handed this in, as version ${me.counts}.`);
    }
    const answer = await attempt("submissions", {files});
    if (!answer) return;
    handedIn = {number: answer.version, files, isMarked: false};
    me.counts = answer.version;
    project.noteHandedIn(files);
    update();
    toast(`Handed in as version ${answer.version}${files.length > 1 ? `. ${answer.file} plays` : ""}.`);
    refreshTopics(["me"]);
  }

  function update() {
    const isNew = handedIn?.number === me.latest?.number && !handedIn?.isMarked;
    const wasOpen = standing.querySelector("details")?.open;
    redraw(standing, receipt(league, me, editor.goTo));
    standing.querySelector("details")?.toggleAttribute("open", Boolean(wasOpen || isNew));
    handInButton.disabled = !me.may_hand_in;
    project.followCounting();
    if (!handedIn || !isNew || !me.latest?.check) return;
    handedIn.isMarked = true;
    markErrors(me.latest.check, handedIn.files);
    standing.scrollIntoView({block: "nearest"});
  }

  tryButton.title = "Play a new game (Ctrl+Enter)";
  againButton.title = "Play your code as it is now, with the same map and luck (Ctrl+Shift+Enter)";
  const element = el("section.workshop", el(".bench.sheet", project.element, refusal, reminder,
    el(".row.action-bar", tryButton, setup.element, handInButton)), side);
  addEventListener("keydown", event => {
    if (!(event.ctrlKey || event.metaKey) || element.hidden || document.querySelector("dialog")) return;
    if (event.key === "Enter") (event.shiftKey && game ? againButton : tryButton).click();
    else if (event.key === "s") toast("Your draft saves itself. Hand in to get on the leaderboard.");
    else return;
    event.preventDefault();
  });
  showPane(guide);
  return {element, project, setup, update, leave: hideGame,
    enter: () => showPane(guide.hidden ? gamePane : guide)};
}
