// What keys, clicks and taps can do, and when.

import { openProposal, withdraw } from "./desk.additions.js";
import { answer, labelTheRest, storedVerdict } from "./desk.answers.js";
import { comment, lemma, toggleUnsure } from "./desk.bar.js";
import { mustRead, pane, showGuidelines } from "./desk.guidelines.js";
import { chooseLine, examples, markLine, nextSupport, openLines, pressOnLine, toggleEveryUse } from "./desk.lines.js";
import { move, moveToPage, moveToRow } from "./desk.moves.js";
import { bar, byId, current, desk, list, say, stage, url } from "./desk.page.js";
import { togglePin } from "./desk.pins.js";
import { exclusively, inTurn, isBusy } from "./desk.turns.js";
import { openComment, saveInPlace, typeInto } from "./desk.typing.js";

// A narrow screen shows these only on request.
function unfold(name, open = !desk.classList.contains(`with-${name}`)) {
  desk.classList.toggle(`with-${name}`, open);
  for (const button of desk.querySelectorAll(`[data-command=${name}]`)) button.ariaExpanded = open;
}

function scrollPane(pages) {
  const scrolled = [pane, ...stage.querySelectorAll(".evidence > *")].find((each) => each.scrollHeight > each.clientHeight);
  scrolled?.scrollBy(0, 0.8 * pages * scrolled.clientHeight);
}

// In the list, the first press of a concordance key opens the row's concordance.
const onLines = (command) => () => (examples() ? command() : openLines());

const atAnyTime = {
  guidelines: () => showGuidelines(pane.hidden),
  close() {
    showGuidelines(false);
    unfold("definition", false);
  },
  help: () => byId("help").showModal(),
  definition: () => unfold("definition"),
  menu: () => unfold("menu"),
  pageDown: () => scrollPane(1),
  pageUp: () => scrollPane(-1),
};

const forTyping = {
  comment: openComment,
  correct() {
    byId("correction").hidden = false;
    lemma.focus();
    lemma.select();
  },
  propose: openProposal,
  search() {
    if (examples()) return concordanceCommand("search");
    openLines();
    typeInto(() => concordanceCommand("search"));
  },
};

const onTheItem = {
  label: (button) => exclusively(() => answer(button)),
  keep: () => storedVerdict() && onTheItem.label(storedVerdict()),
  skip: () => exclusively(() => answer(null)),
  rest: () => exclusively(labelTheRest),
  withdraw: () => exclusively(withdraw),
  unsure() {
    toggleUnsure();
    saveInPlace();
  },
  back: () => move(-1),
  forward: () => move(1),
  row: moveToRow,
  next: (link) => moveToPage(link.href),
  layout: () => moveToPage(`${url}${list ? "" : "list/"}?item=${current().dataset.item}`),
  more: onLines(() => concordanceCommand("more")),
  earlier: onLines(() => concordanceCommand("back")),
  order: onLines(() => concordanceCommand("order")),
  view: () => concordanceCommand("view"),
  support: onLines(nextSupport),
  everyUse: onLines(toggleEveryUse),
  lineDown: onLines(() => chooseLine(1)),
  lineUp: onLines(() => chooseLine(-1)),
  pin: onLines(() => pressOnLine("[data-pin]")),
  context: onLines(() => pressOnLine("[data-context]")),
};

export function run(name, control, time) {
  if (name in atAnyTime) return atAnyTime[name]();
  if (name in forTyping) return typeInto(forTyping[name]);
  const command = () => {
    if (mustRead()) say("Put the guidelines away first.");
    else if (current() || name === "back") onTheItem[name](control);
  };
  inTurn(command, time, name === "unsure");
}

desk.addEventListener("click", (event) => {
  const { target, detail: clicks, timeStamp } = event;
  const control = target.closest("button, a[data-command]");
  const name = control?.dataset.command;
  if (control && "close" in control.dataset) return control.closest("dialog").close();
  // A button that kept the focus after a click would answer the space bar and Enter.
  if (clicks && name) control.blur();
  if (name && name !== "menu") unfold("menu", false);
  const row = target.closest(".item.row");
  if (row && row !== current()) return run("row", row, timeStamp);
  if (control?.dataset.pin) return togglePin(control);
  if (name) event.preventDefault();
  // The second click of a double click would fall on the next item.
  if (clicks > 1 && ["label", "skip"].includes(name)) return;
  if (name) return run(name, control, timeStamp);
  const line = !control && target.closest(".examples .lines > li");
  if (line) markLine(line);
  else if (!control && target.closest(".glimpse")) run("more", null, timeStamp);
});

// The fields still hold the notes of the item that is being saved.
bar.addEventListener("focusin", ({ target }) => {
  if (isBusy() && target === comment) typeInto(forTyping.comment);
  if (isBusy() && target === lemma) typeInto(forTyping.correct);
});
