// The guidelines. A version that the annotator has not seen takes the item's place until they put it away.

import { restartClock } from "./desk.clock.js";
import { post, request, runErrand, unsentErrands } from "./desk.outbox.js";
import { bar, byId, current, desk, parsed, stage } from "./desk.page.js";

export const pane = byId("guidelines");
const text = () => pane.querySelector(".guidelines");
const versionInPane = () => Number(text().dataset.version);
const unsent = unsentErrands("reading");
let seen = Math.max(0, ...unsent.map((letter) => letter.fields.version));

export const versionSeen = () => seen;
export const mustRead = () => desk.classList.contains("reading");

export function showGuidelines(shown) {
  pane.hidden = !shown;
  bar.querySelector("[data-command=guidelines]").ariaExpanded = shown;
  if (shown || !mustRead()) return;
  seen = versionInPane();
  runErrand(post({ topic: "reading", title: "that you have seen the guidelines", path: "reading/", fields: { version: seen } }));
  demandReading(false);
  restartClock();
  desk.dispatchEvent(new Event("ready"));
}

function demandReading(demanded) {
  desk.classList.toggle("reading", demanded);
  stage.inert = demanded;
}

// If a new version cannot be fetched, answers go on under the old one, and the next reply tries again.
export async function heedGuidelines(versions) {
  seen = Math.max(seen, Number(versions.seen ?? 0));
  if (Number(versions.guidelines) > versionInPane()) {
    const reply = await request(desk.dataset.guidelinesUrl);
    if (reply.ok) text().replaceWith(parsed(reply.text));
  }
  const [was, unseen] = [mustRead(), Boolean(current()) && versionInPane() > seen];
  demandReading(unseen);
  if (unseen || was) showGuidelines(unseen);
  if (!unseen) return;
  byId("why-read").textContent = seen ? "The guidelines have changed" : "Read the guidelines first";
  pane.scrollTo(0, 0);
  if (!document.activeElement.matches("textarea, input")) pane.focus();
}

unsent.forEach(runErrand);
