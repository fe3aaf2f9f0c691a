// The keys' work on the current item's concordance: choosing a line, pinning it, filtering.

const examples = () => document.querySelector(".item.current .examples");
const pinsOf = (holder) => new Set(holder.dataset.pins.split(" ").filter(Boolean));

export function showPins() {
  for (const holder of document.querySelectorAll(".examples")) {
    const pins = pinsOf(holder);
    for (const button of holder.querySelectorAll("[data-pin]")) button.ariaPressed = pins.has(button.dataset.pin);
  }
}

export function notePin(holder, keyword, pinned) {
  const pins = pinsOf(holder);
  pins[pinned ? "add" : "delete"](keyword);
  holder.dataset.pins = [...pins].join(" ");
  showPins();
}

export function chooseLine(step) {
  const lines = [...(examples()?.querySelectorAll(".lines > li") ?? [])];
  const place = lines.findIndex((line) => line.matches(".chosen"));
  const line = lines[place < 0 ? 0 : place + step] ?? lines[place];
  lines[place]?.classList.remove("chosen");
  line?.classList.add("chosen");
  line?.scrollIntoView({ block: "nearest" });
  return line;
}

export function pressOnLine(selector) {
  chooseLine(0)?.querySelector(selector)?.click();
}

export function nextSupport() {
  const choices = [...(examples()?.querySelectorAll("[name=support]:not([value='*'])") ?? [])];
  const next = choices[(choices.findIndex((choice) => choice.checked) + 1) % choices.length];
  next?.closest("details")?.setAttribute("open", "");
  next?.click();
}

export function toggleEveryUse() {
  const every = examples()?.querySelector("[name=support][value='*']");
  (every?.checked ? examples().querySelector("[name=support]") : every)?.click();
}

document.addEventListener("htmx:afterSettle", showPins);
