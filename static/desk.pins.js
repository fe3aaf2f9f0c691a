// Pinned lines. A pin shows at once, and reaches the server through the outbox.

import { post, runErrand, unsentErrands } from "./desk.outbox.js";

// The last letter for each line, since a card may have been made before it arrived.
const letters = new Map();
const pathOf = (item, keyword) => `${item}/pins/${keyword}/`;

export function showPins() {
  for (const button of document.querySelectorAll(".item .examples [data-pin]")) {
    const letter = letters.get(pathOf(button.closest(".item").dataset.item, button.dataset.pin));
    const served = button.closest(".examples").dataset.pins.split(" ").includes(button.dataset.pin);
    button.ariaPressed = letter?.fields.pinned ?? served;
    button.toggleAttribute("data-unsaved", Boolean(letter && !letter.saved));
  }
}

async function send(letter) {
  letters.set(letter.path, letter);
  showPins();
  letter.saved = (await runErrand(letter)).ok;
  if (!letter.saved && letters.get(letter.path) === letter) letters.delete(letter.path);
  showPins();
}

export function togglePin(button) {
  const { item, lemma } = button.closest(".item").dataset;
  const fields = { pinned: button.ariaPressed !== "true" };
  send(post({ topic: "pin", title: `a pin for ${lemma}`, path: pathOf(item, button.dataset.pin), fields }));
}

unsentErrands("pin").forEach(send);
document.addEventListener("htmx:afterSettle", showPins);
