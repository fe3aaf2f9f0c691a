// Only one request at a time may change the item. A command that comes meanwhile was given without
// sight of the next item, so it is dropped, unless the item stays or the command is harmless.

import { desk } from "./desk.page.js";

const waiting = [];
let running = null;
let shownSince = 0;

export const isBusy = () => running !== null;

export async function exclusively(work, { stays = false } = {}) {
  if (running) return;
  running = { stays };
  desk.ariaBusy = true;
  try {
    await work();
  } finally {
    running = null;
    desk.ariaBusy = false;
    if (!stays) shownSince = performance.now();
    while (!running && waiting.length) waiting.shift()();
    if (!running) desk.dispatchEvent(new Event("ready"));
  }
}

// `time` is when the key was pressed, which can be well before the page hears of it.
export function inTurn(command, time, harmless) {
  if (!running) {
    if (harmless || time >= shownSince) command();
  } else if (harmless || (running.stays && !waiting.length)) waiting.push(command);
}
