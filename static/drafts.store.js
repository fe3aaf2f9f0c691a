// Where drafts lie: in this browser, under the name of the installation and of whoever is signed in.
// A field has a list of drafts, one for each `base`: the stored value that the text was typed over.

const meta = (name) => document.querySelector(`meta[name=${name}]`).content;
const KEPT_MS = 30 * 24 * 3600 * 1000;
const RECEIPT = /(?:^|; )(stored_(\w+))=/g;
const INSTALLATION = `lexapp draft ${meta("csrf-cookie")}`;

export const owner = meta("user");
export const placeOf = (scope, name) => `${INSTALLATION} ${JSON.stringify([owner, scope, name])}`;

// False where the browser's storage is full or forbidden.
export function attempt(action) {
  try {
    return action();
  } catch {
    return false;
  }
}

export const read = (place) => attempt(() => JSON.parse(localStorage.getItem(place))) || [];

export function write(place, drafts) {
  return attempt(() => {
    if (drafts.length) localStorage.setItem(place, JSON.stringify(drafts));
    else localStorage.removeItem(place);
    return true;
  });
}

// crypto.randomUUID needs HTTPS, which a department's server may lack.
export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Drops what is old, and what the server has given a receipt for: see lexapp/pages/drafts.py.
export function sweep() {
  const receipts = [...document.cookie.matchAll(RECEIPT)];
  const wanted = ({ time, sent }) => Date.now() - time < KEPT_MS && !receipts.some((each) => each[2] === sent);
  for (const place of attempt(() => Object.keys(localStorage)) || []) {
    if (place.startsWith("lexapp draft ") && !read(place).every(wanted)) write(place, read(place).filter(wanted));
  }
  for (const [, cookie] of receipts) document.cookie = `${cookie}=; max-age=0; path=/`;
}

// A page out of the browser's history may be that of someone who has signed out since.
export function ownerIsPresent(fromHistory) {
  const place = `lexapp user ${meta("csrf-cookie")}`;
  if (!fromHistory) write(place, [owner]);
  return (read(place)[0] ?? owner) === owner;
}
