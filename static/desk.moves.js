// Leaving an item. A change to its answer is saved first.

import { saveChange } from "./desk.answers.js";
import { hasChange, tellOfDraft } from "./desk.bar.js";
import { walk } from "./desk.cards.js";
import { goToRow, neighbour } from "./desk.list.js";
import { list, say, warn } from "./desk.page.js";
import { exclusively, isBusy } from "./desk.turns.js";

const LONGEST_PAGE_LOAD_MS = 5_000;

function leave(onwards) {
  const changed = hasChange();
  const work = async () => {
    if (!changed) [say, warn].forEach((line) => line(""));
    tellOfDraft();
    if (await saveChange()) await onwards();
  };
  // A row is on the screen before it is chosen, so the keys that follow are meant for it.
  exclusively(work, { stays: Boolean(list) });
}

export const moveToRow = (row) => leave(() => goToRow(row));
export const move = (step) => (list ? moveToRow(neighbour(step)) : leave(() => walk(step)));

// The desk stays busy meanwhile, so that no key falls on the page that is going.
export function visit(address) {
  location.assign(address);
  return new Promise((resolve) => setTimeout(resolve, LONGEST_PAGE_LOAD_MS));
}

export const moveToPage = (address) => exclusively(async () => (await saveChange()) && visit(address));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  if (!link || !hasChange() || isBusy() || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  moveToPage(link.href);
});

addEventListener("beforeunload", (event) => {
  if (hasChange() && !isBusy()) event.preventDefault();
});
