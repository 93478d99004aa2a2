// Two versions on the same deals, with the league's verdict.
"use strict";

/**
 * @param {League} league
 * @param {Student} me
 * @param {() => SourceFile[]} draftFiles
 * @param {() => Setup} chosenSetup
 */
function createComparison(league, me, draftFiles, chosenSetup) {
  const [first, second] = ["a", "b"].map(name => el("select", {name,
    "aria-label": name === "a" ? "The first to compare" : "The second to compare"}));
  const result = el(".stack", {role: "status"});
  /** @type {{stop: () => void} | undefined} */
  let watcher;
  let listed = -1;

  function update() {
    if (listed === me.versions.length) return;
    listed = me.versions.length;
    for (const select of [first, second]) {
      put(select, el("option", {value: ""}, "Your draft"), [...me.versions].reverse()
        .map(({number}) => el("option", {value: number}, `Version ${number}`)));
    }
    first.selectedIndex = Math.min(listed, 2);
    second.selectedIndex = listed > 1 ? 1 : 0;
  }

  async function compare() {
    if (first.value === second.value) return toast("Choose two different ones.");
    const sides = [first, second].map(select => ({
      label: select.selectedOptions[0].text,
      source: select.value ? {version: Number(select.value)} : {files: draftFiles()},
    }));
    const setup = {opponent: chosenSetup().opponent};
    watcher?.stop();
    show(await ask("comparison", {a: sides[0].source, b: sides[1].source, ...setup}), sides, setup);
    watcher = watch(["comparison"], "comparison", fresh => show(fresh, sides, setup));
  }

  /** @type {(comparison: Comparison, sides: {label: string, source: Source}[], setup: Setup) => void} */
  const show = (comparison, sides, setup) => {
    const {done, played, total, deals, verdict} = comparison;
    const keys = /** @type {const} */ (["a", "b"]);
    const versions = sides.map(({source}) => "version" in source ? source.version : null);
    if (keys.some((key, index) => comparison[key].version !== versions[index])) {
      watcher?.stop();
      return put(result, el("p", "A comparison in another tab has taken this one's place."));
    }
    const tiles = keys.map((key, index) => {
      const {score, share, faults, errors} = comparison[key];
      const trouble = [faults && count(faults, "fault"), errors && `${count(errors, "move")} lost`];
      return el(verdict === key ? ".tile.winner" : ".tile", el("small", sides[index].label),
        el("b.big", played ? score.toFixed(1) : "\u2013"),
        el("small.faint", played > 0 && share !== null && `${percentText(share)} of the points`),
        el("small.bad", trouble.filter(Boolean).join(", ")));
    });
    const rows = () => table(["Deal", ...sides.map(({label}) => ` ${label}`)], deals, deal => {
      const title = `${deal.map ?? "Deal"} ${deals.indexOf(deal) + 1}`;
      return el("tr", el("td", title), keys.map((key, index) => el("td.number",
        actionButton(".small", [icon("play"), ` ${figure(deal[key])}`], async () =>
          openGame(league, `${sides[index].label}, ${title}`, await ask("try", {...setup,
            ...sides[index].source, map: deal.map ?? undefined, deal: deal.deal, seat: deal.seat}))))));
    });
    put(result, done ? el("p.verdict", comparison.text)
      : el("progress", {max: total, value: played, "aria-label": "Deals played"}),
    el(".tiles", tiles),
    done && deals.length > 0 && el("details", el("summary", "Watch the games"), rows()));
    if (done) watcher?.stop();
  };

  return {update, element: el(".sheet.stack.comparison", el("h3", "Which is better?"),
    el("p.faint", "Both play the same deals: the same maps, with the same luck."),
    el(".row", first, "or", second, actionButton(".primary", "Compare", compare)), result)};
}
