// Pigtail: both hands, the deck and the pile.
"use strict";

drawings.pigtail = (() => {
  const SUITS = {
    S: ["spades", "M12 2C9 7 3 10 3 14.5a4.3 4.3 0 007.8 2.4C10.6 19 10 20.5 8.5 22h7" +
      "c-1.5-1.5-2.1-3-2.3-5.1A4.3 4.3 0 0021 14.5C21 10 15 7 12 2z"],
    H: ["hearts", "M12 22C9 17 2 13.5 2 8.2A5.2 5.2 0 0112 6.3a5.2 5.2 0 0110 1.9" +
      "C22 13.5 15 17 12 22z"],
    C: ["clubs", "M12 2a4.5 4.5 0 00-3.6 7.3 4.6 4.6 0 102.5 7C10.7 19 10 20.5 8.5 22h7" +
      "c-1.5-1.5-2.2-3-2.4-5.7a4.6 4.6 0 102.5-7A4.5 4.5 0 0012 2z"],
    D: ["diamonds", "M12 1.5Q15.5 7.5 20.5 12 15.5 16.5 12 22.5 8.5 16.5 3.5 12 8.5 7.5 12 1.5z"],
  };
  const ORDER = Object.keys(SUITS);
  const PILE_CARDS_SHOWN = 5;

  function pip(suit) {
    return svg("svg", {class: `pip suit-${suit}`, viewBox: "0 0 24 24", "aria-hidden": "true"},
      svg("path", {d: SUITS[suit][1]}));
  }

  const rank = card => card.slice(1) === "1" ? "A" : card.slice(1);
  const COURT = {A: "ace", J: "jack", Q: "queen", K: "king"};
  const cardName = card => `${COURT[rank(card)] ?? rank(card)} of ${SUITS[card[0]][0]}`;
  const sum = numbers => numbers.reduce((total, number) => total + number, 0);

  function face(card, tag = "span", attributes = {}) {
    return el(`${tag}.card.suit-${card[0]}`, {"aria-label": cardName(card), ...attributes},
      el("b", rank(card)), pip(card[0]), pip(card[0]));
  }

  // Each suit's last card shows whole, so it is wide enough for a finger however full the hand.
  function hand(scene, seat, cards, move) {
    const runs = ORDER.map(suit => cards.filter(card => card[0] === suit)).filter(run => run.length);
    const playable = card => move && scene.legal.includes(card);
    return el(".holder", {"data-due": isWaitingFor(scene, seat)},
      el(".who", nameTag(scene, seat), el("span.total", count(cards.length, "card"))),
      el(".cards", runs.map(run => el(".run", {style: {"--cards": run.length}},
        run.map(card => el(".slot", playable(card)
          ? face(card, "button", {"data-move": card, onclick: () => move(card)}) : face(card)))))));
  }

  function deck(scene, move) {
    const left = sum(scene.view.deck);
    return el(".heap",
      el("button.card.back", {"data-move": "draw", "data-empty": !left, "aria-label": "draw",
        disabled: !scene.legal.includes("draw"), onclick: () => move("draw")},
      scene.legal.includes("draw") && el("span", "Draw")),
      el("span", `Deck: ${left}`));
  }

  function pile(scene) {
    const {pile_cards: cards, last} = scene.view;
    const first = Math.max(cards.length - PILE_CARDS_SHOWN, 0);
    const faces = cards.slice(first).map((card, index) => face(card, "span",
      {style: {rotate: `${(first + index) * 37 % 29 - 14}deg`}}));
    if (faces.length && last) {
      const from = last.drawn ? "-9em 0" : last.seat === nearSeat(scene) ? "0 10em" : "0 -10em";
      animate(faces.at(-1), {translate: [from, "0 0"]}, Math.min(scene.glideMs, 300));
    }
    return el(".heap", el(".pile", faces), el("span", `Pile: ${cards.length}`));
  }

  function suitsLeft(view) {
    return el(".suits-left", el("small", "Left in the deck"), ORDER.map((suit, index) =>
      el("span", {"data-top": suit === view.top}, pip(suit), String(view.deck[index]))));
  }

  // Two, because a bot answers before one has read what came of one's own.
  function lastMoves(scene) {
    const before = scene.past.findLast(view => view.last?.seat !== scene.view.last?.seat);
    return [before?.last, scene.view.last].map(last => last && el("p",
      scene.playing && last.seat === scene.seat ? "You" : el("bdi", scene.names[last.seat]),
      ` ${last.drawn ? "drew" : "played"} the ${cardName(last.card)}`,
      last.taken > 0 && el("b", ` and took ${count(last.taken, "card")}`)));
  }

  function create(root, move) {
    let legal = [], drawn = "";

    function show(scene) {
      const {view} = scene, near = nearSeat(scene);
      legal = scene.legal;
      // A card that is made anew in mid-press loses the click.
      const wanted = JSON.stringify({...scene, past: scene.past.length, glideMs: 0});
      if (wanted === drawn) return;
      drawn = wanted;
      put(root, hand(scene, 1 - near, view.their_cards),
        el(".middle", suitsLeft(view), deck(scene, move), pile(scene)),
        el(".verdict", lastMoves(scene)), hand(scene, near, view.my_cards, move));
    }

    function key(name) {
      const word = name === " " ? "draw" : legal.find(card => card[0] === name.toUpperCase());
      if (word) move(word);
      return Boolean(word);
    }
    return {show, key};
  }

  return {
    create, lingerMs: 700,
    emblem: () => el("span.fan", face("SK"), face("H1")),
    keys: "Tap the deck or a card. Space draws; S, H, C or D plays that suit.",
  };
})();
