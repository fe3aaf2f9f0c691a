// The bar: the label, and the notes that go with it. Until they are stored, the notes are a draft of their item.

import { restartClock } from "./desk.clock.js";
import { bar, byId, current, list, say, stored, url } from "./desk.page.js";
import { showPins } from "./desk.pins.js";
import { dropSent, hasDrafts, keepDrafts, releaseDrafts } from "./drafts.js";

export const verdicts = [...bar.querySelectorAll(".verdict")];
export const [comment, lemma, pos, flag] = ["comment", "lemma", "pos", "flag"].map(byId);

const scopeOf = (id) => [url, id];

export function notes() {
  const corrected = lemma.value === current().dataset.lemma ? "" : lemma.value;
  return { comment: comment.value, lemma: corrected, pos: pos.value, unsure: flag.checked };
}

// A skip stores the comment only.
export function typedFor(skip) {
  return { comment: comment.value, ...(!skip && { lemma: lemma.value, pos: pos.value, flag: flag.checked ? "on" : "" }) };
}

export const noteStored = (id, typed) => dropSent(scopeOf(id), typed);

// Whether the notes differ from a stored answer or skip, and so can be saved without a new label.
export function hasChange() {
  const { label, skipped, comment: before } = stored();
  if (!current() || "due" in current().dataset) return false;
  return skipped ? comment.value.trim() !== "" && comment.value !== before : Boolean(label) && hasDrafts(bar);
}

export function tellOfDraft() {
  const typed = current() && hasDrafts(bar) && !hasChange();
  if (typed) say(`Not saved yet: your notes on ${current().dataset.lemma} wait there for its label.`);
}

export function showLabel(label) {
  for (const button of verdicts) button.ariaPressed = button.dataset.label === label;
}

function showNotes() {
  byId("unsure").ariaPressed = flag.checked;
  if (current() && (notes().lemma || pos.value)) byId("correction").hidden = false;
  if (hasChange()) say("Your change is not saved yet. Enter saves it, and so does moving on.");
}

export function toggleUnsure() {
  flag.checked = !flag.checked;
  flag.dispatchEvent(new Event("input", { bubbles: true }));
}

function showStored(item) {
  const given = stored();
  // A part of speech that is not on offer must survive a change of label.
  if (given.pos && ![...pos.options].some(({ value }) => value === given.pos)) pos.add(new Option(given.pos, given.pos));
  for (const option of pos.options) option.selected = option.defaultSelected = option.value === (given.pos ?? "");
  comment.value = comment.defaultValue = given.comment ?? "";
  lemma.value = lemma.defaultValue = given.lemma || (item?.dataset.lemma ?? "");
  flag.checked = flag.defaultChecked = given.unsure === "true";
  byId("correction").hidden = true;
  showLabel(given.label);
}

// Where no word link supports the item, "Alignment error" reads "Unrelated". The button keeps its width.
function nameLabels(item) {
  const unlinked = item?.hasAttribute("data-unlinked");
  for (const button of verdicts) {
    const [text, { name, title, unlinkedName, unlinkedTitle }] = [button.lastElementChild, button.dataset];
    text.textContent = unlinked ? unlinkedName : name;
    text.dataset.room = name;
    button.title = unlinked ? unlinkedTitle : title;
  }
}

export function takeUp() {
  const item = current();
  releaseDrafts(bar);
  showStored(item);
  nameLabels(item);
  if (item) keepDrafts(bar, scopeOf(item.dataset.item), { notices: byId("offers"), quiet: true });
  showNotes();
  for (const control of bar.querySelectorAll("button, textarea")) {
    control.disabled = !item && !["back", "guidelines", "help", "menu"].includes(control.dataset.command);
  }
  restartClock();
  showPins();
  byId("announcer").textContent = (list ? item.querySelector("h3") : byId("question")).textContent;
}

bar.addEventListener("input", ({ isTrusted }) => {
  if (isTrusted) say("");
  showNotes();
});
