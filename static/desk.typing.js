// Text that is typed while the next item is on its way. It goes into a field of its own, where its letters
// are no commands, and from there into the field that was asked for.

import { saveChange } from "./desk.answers.js";
import { comment, hasChange } from "./desk.bar.js";
import { mustRead } from "./desk.guidelines.js";
import { bar, byId, current, desk, url } from "./desk.page.js";
import { exclusively, isBusy } from "./desk.turns.js";
import { dropDrafts, keepDrafts } from "./drafts.js";

const row = byId("ahead");
const ahead = row.querySelector("textarea");
let asked = null;

export function openComment() {
  comment.focus();
  comment.setSelectionRange(comment.value.length, comment.value.length);
}

export function saveInPlace() {
  if (hasChange()) exclusively(saveChange, { stays: true });
}

// `open` gives the focus to a field.
export function typeInto(open) {
  if (isBusy() || mustRead() || !current()) {
    asked = open;
    row.hidden = false;
    ahead.focus();
  } else if (open === openComment && ahead.value) handOver(open, false);
  else open();
}

function handOver(open, finished) {
  const text = ahead.value;
  open();
  if (asked) return;
  const focused = document.activeElement;
  const isText = focused !== ahead && focused.matches("textarea, [type=text], [type=search]");
  const field = isText ? focused : (document.querySelector("dialog[open] [name=comment]") ?? comment);
  const gap = text && field === comment && /\S$/.test(field.value) ? " " : "";
  if (text) field.setRangeText(gap + text, field.selectionStart, field.selectionEnd, "end");
  if (text) field.dispatchEvent(new Event("input", { bubbles: true }));
  dropDrafts(row);
  row.hidden = true;
  if (!finished || field.closest("dialog")) return;
  field.form?.requestSubmit();
  field.blur();
  if (bar.contains(field)) saveInPlace();
}

desk.addEventListener("ready", () => {
  if (!asked || mustRead() || isBusy()) return;
  const open = asked;
  asked = null;
  // At the end of the queue the text waits where it is.
  if (current()) handOver(open, document.activeElement !== ahead);
});

ahead.addEventListener("blur", () => {
  if (ahead.value || !document.hasFocus()) return;
  asked = null;
  row.hidden = true;
});

keepDrafts(row, [url], { quiet: true });
if (ahead.value) {
  row.hidden = false;
  ahead.focus();
}
