// Finds out whose page this is, and starts it.
"use strict";

/**
 * Filled in by the scripts in student/ and teacher/.
 * @type {Record<string, (league: League) => unknown>}
 */
const pagesByRole = {};

/**
 * Keeps `league` up to date in place.
 * @type {(league: League, changed: () => void) => void}
 */
const followLeague = (league, changed) => {
  watch(["league"], "league", fresh => {
    Object.assign(league, fresh);
    session.clockOffset = league.now - Date.now();
    changed();
  });
  setInterval(changed, CLOCK_MS);
};

/** @param {string} token */
async function enter(token) {
  session.token = token;
  /** @type {League} */
  const league = await ask("league");
  session.clockOffset = league.now - Date.now();
  rememberToken(token);
  // A secret in the address would be shown on the projector, or sent to a friend with the address.
  if (tokenInAddress()) history.replaceState(null, "", location.pathname);
  const isBoard = league.role === "board" || location.pathname.endsWith("/board");
  await (isBoard ? showProjector : pagesByRole[league.role])(league);
  followChanges();
}

async function startPage() {
  const token = tokenInAddress() || rememberedToken();
  try {
    await (token ? enter(token) : showDoor(""));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "unauthorized") {
      await showDoor("This link does not work. It may be incomplete, or have been replaced. " +
        "Your teacher can give you a new one.");
    } else {
      put(document.body, el("main.door", el("h1", "Parlor"), el("p", error.message)));
      setTimeout(startPage, POLL_MS);
    }
  }
}

addEventListener("hashchange", () => tokenInAddress() && location.reload());
addEventListener("DOMContentLoaded", startPage);
