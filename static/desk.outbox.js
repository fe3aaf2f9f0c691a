// An answer stays in the browser's storage, and is sent again and again, until the server has dealt with it.

const { url, user } = document.getElementById("desk").dataset;
const PREFIX = `lexapp unsent ${user} ${url} `;
const TIMEOUT_MS = 10_000;
const LONGEST_PAUSE_MS = 5_000;
const FINAL = [200, 400, 409];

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
  if ([400, 401, 423].includes(status)) return text;
  if ([403, 404].includes(status)) return "The server refused it. Are you still a member of the project?";
  return status ? "The server had an error." : "The server cannot be reached.";
}

// crypto.randomUUID needs HTTPS, which a department's server may lack.
export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function unsent() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  return names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.given - b.given);
}

export async function deliver(letter, onFailure) {
  localStorage[PREFIX + letter.fields.key] = JSON.stringify(letter);
  for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const reply = await request(`${url}${letter.item}/answer/`, { ...letter.fields, user });
    if (FINAL.includes(reply.status)) {
      localStorage.removeItem(PREFIX + letter.fields.key);
      return reply;
    }
    onFailure(reply);
    await chanceToRetry(pause);
  }
}

function chanceToRetry(pause) {
  const waiting = new AbortController();
  return new Promise((resolve) => {
    setTimeout(resolve, pause);
    for (const name of ["online", "focus"]) addEventListener(name, resolve, { signal: waiting.signal });
  }).then(() => waiting.abort());
}
