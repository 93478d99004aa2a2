// What calls for a player's attention at a table: the start, their turn, an idle rival, a rematch.
"use strict";

/** @param {Match} match */
const isRematchOffered = match => match.seat() >= 0 && match.table.rematch !== "";

/**
 * @param {Visit} visit
 * @param {Match} match
 * @param {() => void} uncover puts away what takes room from the board
 */
function tableNotice(visit, match, uncover) {
  const text = el("bdi.grow"), buttons = el(".row");
  const element = el(".row.table-notice", {role: "alert", hidden: true}, text, buttons);
  const ticker = setInterval(tell, 250);
  /** @type {Table | null} */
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
    callInTitle("table", titleCall());
  }

  function titleCall() {
    if (isRematchOffered(match)) return "A rematch";
    if (!match.isDue()) return "";
    return match.tickMs() ? "The game is on" : "Your turn";
  }

  /** @param {Table} table */
  function take(table) {
    if (shown?.phase === "WAITING" && table.phase === "PLAYING" && match.seat() >= 0) clearTheWay();
    [shown, deadline] = [table, Date.now() + table.warning_ms];
    put(buttons, table.may_abort && action("ABORT", "Abort"),
      table.may_claim && action("CLAIM", table.seats.length > 2 ? "Warn them" : "Claim the win"));
  }

  // A half-typed line of chat stays in its field.
  function clearTheWay() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (!match.tickMs()) return;
    dropFocus();
    uncover();
  }

  function destroy() {
    clearInterval(ticker);
    callInTitle("table", "");
  }
  return {element, draw: tell, destroy};
}
