// Requests to the league, and the token that they carry. Every address is relative to the page,
// so that a proxy may put the league under a path of its own.
"use strict";

const BASE_URL = new URL(".", location.href);
const TOKEN_KEY = `league token ${location.pathname}`;
const ANSWER_WAIT_MS = 20000;

const session = {token: "", clockOffset: 0};

class Refusal extends Error {
  /**
   * @param {string} code the league's, or "network"
   * @param {string} sentence
   */
  constructor(code, sentence) {
    super(sentence);
    this.code = code;
  }
}

/** @type {(error: unknown, code: string) => boolean} */
const isRefusal = (error, code) => error instanceof Refusal && error.code === code;

/** @param {unknown} error */
const isPassing = error => ["network", "too_fast", "busy"].some(code => isRefusal(error, code));

/** @param {unknown} error */
const messageOf = error => error instanceof Error ? error.message : String(error);

/** @param {number} milliseconds */
const delay = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/**
 * Throws a Refusal for anything but success.
 * @param {string} path
 * @param {object | Blob} [body] makes it a POST
 * @param {AbortSignal} [signal]
 */
async function request(path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const lost = new Refusal("network", "The league is not answering. Check your connection.");
  const response = await fetch(`api/${path}`, {
    signal, method: body ? "POST" : "GET", body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...session.token && {Authorization: `Bearer ${session.token}`},
      ...body && {"Content-Type": isJson ? "application/json" : "application/octet-stream"},
    },
  }).catch(() => Promise.reject(lost));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  if (refusal?.error) throw new Refusal(refusal.code, refusal.error);
  throw response.status === 413 ? new Refusal("too_large", "That is too large to send.") : lost;
}

/**
 * @param {string} path
 * @param {object | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function ask(path, body, signal) {
  const response = await request(path, body, signal);
  return response.json().catch(() =>
    Promise.reject(new Refusal("network", "The league's answer was cut off.")));
}

/**
 * For what the page asks by itself and will ask again: a dead connection must not hold it up.
 * @param {string} path
 * @param {object} [body]
 */
function askInBackground(path, body) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ANSWER_WAIT_MS);
  return ask(path, body, limit.signal).finally(() => clearTimeout(timer));
}

/**
 * A tab keeps its own token, so that two people can share a browser.
 * @param {string | null} token
 */
function rememberToken(token) {
  tabMemory.set(TOKEN_KEY, token);
  browserMemory.set(TOKEN_KEY, token);
}

/** @returns {string} */
const rememberedToken = () => tabMemory.get(TOKEN_KEY) ?? browserMemory.get(TOKEN_KEY) ?? "";

/** The page's own addresses start with "#/"; any other fragment is the token of a link. */
const tokenInAddress = () => location.hash.match(/^#([\w-]+)/)?.[1] ?? "";

/**
 * One of the league's links as this browser can reach it.
 * @param {string} link
 */
function localLink(link) {
  const {pathname, hash} = new URL(link, BASE_URL);
  return new URL(`./${pathname.split("/").at(-1)}${hash}`, BASE_URL).href;
}
