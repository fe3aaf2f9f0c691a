// Sending labels, skips and changed notes, and saying what became of them.

import { comment, flag, hasChange, lemma, noteStored, notes, pos, showLabel, takeUp, typedFor, verdicts } from "./desk.bar.js";
import { load, showCard } from "./desk.cards.js";
import { secondsSpent } from "./desk.clock.js";
import { heedGuidelines, mustRead, versionSeen } from "./desk.guidelines.js";
import { dueRows, goToRow, nextDueRow } from "./desk.list.js";
import { deliver, post, reason } from "./desk.outbox.js";
import { byId, current, list, parsed, say, stage, stored, warn } from "./desk.page.js";

const nameOf = (verdict) => verdict.querySelector("span").textContent;
export const storedVerdict = () => verdicts.find((button) => button.dataset.label === stored().label);

// Returns the server's fragment of the page, unless it refused, and what to warn of.
async function send(letter) {
  const controls = [comment, lemma, pos, flag, byId("unsure")];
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
  if (reply.ok) noteStored(letter.item, letter.typed ?? {});
  const fragment = reply.status === 400 ? null : parsed(reply.text);
  const { notice, note, uncounted } = fragment?.dataset ?? {};
  let warning = fragment ? notice : `Not saved: ${letter.title}. ${reply.text}`;
  if (uncounted) warning = `Kept, but not counted: ${letter.title}. ${note}`;
  say(warning ? "" : `Saved: ${letter.title}${note ? `. ${note}` : ""}`);
  warn(warning);
  return { ok: reply.ok, fragment, warning };
}

function showOwnAnswer(item, fragment) {
  item.querySelector(".own-answer").replaceWith(fragment.querySelector(".own-answer"));
  item.toggleAttribute("data-due", "due" in fragment.dataset);
}

// Without a verdict, a skip.
export async function answer(verdict, { timed = true, moveOn = true } = {}) {
  const [item, stay] = [current(), Boolean(list) || !moveOn];
  if (document.activeElement.matches("#bar :is(textarea, input, select)")) document.activeElement.blur();
  if (verdict) showLabel(verdict.dataset.label);
  const letter = post({
    item: item.dataset.item,
    title: `${item.dataset.lemma}, ${verdict ? nameOf(verdict).toLowerCase() : "skipped"}`,
    typed: typedFor(!verdict),
    fields: {
      ...notes(),
      ...(verdict ? { label: verdict.dataset.label } : { skip: true }),
      ...(stay && { stay }),
      replaces: stored().replaces,
      guidelines: versionSeen() || "",
      seconds: timed ? secondsSpent() : "",
    },
  });
  const { ok, fragment } = await send(letter);
  if (!fragment) showLabel(stored().label);
  else if (!stay) await showCard(fragment);
  else {
    showOwnAnswer(item, fragment);
    if (list) goToRow(ok && moveOn && nextDueRow());
    else takeUp();
    await heedGuidelines(fragment.dataset);
  }
  return ok;
}

// Whether nothing is left to save.
export const saveChange = async () => !hasChange() || answer(storedVerdict(), { moveOn: false });

export async function labelTheRest() {
  const verdict = verdicts.at(-1);
  const open = dueRows().filter((row) => !stored(row).label);
  if (!open.length || !confirm(`Label the ${open.length} remaining items “${nameOf(verdict)}”?`)) return;
  if (!(await saveChange())) return;
  for (const row of open) {
    if (mustRead()) return;
    goToRow(row);
    if (!(await answer(verdict, { timed: false }))) return;
  }
}

// What an earlier visit could not save.
export async function sendLeftovers(letters) {
  const warnings = [];
  for (const letter of letters) {
    const item = stage.querySelector(`.item[data-item="${letter.item}"]`);
    if (item && item === current()) showLabel(letter.fields.label);
    const { ok, fragment, warning } = await send({ ...letter, fields: { ...letter.fields, stay: true } });
    if (item && fragment) showOwnAnswer(item, fragment);
    // Its item may not be on the screen.
    if (warning) warnings.push(ok || !fragment ? warning : `Not saved: ${letter.title} ${letter.fields.comment}. ${warning}`);
  }
  if (list) goToRow(dueRows()[0]);
  else await load();
  if (warnings.length) warn(warnings.join(" "));
}
