// The lobby's tournaments: those that are on, the visitor's finished ones, and making a new one.
"use strict";

const TOURNAMENT_FORMATS = [
  ["series", "Series: several games in a row, with points by place"],
  ["round-robin", "Round-robin: everybody meets everybody"],
  ["swiss", "Swiss: a few rounds, against those with like points"],
  ["knockout", "Knockout: the loser is out"],
];

/**
 * @param {Visit} visit
 * @param {About} about
 */
function showTournamentSetup(visit, about) {
  const format = el("select", {name: "format"},
    TOURNAMENT_FORMATS.map(([value, text]) => el("option", {value}, text)));
  const games = about.games.map((game, index) => ({
    game,
    box: el("input", {type: "checkbox", name: game.name, checked: index === 0}),
    fields: game.settings.map(setting => "choices" in setting ? fileField(/** @type {any} */ (setting))
      : plainField(/** @type {any} */ (setting), game)),
  }));
  const players = el("input", {name: "players", type: "number", min: 2, placeholder: "when I say"});
  const rounds = el("input", {name: "length", type: "number", min: 1, placeholder: "as usual"});
  const unlisted = el("input", {type: "checkbox", name: "private"});
  const watching = el("input", {type: "checkbox", name: "watch"});
  const problem = el("p.bad", {role: "alert"}), button = el("button.primary", "Create");

  /** @param {() => void} close */
  async function create(close) {
    button.disabled = true;
    try {
      const chosen = await Promise.all(games.filter(({box}) => box.checked).map(async each => ({
        game: each.game.name,
        settings: (await Promise.all(each.fields.map(field => field.read()))).flat()})));
      const {tournament} = await visit.ask({create_tournament: {games: chosen, format: format.value,
        players: Number(players.value), rounds: Number(rounds.value), unlisted: unlisted.checked,
        watch: watching.checked}});
      close();
      location.hash = `${watching.checked ? "tournament" : "enter"}/${tournament.tournament}`;
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      button.disabled = false;
    }
  }

  openDialog((/** @type {() => void} */ close) => form(".stack", () => create(close),
    el("h2", "New tournament"), labelled("Format", format, ""),
    el(".labelled", el("span", "Games, played in turn"),
      games.map(({game, box}) => el("label", box, ` ${game.title}`))),
    labelled("Start when so many have come", players, ""),
    el("details", el("summary", "More settings"), el(".stack",
      labelled("Rounds", rounds, "In a round-robin or a knockout: the games between two players"),
      games.map(({game, fields}) => [el("h3", game.title), game.settings.map(({key, help}, index) =>
        labelled(key.replace(/_ms$/, " (ms)"), fields[index].control, help))]))),
    el(".labelled", el("label", unlisted, " Private: only its code leads to it"),
      el("label", watching, " I do not play")), problem,
    el(".row.ends", el("button", {type: "button", onclick: close}, "Cancel"), button)));
}

/**
 * @param {About} about
 * @param {Tournament} tournament
 */
function tournamentRow(about, {tournament: code, games, title, heading, entrants, open, you, ended}) {
  const isOwn = you >= 0 && !ended;
  return el("li", {"data-tournament": code}, emblem(games[0]),
    el(".grow", el("b", title), el("p.faint", el("bdi", heading), `, ${count(entrants, "player")}`)),
    !isOwn && el("a.button", {href: `#tournament/${code}`}, ended ? "Results" : "Watch"),
    (isOwn || open) && !about.watch_only &&
      el("a.button.primary", {href: `#enter/${code}`}, isOwn ? "Return" : "Enter"));
}

/**
 * @param {Visit} visit
 * @param {boolean} past
 * @returns {Promise<Tournament[]>} none from a server that is too old to have any
 */
function fetchTournaments(visit, past) {
  return visit.ask({get_tournaments: {past}}).then(answer => answer.tournaments.tournaments, () => []);
}

/**
 * @param {Visit} visit
 * @param {About} about
 */
function lobbyTournaments(visit, about) {
  const list = el("ul.matches.tournaments");
  let drawn = "";

  async function refresh() {
    const [present, past] = await Promise.all([false, true].map(each => fetchTournaments(visit, each)));
    const all = [...present.filter(({ended}) => !ended), ...past, ...present.filter(each =>
      each.ended && !past.some(({tournament}) => tournament === each.tournament))];
    const rows = all.map(tournament => tournamentRow(about, tournament));
    // Rows that have not changed stay, so that a tap on one is not lost.
    const key = rows.map(row => row.dataset.tournament + row.textContent).join();
    if (key !== drawn) put(list, rows);
    drawn = key;
  }

  const element = el(".sheet.stack", el(".row", el("h3.grow", "Tournaments"), !about.watch_only &&
    el("button", {onclick: () => showTournamentSetup(visit, about)}, "New tournament")), list);
  return {element, refresh};
}
