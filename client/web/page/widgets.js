// Small parts that several screens use.
"use strict";

function dialogHeading(game) {
  return el(".row", emblem(game.name), el("h2.grow", game.title));
}

function showRules(game) {
  const paragraphs = game.rules.trim().split(/\n\n+/).map(text => el("p", text));
  openDialog(close => el(".stack", dialogHeading(game), paragraphs,
    el("p.faint", drawings[game.name]?.keys), el("button.primary", {onclick: close}, "Close")));
}

function confirmThen(question, answer, action) {
  openDialog(close => el(".stack", el("h2", question), el(".row.ends",
    el("button", {onclick: close}, "Stay"),
    el("button.primary", {onclick: () => {
      close();
      action();
    }}, answer))));
}

function qrCode(match) {
  return el("img.qr", {src: match ? `qr.svg?match=${encodeURIComponent(match)}` : "qr.svg",
    alt: "The address as a QR code"});
}

// A server may know a game that this gateway does not.
function gameNamed(about, name) {
  return about.games.find(game => game.name === name) ??
    {name, title: name, rules: "", settings: [], bots: []};
}

function settingOf(table, key) {
  return table.settings.find(setting => setting.key === key)?.value;
}

// Codes are read aloud and typed in any way.
function tidyCode(text) {
  return text.split("/").at(-1).replace(/[^a-z0-9]/gi, "").toUpperCase();
}

// Calls `show` with each fresh page of the lobby, but no more often than people can read it.
function followLobby(visit, show) {
  const GAP_MS = 400;
  let timer = 0, fetched = 0, pages = 1, stopped = false;

  async function sync() {
    clearTimeout(timer);
    timer = 0;
    fetched = Date.now();
    const {lobby} = await visit.ask({get_lobby: {follow: true}});
    for (let page = 1; page < pages && lobby.next; page++) {
      const later = (await visit.ask({get_lobby: {from: lobby.next}})).lobby;
      lobby.tables.push(...later.tables);
      lobby.next = later.next;
    }
    if (!stopped) show(lobby);
  }

  return {
    sync,
    take(message) {
      if (message.lobby_changed && !timer) timer = setTimeout(sync, fetched + GAP_MS - Date.now());
    },
    extend: () => sync(pages++),
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}

// Goes wherever the address is shown.
function warningHelp(about) {
  return el("p.faint.warning-help", about.warning_help);
}
