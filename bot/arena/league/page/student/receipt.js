// Where the student stands: the version that counts, its check, and their place.
"use strict";

/** @param {number} version */
async function chooseVersion(version) {
  await ask("choose", {version});
  refreshTopics(["me"]);
}

/**
 * @param {League} league
 * @param {Student} me
 * @param {(mark: Mark) => void} [goToMark]
 */
function receipt(league, {latest, place, fallback, may_hand_in: mayChoose}, goToMark) {
  if (!latest) return null;
  const isFinal = league.state === "closed";
  const isPlaced = place && (isFinal || place.version === latest.number);
  const figureText = latest.figure && rankedEstimate(league, latest.figure).text;

  function standing() {
    if (isPlaced) {
      return el("a.standing", {href: "#/leaderboard", title: place.level_with &&
        `Too close to call: ${levelText(place)}`}, isFinal ? "Final place " : "Place ",
      placeBadge(place.rank), el("b", rankedEstimate(league, place).text));
    }
    return league.frozen_at === null ? el("span.faint.waiting", "Playing for a place")
      : el("span.faint", figureText && el("b", `${figureText} `), "The leaderboard is frozen");
  }

  return [
    el(".row", el("b", `Version ${latest.number} counts`), verdictBadge(latest.check),
      el("span.grow"), standing()),
    latest.check && latest.check.verdict !== "ready" && el("details", {"data-key": latest.number},
      el("summary", latest.check.text), problemBox(latest.check, goToMark) ||
        el("p", latest.check.story.join(" "))),
    fallback !== null && el(".row.fallback", el("span.grow", `Version ${fallback} worked.`,
      !mayChoose && league.state === "open" && " Your teacher can give you time to choose it."),
    mayChoose && actionButton(".small", `Make version ${fallback} count`, () => chooseVersion(fallback))),
    latest.remarks.map(remark => el("small.faint", remark))];
}
