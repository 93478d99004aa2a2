// The visit: messages go up as JSON and come down as server-sent events. A lost stream is opened
// again, and as the gateway keeps nothing meanwhile, every screen then asks anew for what it shows.
"use strict";

const RETRY_MS = 700;
const SILENCE_MS = 25000; // two heartbeats and a half
const MESSAGES_PER_POST = 32;

const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

// Throws an Error whose `code` is the gateway's, or "network".
async function call(path, token, body) {
  let response, answer;
  try {
    response = await fetch(`api/${path}${token ? `?visitor=${token}` : ""}`, body && {
      method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body)});
    answer = response.status === 413 ? {error: "That is too large to send."} : await response.json();
  } catch {
    throw Object.assign(new Error("The host is not answering."), {code: "network"});
  }
  if (response.ok) return answer;
  if (answer.code !== "busy") throw Object.assign(new Error(answer.error), {code: answer.code});
  await pause(RETRY_MS * (0.5 + Math.random()));
  return call(path, token, body);
}

// `handlers` are {ready(), message(message), trouble(text), ended(text)}.
function openVisit({token, name, server}, handlers) {
  const asked = new Map(), outbox = [];
  let source = null, timer = 0, posting = false, closed = false, heard = 0, isReady = false;
  // An answer to the page as it was before a reload must not pass for one to this.
  let lastRequest = Math.floor(Math.random() * 2 ** 30);
  const visit = {name, server, send, ask, order, close,
    call: (path, body) => call(path, token, body)};

  function loseAnswers() {
    isReady = false;
    for (const question of asked.values()) question.lost?.();
    asked.clear();
  }

  function stopListening() {
    source?.close();
    clearTimeout(timer);
    loseAnswers();
  }

  function rest() {
    stopListening();
    timer = heard = 0;
    handlers.trouble("This tab is paused, as too many are open. Tap or click here to go on.");
  }

  function close() {
    closed = true;
    stopSharing();
    stopListening();
    document.removeEventListener("visibilitychange", onWaking);
  }

  function end(text) {
    close();
    handlers.ended(text);
  }

  function listen() {
    source = new EventSource(`api/events?visitor=${token}`);
    source.onmessage = event => {
      expectNews();
      take(JSON.parse(event.data));
    };
    source.onerror = () => recover(RETRY_MS / 4);
    expectNews();
  }

  function expectNews() {
    heard = Date.now();
    clearTimeout(timer);
    timer = setTimeout(() => recover(0), SILENCE_MS);
  }

  // A phone that has slept may hold a dead stream without knowing it.
  function onWaking() {
    if (!document.hidden && heard && Date.now() - heard > SILENCE_MS / 2) recover(0);
  }

  function recover(delay) {
    stopListening();
    const attempt = timer = setTimeout(async () => {
      const error = await visit.call("visitor").then(() => null, failure => failure);
      if (closed || attempt !== timer) return;
      if (!error) return listen();
      if (error.code === "visitor") return end("");
      handlers.trouble("The host is not answering. Trying again\u2026");
      recover(RETRY_MS);
    }, delay);
  }

  function takeNews({status, text}) {
    if (status === "ready") {
      loseAnswers();
      isReady = true;
      handlers.ready();
    } else if (status === "retrying") {
      loseAnswers();
      handlers.trouble(`${text} Trying again\u2026`);
    } else if (status === "notice") {
      toast(text);
    } else if (status !== "alive") {
      end(text);
    }
  }

  function take(message) {
    if (message.gateway) return takeNews(message.gateway);
    const question = asked.get(message.request);
    asked.delete(message.request);
    if (!question || message.table) handlers.message(message);
    if (!question) return;
    if (message.error?.code === "TOO_FAST") {
      pause(RETRY_MS).then(() => ask(question.message, question.lost)).then(question.resolve, question.reject);
    } else if (message.error) {
      question.reject(Object.assign(new Error(message.error.text), {code: message.error.code}));
    } else {
      question.resolve(message);
    }
  }

  // One POST at a time keeps the messages in order.
  async function post() {
    for (posting = true; outbox.length && !closed;) {
      const messages = outbox.splice(0, MESSAGES_PER_POST);
      try {
        await visit.call("send", messages);
      } catch (error) {
        if (error.code === "network" || error.code === "visitor") closed || recover(RETRY_MS);
        else messages.forEach(({request}) => take({request, error: {text: error.message}}));
      }
    }
    posting = false;
  }

  function send(message) {
    outbox.push(message);
    if (!posting) post();
  }

  // The promise is left unsettled if the stream is lost first: `ready` then starts things over.
  function ask(message, lost) {
    return new Promise((resolve, reject) => {
      asked.set(++lastRequest, {message, resolve, reject, lost});
      send({request: lastRequest, ...message});
    });
  }

  // As `ask`, for what a person is waiting on: it fails if the stream is lost.
  function order(message) {
    return new Promise((resolve, reject) => {
      const lost = () => reject(new Error("The host is not answering. Try again."));
      if (isReady) ask(message, lost).then(resolve, reject);
      else lost();
    });
  }

  const stopSharing = shareStreams(rest, () => recover(0));
  document.addEventListener("visibilitychange", onWaking);
  listen();
  return visit;
}
