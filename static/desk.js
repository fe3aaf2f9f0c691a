// The judging pages. One bar acts on the current item: the only one on the page, or a row of the list.

import { chooseLine, nextSupport, notePin, pressOnLine, showPins, toggleEveryUse } from "./desk.lines.js";
import { deliver, newKey, reason, request, unsent } from "./desk.outbox.js";

const byId = (id) => document.getElementById(id);
const [desk, stage, bar, trouble, guidelines] = ["desk", "stage", "bar", "trouble", "guidelines"].map(byId);
const { url, user, guidelinesUrl } = desk.dataset;
const list = byId("list");
const verdicts = [...bar.querySelectorAll(".verdict")];
const fields = { comment: byId("comment"), lemma: byId("lemma"), pos: byId("pos") };
const trail = desk.dataset.trail.split(" ").filter(Boolean);

let busy = false;
let readySince = 0;
let watch = { since: 0, before: 0 };

const current = () => stage.querySelector(".item.current");
const stored = (item = current()) => item?.querySelector(".own-answer").dataset ?? {};
const draftName = (id) => `lexapp draft ${user} ${url} ${id}`;
const parsed = (html) => document.createRange().createContextualFragment(html).firstElementChild;

// Only one request at a time may change the item. Whatever is pressed meanwhile is dropped.
async function exclusively(work) {
  if (busy) return;
  busy = desk.ariaBusy = true;
  try {
    await work();
  } finally {
    busy = desk.ariaBusy = false;
    readySince = performance.now();
  }
}

function say(text) {
  byId("status").textContent = text;
}

function warn(text, status) {
  trouble.hidden = !text;
  trouble.querySelector("span").textContent = text;
  trouble.querySelector("a").hidden = status !== 401;
}

// The bar

function notes() {
  const { comment, lemma, pos } = fields;
  return { comment: comment.value, lemma: lemma.value, pos: pos.value, unsure: byId("unsure").ariaPressed };
}

function fillBar({ label, unsure, ...given }) {
  for (const [name, field] of Object.entries(fields)) field.value = given[name] ?? "";
  // A part of speech that is not on offer must survive a change of label.
  if (given.pos && !fields.pos.value) fields.pos.add(new Option(given.pos, given.pos, true, true));
  byId("unsure").ariaPressed = unsure === "true";
  byId("correction").hidden = !(given.lemma || given.pos);
  for (const button of verdicts) button.ariaPressed = button.dataset.label === label;
}

function keepDraft() {
  if (!current()) return;
  sessionStorage[draftName(current().dataset.item)] = JSON.stringify(notes());
  say(stored().label ? "Press Enter to save the change" : "");
}

function takeUp() {
  const item = current();
  const id = item?.dataset.item;
  const draft = JSON.parse(sessionStorage.getItem(draftName(id)));
  fillBar({ ...stored(), ...draft });
  if (draft) keepDraft();
  for (const control of bar.querySelectorAll("button, textarea")) {
    control.disabled = !item && !["back", "guidelines", "help"].includes(control.dataset.command);
  }
  watch = { since: performance.now(), before: 0 };
  showPins();
  byId("announcer").textContent = (list ? item.querySelector("h3") : byId("question")).textContent;
  if (list) byId("tally").textContent = `${dueRows().length} of ${rows().length} left`;
  else if (id && !trail.includes(id)) trail.push(id);
}

// Time in another tab is not time spent.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) watch.before += performance.now() - watch.since;
  watch.since = performance.now();
});

async function heed({ notice, guidelines: version }) {
  warn(notice ?? "");
  if (!version || version === guidelines.firstElementChild.dataset.version) return;
  const reply = await request(guidelinesUrl);
  if (!reply.ok) return;
  guidelines.innerHTML = reply.text;
  showGuidelines(true);
  say("The guidelines have changed");
}

function showGuidelines(shown) {
  guidelines.hidden = !shown;
  bar.querySelector("[data-command=guidelines]").ariaExpanded = shown;
}

// One item at a time

async function showCard(html) {
  const [before, card] = [current(), parsed(html)];
  const sameGroup = before?.dataset.group === card.dataset.group;
  const scrolled = before?.querySelector(".evidence-side").scrollTop;
  stage.replaceChildren(card);
  htmx.process(card);
  if (sameGroup) card.querySelector(".evidence-side")?.scrollTo(0, scrolled);
  else card.classList.add("new-group");
  history.replaceState(null, "", url);
  takeUp();
  await heed(card.dataset);
}

async function load(id) {
  const reply = await request(id ? `${url}?item=${id}` : url);
  if (reply.ok) await showCard(reply.text);
  else warn(reason(reply), reply.status);
}

function walk(step) {
  const place = current() ? trail.indexOf(current().dataset.item) : trail.length;
  if (place + step < 0) return say("Earlier answers are under My answers");
  say("");
  exclusively(() => load(trail[place + step]));
}

// The list

const rows = () => [...list.querySelectorAll(".item")];
const dueRows = () => [...list.querySelectorAll("[data-due]")];

