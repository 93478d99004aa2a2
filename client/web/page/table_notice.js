// What calls for a player's attention at a table: the start, their turn, and a rival who idles.
"use strict";

/**
 * @param {RoomVisit} visit
 * @param {{
 *   code: string, table: WaitingTable, result: object | null, seat: () => number,
 *   isDue: () => boolean, tickMs: () => number,
 * }} match
 */
function tableNotice(visit, match) {
  const text = el("bdi.grow"), buttons = el(".row");
  const element = el(".row.table-notice", {role: "alert", hidden: true}, text, buttons);
  const ticker = setInterval(tell, 250);
  /** @type {WaitingTable | null} */
  let shown = null;
  let deadline = 0;

  /** @type {(kind: string, label: string) => HTMLElement} */
  const action = (kind, label) =>
    el("button", {onclick: () => visit.send({table_action: {match: match.code, kind}})}, label);

  // It runs on a timer too, as a tab that is out of sight draws nothing.
  function tell() {
    const {table} = match;
    if (!table) return;
    const plays = table.phase === "PLAYING" && !match.result;
    if (table !== shown) take(table);
    element.hidden = !plays || !table.note;
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    const note = table.warning_ms ? table.note.replace(/within \d+ s,/, `within ${seconds} s,`) : table.note;
    if (text.textContent !== note) text.textContent = note;
    callInTitle("table", !match.isDue() ? "" : match.tickMs() ? "The game is on" : "Your turn");
  }

  /** @param {WaitingTable} table */
  function take(table) {
    if (!shown) scrollTo(0, 0); // the lobby may have been scrolled
    if (shown?.phase === "WAITING" && table.phase === "PLAYING" && match.seat() >= 0) clearTheWay();
    [shown, deadline] = [table, Date.now() + table.warning_ms];
    put(buttons, table.may_abort && action("ABORT", "Abort"),
      table.may_claim && action("CLAIM", table.seats.length > 2 ? "Warn them" : "Claim the win"));
  }

  // A half-typed line of chat stays in its field.
  function clearTheWay() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (!match.tickMs()) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    scrollTo(0, 0);
  }

  function destroy() {
    clearInterval(ticker);
    callInTitle("table", "");
  }
  return {element, draw: tell, destroy};
}
