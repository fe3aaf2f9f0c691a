// A letter stays in the browser's storage, and is sent again and again, until the server has dealt with it.
// It holds an answer, or an errand with a `path` of its own.

import { url, user, warn } from "./desk.page.js";
import { attempt, newKey } from "./drafts.store.js";

const PREFIX = `lexapp unsent ${user} ${url} `;
const TIMEOUT_MS = 10_000;
const LONGEST_PAUSE_MS = 5_000;
const FINAL = [200, 204, 400, 409];

export async function request(path, fields) {
  try {
    const response = await fetch(path, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      // A proxy's sign-in page must not pass for a confirmation.
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { status: response.status, ok: response.ok, text: await response.text() };
  } catch {
    return { status: 0, ok: false, text: "" };
  }
}

export function reason({ status, text }) {
  if ([400, 401, 423, 507].includes(status)) return text;
  if ([403, 404].includes(status)) return "The server refused it. Are you still a member of the project?";
  return status ? "The server had an error." : "The server cannot be reached.";
}

export function post({ fields, ...contents }) {
  const letter = { ...contents, given: Date.now(), fields: { ...fields, key: newKey() } };
  attempt(() => localStorage.setItem(PREFIX + letter.fields.key, JSON.stringify(letter)));
  return letter;
}

function unsent() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  return names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.given - b.given);
}

export const unsentAnswers = () => unsent().filter((letter) => !letter.path);
export const unsentErrands = (topic) => unsent().filter((letter) => letter.topic === topic);

export async function deliver(letter, onFailure) {
  for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const reply = await request(url + (letter.path ?? `${letter.item}/answer/`), { ...letter.fields, user });
    if (FINAL.includes(reply.status)) {
      localStorage.removeItem(PREFIX + letter.fields.key);
      return reply;
    }
    onFailure(reply);
    await chanceToRetry(pause);
  }
}

let errands = Promise.resolve();

// In the order in which they were given, while the judging goes on.
export function runErrand(letter) {
  const failed = (reply, more) => warn(`Not saved: ${letter.title}. ${reason(reply)}${more}`, reply.status, letter.topic);
  errands = errands.then(async () => {
    const reply = await deliver(letter, (failure) => failed(failure, " It is kept here, and saved as soon as possible."));
    if (reply.ok) warn("", 0, letter.topic);
    else failed(reply, "");
    return reply;
  });
  return errands;
}

function chanceToRetry(pause) {
  const waiting = new AbortController();
  return new Promise((resolve) => {
    setTimeout(resolve, pause);
    for (const name of ["online", "focus"]) addEventListener(name, resolve, { signal: waiting.signal });
  }).then(() => waiting.abort());
}
