// Correcting a line's roles: select words, by mouse or keys, and give them a role.

const form = document.getElementById("roles");
const stored = form.elements.labels;
const sentence = form.querySelector(".words");
const words = [...sentence.children];
const roleButtons = [...form.querySelectorAll(".role-keys button")];
const KEYS = "123456789abcdefghijklmnopqrstuvwxyz";
const REFLEXIVE = "DUMMY:REFL";

let labels = (JSON.parse(stored.value || "[]") ?? []).map(([role, start, end, slot]) => ({ role, start, end, slot }));
let unsaved = "unsaved" in form.dataset;
let anchor = Math.max(words.findIndex((word) => word.matches(".target")), 0);
let cursor = anchor;
let awaitsLastWord = false;
let dragging = false;

const target = anchor;
const overlaps = (one, other) => Number(one.start) < other.end && Number(one.end) > other.start;
const wordsOf = (span) => words.filter((word) => overlaps(word.dataset, span));
const selected = () => words.slice(Math.min(anchor, cursor), Math.max(anchor, cursor) + 1);
const toneOf = (role) => `tone-${roleButtons.find((button) => button.value === role)?.dataset.tone ?? 9}`;

function select(from, to) {
  [anchor, cursor] = [from, to];
  const chosen = selected();
  for (const word of words) [word.ariaPressed, word.tabIndex] = [chosen.includes(word), word === words[cursor] ? 0 : -1];
  words[cursor].focus({ preventScroll: true });
}

// One word of a phrase that is marked already stands for the phrase.
function give(role) {
  const chosen = selected();
  let span = { start: Number(chosen[0].dataset.start), end: Number(chosen.at(-1).dataset.end) };
  const covered = labels.filter((label) => overlaps(label, span));
  if (chosen.length === 1 && covered.length && covered[0].role !== role) span = covered[0];
  const earlier = covered.find((label) => label.role === role) ?? (covered.length === 1 ? covered[0] : null);
  const kept = earlier?.slot === REFLEXIVE ? null : earlier?.slot;
  const slot = kept || chosen[0].dataset.preposition || (words.indexOf(chosen[0]) < target ? "SUJ:NP" : "OBJ:NP");
  labels = labels.filter((label) => !covered.includes(label));
  if (role) labels.push({ role, start: span.start, end: span.end, slot });
  awaitsLastWord = false;
  changed();
  select(cursor, cursor);
}

function changed() {
  unsaved = true;
  store();
  show();
}

function store() {
  labels.sort((one, other) => one.start - other.start);
  stored.value = JSON.stringify(labels.map(({ role, start, end, slot }) => [role, start, end, slot]));
}

function slotChoice(label) {
  const choice = form.querySelector("template").content.firstElementChild.cloneNode(true);
  const prepositions = wordsOf(label).slice(0, 3).map((word) => word.dataset.preposition);
  for (const preposition of new Set([...prepositions, label.slot].filter(Boolean))) {
    const wording = `with “${preposition}”`;
    const isListed = [...choice.options].some(({ value }) => value === preposition);
    const hasTwin = preposition !== label.slot && [...choice.options].some(({ text }) => text === wording);
    if (!isListed && !hasTwin) choice.add(new Option(wording, preposition));
  }
  choice.value = label.slot;
  choice.addEventListener("change", () => {
    [label.slot, unsaved] = [choice.value, true];
    store();
  });
  return choice;
}

function show() {
  const table = form.querySelector(".spans tbody");
  table.replaceChildren();
  for (const word of words) {
    word.className = word.matches(".target") ? "target" : "";
    delete word.dataset.role;
  }
  let nameEnd = { top: 0, right: 0 };
  for (const label of labels.filter(({ role, slot }) => role || slot === REFLEXIVE)) {
    const own = wordsOf(label);
    if (!own.length) continue;
    for (const word of own) word.classList.add(toneOf(label.role));
    const name = (own[0].dataset.role = label.role || "reflexive");
    // A long name over a short word would run into the next, which then goes below.
    const { top, left } = own[0].getBoundingClientRect();
    const collides = own[0].toggleAttribute("data-raised", top === nameEnd.top && left < nameEnd.right);
    if (!collides) nameEnd = { top, right: left + 7 * name.length };
    const row = table.insertRow();
    row.insertCell().textContent = name;
    row.insertCell().textContent = own.map((word) => word.textContent).join(" ");
    row.insertCell().append(label.role ? slotChoice(label) : "");
  }
}

sentence.addEventListener("pointerdown", (event) => {
  const place = words.indexOf(event.target);
  if (place < 0) return;
  const goesOn = event.shiftKey || awaitsLastWord;
  [awaitsLastWord, dragging] = [!goesOn, true];
  select(goesOn ? anchor : place, place);
});
sentence.addEventListener("pointerover", (event) => {
  const place = words.indexOf(event.target);
  if (!dragging || place < 0 || place === cursor) return;
  awaitsLastWord = false;
  select(anchor, place);
});
for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => (dragging = false));

form.addEventListener("keydown", (event) => {
  if (!event.target.closest(".words, .role-keys") || event.ctrlKey || event.metaKey || event.altKey) return;
  const forwards = sentence.matches(":dir(rtl)") ? -1 : 1;
  const step = { ArrowRight: forwards, ArrowLeft: -forwards, Home: -Infinity, End: Infinity }[event.key];
  // By its place, since a French keyboard has its digits under Shift.
  const key = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] ?? event.key.toLowerCase();
  const button = roleButtons.find((each) => each.firstChild.textContent === key);
  if (step) {
    const place = Math.min(Math.max(cursor + step, 0), words.length - 1);
    awaitsLastWord = false;
    select(event.shiftKey ? anchor : place, place);
  } else if (button || event.key === "Delete" || event.key === "Backspace") give(button?.value ?? "");
  else if (event.key === "Enter" && words.includes(event.target)) form.requestSubmit();
  else return;
  event.preventDefault();
});

roleButtons.forEach((button, place) => {
  if (button.value && KEYS[place]) Object.assign(button.firstChild, { textContent: KEYS[place], hidden: false });
  button.addEventListener("click", () => give(button.value));
});
document.addEventListener("submit", (event) => (unsaved &&= event.defaultPrevented));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

show();
select(anchor, cursor);
