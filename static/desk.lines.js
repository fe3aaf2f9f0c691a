// The current item's concordance: opening it in the list, choosing a line, filtering.

import { reason, request } from "./desk.outbox.js";
import { current, parsed, url, warn } from "./desk.page.js";
import { showPins } from "./desk.pins.js";
import { exclusively } from "./desk.turns.js";

export const examples = () => current()?.querySelector(".examples");

export function openLines() {
  const row = current();
  const open = async () => {
    const reply = await request(`${url}${row.dataset.item}/lines/`);
    if (!reply.ok) return warn(reason(reply), reply.status);
    htmx.process(row.appendChild(parsed(reply.text)));
    showPins();
    row.scrollIntoView({ block: "nearest" });
  };
  exclusively(open, { stays: true });
}

export function markLine(line) {
  examples()?.querySelector(".chosen")?.classList.remove("chosen");
  line?.classList.add("chosen");
  line?.scrollIntoView({ block: "nearest" });
  return line;
}

export function chooseLine(step) {
  const lines = [...(examples()?.querySelectorAll(".lines > li") ?? [])];
  const place = lines.findIndex((line) => line.matches(".chosen"));
  return markLine(lines[place < 0 ? 0 : place + step] ?? lines[place]);
}

export function pressOnLine(selector) {
  chooseLine(0)?.querySelector(selector)?.click();
}

export function nextSupport() {
  const choices = [...examples().querySelectorAll("[name=support]:not([value='*'])")];
  const next = choices[(choices.findIndex((choice) => choice.checked) + 1) % choices.length];
  next?.closest("details")?.setAttribute("open", "");
  next?.click();
}

export function toggleEveryUse() {
  const every = examples().querySelector("[name=support][value='*']");
  (every?.checked ? examples().querySelector("[name=support]") : every)?.click();
}
