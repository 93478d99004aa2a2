// What stands beside a match's board: the result, the players and the chat. A phone has room for
// one of them at most, so there the bar's buttons call them up.
"use strict";

/**
 * @param {Visit} visit
 * @param {About} about
 * @param {Match} match
 * @param {{replay: () => unknown, stopReplay: () => void, rematch: () => unknown}} actions
 */
function matchPanel(visit, about, match, {replay, stopReplay, rematch}) {
  const chat = createChat(visit, match.code, !about.watch_only);
  const people = el("ul.people"), rating = el("small.rating-note"), hint = el("small.faint.keys");
  const dealt = el("small.bad", {hidden: true}, "Its creator chose the seed, and may know the deal.");
  const company = el(".sheet.company", people, rating, dealt, hint, chat.element);
  const result = resultSheet(match, {replay, rematch, dismiss: () => show("")});
  const element = el("aside", result.element, company), unreadBadge = el("span.unread");
  const resultButton = el("button.primary.to-result", {onclick: showResult}, "Result");
  const chatButton = el("button.to-chat", {onclick: () => show(shown === "chat" ? "" : "chat")},
    "Chat", unreadBadge);
  /** @type {"" | "result" | "chat"} */
  let shown = "";
  let unread = 0, hasShownResult = false;

  /** @param {"" | "result" | "chat"} part */
  function show(part) {
    shown = element.dataset.shows = part;
    if (part === "chat") unread = 0;
    unreadBadge.textContent = unread || "";
    chatButton.setAttribute("aria-expanded", part === "chat");
    result.element.hidden = part !== "result";
    resultButton.hidden = !match.result || part === "result";
  }

  function showResult() {
    show("result");
    stopReplay();
  }

  function draw() {
    const {table} = match;
    put(people, seatRows(!match.result ? table : {seats: match.result.outcomes.map(
      (outcome, seat) => ({...outcome, colour: table.seats[seat].colour}))}));
    rating.textContent = table.seats.length > 1 ? (match.result ?? table).rating_note : "";
    dealt.hidden = !table.seed_chosen;
    hint.textContent = match.seat() >= 0 && !match.result ? drawings[table.game]?.keys ?? "" : "";
    result.draw();
    if (!match.result || hasShownResult) return;
    hasShownResult = true;
    // A line of chat that is being typed stays in view.
    show(shown === "chat" && company.contains(document.activeElement) ? "chat" : "result");
  }

  /** @param {ServerMessage} message */
  function take(message) {
    chat.take(message);
    const isNews = message.said?.match === match.code && message.said.name !== visit.name;
    if (isNews && company.offsetParent === null) unreadBadge.textContent = ++unread;
  }

  show("");
  return {
    element, buttons: [resultButton, chatButton], draw, take,
    closeChat: () => shown === "chat" && show(""),
    showReplay() {
      hasShownResult = true;
      show("");
    },
  };
}
