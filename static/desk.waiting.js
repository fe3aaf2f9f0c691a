// At the end of the queue, asks now and then whether there is more: a new round, or items that came back.

import { showCard } from "./desk.cards.js";
import { reason, request } from "./desk.outbox.js";
import { parsed, say, stage, url, warn } from "./desk.page.js";
import { exclusively, isBusy } from "./desk.turns.js";

const PAUSE_MS = 5_000;
const end = () => stage.querySelector(".queue-end");
let asking = false;

// Not from a hidden tab, which would claim items that nobody looks at.
async function askForMore() {
  const shown = end();
  if (!shown) warn("", 0, "waiting");
  if (!shown || asking || isBusy() || document.hidden) return;
  asking = true;
  const reply = await request(url);
  asking = false;
  if (end() !== shown || isBusy()) return;
  warn(reply.ok ? "" : `This page cannot look for new items. ${reason(reply)}`, reply.status, "waiting");
  const card = reply.ok && parsed(reply.text);
  if (!card || card.textContent === shown.textContent) return;
  if (card.matches(".item")) say("There is more for you to judge.");
  exclusively(() => showCard(card));
}

setInterval(askForMore, PAUSE_MS);
document.addEventListener("visibilitychange", askForMore);
