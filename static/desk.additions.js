// Adding what the run missed, and taking it back.

import { saveChange } from "./desk.answers.js";
import { load } from "./desk.cards.js";
import { visit } from "./desk.moves.js";
import { reason, request } from "./desk.outbox.js";
import { byId, current, list, say, url, warn } from "./desk.page.js";
import { exclusively } from "./desk.turns.js";
import { dropDrafts, keepDrafts } from "./drafts.js";

const dialog = byId("proposal");
const form = dialog.querySelector("form");
const refusal = form.querySelector(".notice.error");
const NOTE_FOR_LIST = `lexapp note ${url}`;
const propose = (more) =>
  request(`${url}${current().dataset.item}/proposal/`, { ...Object.fromEntries(new FormData(form)), ...more });
let previews = 0;

async function preview() {
  const output = form.querySelector("output");
  if (!output || !dialog.open) return;
  const number = ++previews;
  const reply = await propose({ preview: true });
  if (number === previews) output[reply.ok ? "innerHTML" : "textContent"] = reply.ok ? reply.text : reason(reply);
}

export function openProposal() {
  const { group } = current().dataset;
  form.querySelector(".headword").textContent = group;
  form.reset();
  refusal.hidden = true;
  keepDrafts(form, [url, "proposal", group], { quiet: true });
  dialog.showModal();
  preview();
}

async function showChanged(id, note) {
  if (list) {
    sessionStorage[NOTE_FOR_LIST] = note;
    return visit(`${url}list/${id ? `?item=${id}` : ""}`);
  }
  warn("");
  say(note);
  await load(id);
}

async function add() {
  const reply = (await saveChange()) && (await propose());
  refusal.hidden = reply.ok;
  refusal.textContent = `Not saved. ${reply ? reason(reply) : "Your change to this item has to be saved first."}`;
  if (!reply.ok) return refusal.scrollIntoView({ block: "nearest" });
  dialog.close();
  dropDrafts(form);
  const { item, note } = JSON.parse(reply.text);
  await showChanged(item, `${note} Pin a line for it, or go on with ${list ? "↓" : "→"}.`);
}

export async function withdraw() {
  if (!current().querySelector("[data-command=withdraw]")) return;
  const { item, lemma } = current().dataset;
  if (!confirm("Withdraw your addition? Nobody else will be asked about it.")) return;
  const reply = await request(`${url}${item}/withdrawal/`, {});
  if (reply.ok) await showChanged(undefined, `Withdrawn: ${lemma}`);
  else warn(`Not withdrawn. ${reason(reply)}`, reply.status);
}

form.addEventListener("input", preview);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  exclusively(add);
});

if (sessionStorage[NOTE_FOR_LIST]) say(sessionStorage[NOTE_FOR_LIST]);
sessionStorage.removeItem(NOTE_FOR_LIST);
