// The lobby's tournaments: those that are on, the last one that ended, and making a new one.
"use strict";

const TOURNAMENT_FORMATS = [
  ["series", "Series", "Several games in a row, with points by place"],
  ["round-robin", "Round-robin", "Everybody meets everybody"],
  ["swiss", "Swiss", "A few rounds, against those with about as many points"],
  ["knockout", "Knockout", "The loser is out"],
];

/**
 * @param {Visit} visit
 * @param {About} about
 */
function showTournamentSetup(visit, about) {
  const help = el("span", TOURNAMENT_FORMATS[0][2]);
  const explain = () => { help.textContent = TOURNAMENT_FORMATS[format.selectedIndex][2]; };
  const format = el("select", {name: "format", onchange: explain},
    TOURNAMENT_FORMATS.map(([value, text]) => el("option", {value}, text)));
  const games = about.games.map((game, index) => ({
    game,
    box: el("input", {type: "checkbox", name: game.name, checked: index === 0}),
    fields: game.settings.map(setting => (setting.choices ? fileField : plainField)(setting, game)),
  }));
  const players = el("input", {name: "players", type: "number", min: 2, placeholder: "when I say"});
  const rounds = el("input", {name: "length", type: "number", min: 1, placeholder: "as usual"});
  const unlisted = el("input", {type: "checkbox", name: "private"});
  const watching = el("input", {type: "checkbox", name: "watch"});

  async function create() {
    const chosen = await Promise.all(games.filter(({box}) => box.checked).map(async each => ({
      game: each.game.name,
      settings: (await Promise.all(each.fields.map(field => field.read()))).flat()})));
    const {tournament} = await visit.order({create_tournament: {games: chosen, format: format.value,
      players: Number(players.value), rounds: Number(rounds.value), unlisted: unlisted.checked,
      watch: watching.checked}});
    return `${watching.checked ? "tournament" : "enter"}/${tournament.tournament}`;
  }

  const parts = [el("h2", "New tournament"), labelled("Format", format, help),
    el(".labelled", el("span", "Games, played in turn"),
      games.map(({game, box}) => el("label", box, ` ${game.title}`))),
    labelled("Start when so many have come", players),
    el("details", el("summary", "More settings"), el(".stack",
      labelled("Rounds", rounds, "In a round-robin or a knockout: the games between two players"),
      games.map(({game, fields}) => {
        const rows = el(".stack", game.settings.map(({label, help}, index) =>
          labelled(label, fields[index].control, help)));
        return [el("h3", game.title), presetButtons(game, rows), rows];
      }))),
    el(".labelled", el("label", unlisted, " Private: only its code leads to it"),
      el("label", watching, " I do not play"))];
  openCreation({parts, answer: "Create"}, create);
}

/**
 * @param {About} about
 * @param {Tournament} tournament
 */
function tournamentRow(about, {tournament: code, games, title, heading, entrants, open, you, ended}) {
  const isOwn = you >= 0 && !ended;
  return el("li", {"data-tournament": code}, emblem(games[0]),
    el(".grow", el("b", title), el("p.faint", el("bdi", heading), `, ${count(entrants, "player")}`)),
    el(".row", !isOwn && el("a.button", {href: `#tournament/${code}`}, ended ? "Results" : "Watch"),
      (isOwn || open) && !about.watch_only &&
        el("a.button.primary", {href: `#enter/${code}`}, isOwn ? "Return" : "Enter")));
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
    const present = await fetchTournaments(visit, false);
    const all = [...present.filter(({ended}) => !ended), ...present.filter(({ended}) => ended).slice(0, 1)];
    const rows = all.map(tournament => tournamentRow(about, tournament));
    // Rows that have not changed stay, so that a tap on one is not lost.
    const key = rows.map(row => row.dataset.tournament + row.textContent).join();
    if (key !== drawn) put(list, rows);
    drawn = key;
  }

  const element = el(".sheet.stack", el(".row", el("h3", "Tournaments"), el("span.grow"), !about.watch_only &&
    el("button", {onclick: () => showTournamentSetup(visit, about)}, "New tournament")), list);
  return {element, refresh};
}
