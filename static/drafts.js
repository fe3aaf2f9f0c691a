// What someone types is kept in the browser until the server has stored it.
//
// This holds for every form that posts and has a text field, but no password. `data-draft` adds any other
// form, and its value tells forms of one address apart; `data-draft="off"` leaves a form or a field out.
// A script that sends fields by itself calls `keepDrafts`, and `dropDrafts` or `dropSent` once they are stored.

import { Field, isChoice } from "./drafts.field.js";
import { noticesFor } from "./drafts.notice.js";
import { newKey, owner, ownerIsPresent, placeOf, read, sweep, write } from "./drafts.store.js";

const NEVER_KEPT = "[type=hidden], [type=file], [type=password], [type=submit], [readonly], [data-draft=off]";
const board = document.getElementById("drafts");
const holders = new Map();

const controlsOf = (holder) =>
  [...(holder.elements ?? holder.querySelectorAll("*"))].filter(
    (each) => each.matches("input, textarea, select") && (each.name || each.id) && !each.matches(NEVER_KEPT),
  );
const fieldsOf = (holder) => holders.get(holder)?.fields ?? [];
const allFields = () => [...holders.keys()].filter((holder) => holder.isConnected).flatMap(fieldsOf);

// `scope` names what the fields are about. Their default values must be what the server has stored.
// A `quiet` holder shows by itself that its text is not saved.
export function keepDrafts(holder, scope, { notices = board, quiet = false } = {}) {
  const named = new Map();
  for (const control of controlsOf(holder)) {
    // Or else the browser would put old text back by itself, over whatever is stored now.
    control.autocomplete = "off";
    named.set(control.name || control.id, [...(named.get(control.name || control.id) ?? []), control]);
  }
  const refused = "answersForm" in board.dataset;
  const fields = [...named.values()].map((controls) => new Field(scope, controls, refused));
  holders.set(holder, { ...holders.get(holder), fields, notices, quiet });
  restore(holder);
}

export function releaseDrafts(holder) {
  for (const notice of holders.get(holder)?.shown ?? []) notice.remove();
  holders.delete(holder);
}

export function dropDrafts(holder) {
  for (const field of fieldsOf(holder)) field.reset();
  restore(holder);
}

// For fields that may no longer be on the page. `sent` has their values by name.
export function dropSent(scope, sent) {
  for (const [name, value] of Object.entries(sent)) {
    const place = placeOf(scope, name);
    write(place, read(place).filter((draft) => draft.value !== value));
  }
}

export const hasDrafts = (holder) => fieldsOf(holder).some((field) => field.changed);

function restore(holder) {
  const kept = holders.get(holder);
  if (!kept) return;
  const restored = kept.fields.filter((field) => {
    const before = field.value;
    field.restore();
    return field.changed && field.value !== before;
  });
  for (const field of restored) field.controls[0].closest("details")?.setAttribute("open", "");
  for (const notice of kept.shown ?? []) notice.remove();
  kept.shown = noticesFor(kept.fields, kept.quiet ? [] : restored);
  kept.notices.append(...kept.shown);
}

function wantsDrafts(form) {
  if (form.matches("[data-draft=off], [data-submit-on-change], :has([type=password])")) return false;
  return form.matches("[data-draft]") || (form.matches("[method=post]") && !controlsOf(form).every(isChoice));
}

// Without the query, which chooses a view of the page. Forms of one address differ in their hidden fields.
function scopeOf(form, forms) {
  const address = (each) => `${new URL(each.getAttribute("action") ?? "", location).pathname} ${each.dataset.draft ?? ""}`;
  const twins = forms.filter((each) => address(each) === address(form));
  const hidden = [...form.querySelectorAll("[type=hidden]:not([name=csrfmiddlewaretoken])")];
  return [location.pathname, address(form), ...(twins.length > 1 ? hidden.map((each) => each.value) : [])];
}

function keepForms() {
  const forms = [...document.forms].filter(wantsDrafts);
  for (const holder of holders.keys()) if (!holder.isConnected) releaseDrafts(holder);
  for (const form of forms) if (!holders.has(form)) keepDrafts(form, scopeOf(form, forms));
}

function noteAll() {
  for (const field of allFields()) field.note();
}

// A form may take along a field of another one, by its `formdata` event.
function askForReceipt({ target: form, defaultPrevented }) {
  if (defaultPrevented || !form.matches("[method=post]")) return;
  const data = new FormData(form);
  const takenAlong = ({ name, value }) => !form.elements[name] && data.get(name)?.replace?.(/\r\n/g, "\n") === value;
  const sent = allFields().filter((field) => field.changed && (field.controls[0].form === form || takenAlong(field)));
  if (!sent.length) return;
  const key = newKey();
  for (const field of sent) field.note(key);
  form.elements.draft_key?.remove();
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "draft_key", value: key }));
}

function arrive(fromHistory) {
  sweep();
  if (ownerIsPresent(fromHistory) || !owner) return;
  document.body.hidden = true;
  location.replace(location.pathname + location.search);
}

arrive(performance.getEntriesByType("navigation")[0]?.type === "back_forward");
if (owner) {
  keepForms();
  document.addEventListener("htmx:afterSettle", keepForms);
  // A script may have set a value without an event.
  for (const name of ["input", "change", "keyup", "pagehide"]) addEventListener(name, noteAll);
  addEventListener("submit", askForReceipt);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    arrive(true);
    for (const holder of holders.keys()) restore(holder);
  });
  // Tabs that show one field show one text, so that neither writes over the other's.
  addEventListener("storage", ({ key }) => {
    for (const holder of holders.keys()) if (fieldsOf(holder).some((field) => field.place === key)) restore(holder);
  });
  let sending = false;
  addEventListener("submit", ({ target, defaultPrevented }) => (sending = !defaultPrevented && target));
  addEventListener("beforeunload", (event) => {
    const atRisk = (field) => field.changed && !field.kept && field.controls[0].form !== sending;
    if (allFields().some(atRisk)) event.preventDefault();
  });
}