function goToRow(row) {
  if (row && row !== current()) {
    current().querySelector(".examples")?.remove();
    current().classList.remove("current");
    row.classList.add("current");
  }
  current().scrollIntoView({ block: "nearest" });
  takeUp();
}

async function showRowAnswer(html, moveOn) {
  const [row, reply] = [current(), parsed(html)];
  row.querySelector(".own-answer").replaceWith(reply.querySelector(".own-answer"));
  delete row.dataset.due;
  const later = dueRows().find((each) => row.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  goToRow(moveOn && (later ?? dueRows()[0]));
  if (!dueRows().length) say("Saved. Press N to go on");
  await heed(reply.dataset);
}

// In the list, the first press of a concordance key opens the row's concordance.
function onLines(command) {
  return () => {
    const row = current();
    if (!list || row.querySelector(".examples")) return command();
    exclusively(async () => {
      const reply = await request(`${url}${row.dataset.item}/lines/`);
      if (!reply.ok) return warn(reason(reply), reply.status);
      htmx.process(row.appendChild(parsed(reply.text)));
      showPins();
      row.scrollIntoView({ block: "nearest" });
    });
  };
}

// Answers

async function send(letter) {
  const controls = [...Object.values(fields), byId("unsure")];
  const slow = setTimeout(() => say("Saving…"), 400);
  const reply = await deliver(letter, (failure) => {
    clearTimeout(slow);
    say("");
    for (const control of controls) control.disabled = true;
    const text = `Not saved: ${letter.title}. ${reason(failure)} Your answer is kept here, and is saved as soon as possible.`;
    warn(text, failure.status);
  });
  clearTimeout(slow);
  for (const control of controls) control.disabled = false;
  // After a conflict the notes stay, to go with the next label.
  if (reply.ok) sessionStorage.removeItem(draftName(letter.item));
  else sessionStorage[draftName(letter.item)] = JSON.stringify(letter.notes);
  say(reply.ok ? `Saved: ${letter.title}` : "");
  warn(reply.status === 400 ? `Not saved: ${letter.title}. ${reply.text}` : "");
  return reply;
}

async function answer(verdict, timed = true) {
  const item = current();
  if (!item) return false;
  const choice = verdict ? { label: verdict.dataset.label } : { skip: "true" };
  fillBar({ ...notes(), ...choice });
  const reply = await send({
    item: item.dataset.item,
    title: `${item.dataset.lemma}, ${verdict?.lastChild.textContent.toLowerCase() ?? "skipped"}`,
    given: Date.now(),
    notes: notes(),
    fields: {
      ...notes(),
      ...choice,
      ...(list && { listed: "true" }),
      key: newKey(),
      replaces: stored().replaces,
      guidelines: guidelines.firstElementChild.dataset.version,
      seconds: timed ? ((watch.before + performance.now() - watch.since) / 1000).toFixed(1) : "",
    },
  });
  if (reply.status === 400) fillBar({ ...notes(), label: stored().label });
  else await (list ? showRowAnswer(reply.text, reply.ok) : showCard(reply.text));
  return reply.ok;
}

async function labelTheRest() {
  const verdict = verdicts.at(-1);
  const open = dueRows().filter((row) => !stored(row).label);
  if (!open.length || !confirm(`Label the ${open.length} remaining items “${verdict.lastChild.textContent}”?`)) return;
  for (const row of open) {
    goToRow(row);
    if (!(await answer(verdict, false))) return;
  }
}

// What an earlier visit could not save.
async function sendLeftovers(letters) {
  const refused = [];
  for (const letter of letters) {
    if (letter.item === current()?.dataset.item) fillBar(letter.fields);
    const reply = await send(letter);
    const cause = reply.status === 400 ? reply.text : "You had answered it otherwise in the meantime.";
    if (!reply.ok) refused.push(`Not saved: ${letter.title} ${letter.fields.comment}. ${cause}`);
  }
  if (!list) await load("");
  else if (!refused.length) location.reload();
  if (refused.length) warn(refused.join(" "));
}

async function togglePin(button) {
  const [holder, keyword, pinned] = [button.closest(".examples"), button.dataset.pin, button.ariaPressed !== "true"];
  const reply = await request(`${url}${button.closest(".item").dataset.item}/pins/${keyword}/`, { pinned });
  if (reply.ok) notePin(holder, keyword, pinned);
  warn(reply.ok ? "" : `Pin not saved. ${reason(reply)}`, reply.status);
}

// Adding what the run missed

const proposal = byId("proposal").querySelector("form");
const propose = (more) =>
  request(`${url}${current().dataset.item}/proposal/`, { ...Object.fromEntries(new FormData(proposal)), ...more });
let previews = 0;

async function previewProposal() {
  const output = proposal.querySelector("output");
  if (!output) return;
  const number = ++previews;
  const reply = await propose({ preview: "true" });
  if (number === previews) output.textContent = reply.ok ? reply.text : reason(reply);
}

proposal.addEventListener("input", previewProposal);
proposal.addEventListener("submit", (event) => {
  event.preventDefault();
  exclusively(async () => {
    const reply = await propose();
    const notice = proposal.querySelector(".notice");
    notice.hidden = reply.ok;
    notice.textContent = `Not saved. ${reason(reply)}`;
    if (!reply.ok) return;
    proposal.reset();
    byId("proposal").close();
    if (list) return location.assign(`${url}list/?item=${reply.text}`);
    await load(reply.text);
    say("Added. Pin a line for it, or press → to go on");
  });
});

// Keys and buttons

const commands = {
  skip: () => exclusively(() => answer(null)),
  rest: () => exclusively(labelTheRest),
  back: () => (list ? goToRow(rows()[rows().indexOf(current()) - 1]) : walk(-1)),
  forward: () => (list ? goToRow(rows()[rows().indexOf(current()) + 1]) : walk(1)),
  unsure() {
    byId("unsure").ariaPressed = byId("unsure").ariaPressed !== "true";
    keepDraft();
  },
  comment: () => fields.comment.focus(),
  correct() {
    byId("correction").hidden = false;
    fields.lemma.value ||= current().dataset.lemma;
    fields.lemma.focus();
    fields.lemma.select();
  },
  propose() {
    proposal.querySelector(".headword").textContent = current().dataset.group;
    byId("proposal").showModal();
    previewProposal();
  },
  layout: () => location.assign(`${url}${list ? "" : "list/"}?item=${current().dataset.item}`),
  guidelines: () => showGuidelines(guidelines.hidden),
  help: () => byId("help").showModal(),
  more: onLines(() => concordanceCommand("more")),
  order: onLines(() => concordanceCommand("order")),
};

function scrollPane(pages) {
  const panes = [guidelines, ...stage.querySelectorAll(".evidence > *")];
  const pane = panes.find((each) => each.scrollHeight > each.clientHeight);
  pane?.scrollBy(0, 0.8 * pages * pane.clientHeight);
}

const keysWithoutButton = {
  M: onLines(() => concordanceCommand("back")),
  "/": onLines(() => concordanceCommand("search")),
  v: () => concordanceCommand("view"),
  f: onLines(nextSupport),
  w: onLines(toggleEveryUse),
  j: onLines(() => chooseLine(1)),
  k: onLines(() => chooseLine(-1)),
  ArrowDown: () => chooseLine(1),
  ArrowUp: () => chooseLine(-1),
  p: onLines(() => pressOnLine("[data-pin]")),
  x: onLines(() => pressOnLine("[data-context]")),
  PageDown: () => scrollPane(1),
  PageUp: () => scrollPane(-1),
  Enter: () => verdicts.find((button) => button.dataset.label === stored().label)?.click(),
  Escape: () => showGuidelines(false),
};

// By position where the layout prints something else there: digits on AZERTY, letters on Cyrillic or Greek.
function keyName({ key, code, shiftKey }) {
  if (/^Digit/.test(code) && !shiftKey) return code.at(-1);
  if (key.length > 1) return key;
  const letter = (/^Key/.test(code) && key > "\u024f" ? code.at(-1) : key).toLowerCase();
  return letter === "m" && shiftKey ? "M" : letter;
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) return;
  const name = keyName(event);
  if (target.matches("textarea, input:not([type=radio]), #pos") || (target.matches("select") && !/^\d$/.test(name))) {
    if (key === "Enter" && !event.shiftKey && bar.contains(target)) event.preventDefault();
    if (key === "Escape" || (key === "Enter" && !event.shiftKey && !target.closest(".tools select"))) {
      // After the field's own form has seen the key.
      setTimeout(() => target.blur());
      if (bar.contains(target)) target.blur();
    }
    return;
  }
  const native =
    (["Enter", " "].includes(key) && target.matches("a, button, summary")) ||
    (key.startsWith("Arrow") && target.matches("input")) ||
    (["ArrowUp", "ArrowDown"].includes(key) && target.matches("#guidelines, .evidence-side"));
  const button = desk.querySelector(`[data-key~="${CSS.escape(name)}"]`);
  const action = button ? () => button.click() : keysWithoutButton[name];
  const stale = busy || event.timeStamp < readySince;
  const held = event.repeat && !/^Arrow(Up|Down)$/.test(key);
  if (native ? held : action) event.preventDefault();
  if (!native && !stale && !held) action?.();
});

desk.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button");
  if (button && "close" in button.dataset) return button.closest("dialog").close();
  if (busy) return;
  // A button that kept the focus after a click would answer the space bar and Enter.
  if (clicks && bar.contains(button)) button.blur();
  const row = target.closest(".item.row:not(.current)");
  if (row) goToRow(row);
  if (button?.dataset.pin) togglePin(button);
  // The second click of a double click would fall on the next item.
  else if (clicks > 1 && button?.matches(".verdict, [data-command=skip]")) return;
  else if (button?.matches(".verdict")) exclusively(() => answer(button));
  else commands[button?.dataset.command]?.();
});

bar.addEventListener("input", keepDraft);

if (list) goToRow();
else takeUp();
if (unsent().length) exclusively(() => sendLeftovers(unsent()));
