// One item at a time, and the way back through those that were shown.

import { takeUp } from "./desk.bar.js";
import { heedGuidelines } from "./desk.guidelines.js";
import { reason, request } from "./desk.outbox.js";
import { current, desk, parsed, say, stage, url, warn } from "./desk.page.js";

const trail = desk.dataset.trail.split(" ").filter(Boolean);

function notePlace() {
  const id = current()?.dataset.item;
  if (id && !trail.includes(id)) trail.push(id);
}

export async function showCard(card) {
  const before = current();
  const sameGroup = before?.dataset.group === card.dataset.group;
  const scrolled = before?.querySelector(".evidence-side").scrollTop;
  stage.replaceChildren(card);
  htmx.process(card);
  if (sameGroup) card.querySelector(".evidence-side")?.scrollTo(0, scrolled);
  else card.classList.add("new-group");
  history.replaceState(null, "", url);
  notePlace();
  takeUp();
  await heedGuidelines(card.dataset);
}

// Without an id, the next one.
export async function load(id) {
  const reply = await request(id ? `${url}?item=${id}` : url);
  if (reply.ok) await showCard(parsed(reply.text));
  else warn(reason(reply), reply.status);
}

export async function walk(step) {
  const before = current()?.dataset.item;
  const place = (before ? trail.indexOf(before) : trail.length) + step;
  if (place < 0) return say("Earlier answers are under My answers.");
  await load(trail[place]);
  if (!trail[place] && before === current()?.dataset.item) say("Give this item a label, or skip it, to go on.");
}

notePlace();
