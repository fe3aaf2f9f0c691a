// The keyboard. A button names its own keys in `data-key`.

import { run } from "./desk.commands.js";
import { mustRead } from "./desk.guidelines.js";
import { bar, desk } from "./desk.page.js";
import { saveInPlace } from "./desk.typing.js";

const WITHOUT_BUTTON = {
  M: "earlier",
  "/": "search",
  v: "view",
  f: "support",
  w: "everyUse",
  j: "lineDown",
  k: "lineUp",
  ArrowDown: "lineDown",
  ArrowUp: "lineUp",
  p: "pin",
  x: "context",
  PageDown: "pageDown",
  PageUp: "pageUp",
  Delete: "withdraw",
  Enter: "keep",
  Escape: "close",
};

// By position where the layout prints something else there: digits on AZERTY, letters on Cyrillic or Greek.
function keyName({ key, code, shiftKey }) {
  if (/^Digit/.test(code) && !shiftKey) return code.at(-1);
  if (key.length > 1) return key;
  const letter = (/^Key/.test(code) && key > "\u024f" ? code.at(-1) : key).toLowerCase();
  return letter === "m" && shiftKey ? "M" : letter;
}

function inField(event) {
  const { target, key, shiftKey } = event;
  const entered = key === "Enter" && !shiftKey && !target.closest(".tools select");
  if (!entered && key !== "Escape") return;
  // After the field's own form has seen the key.
  if (target.form) return setTimeout(() => target.blur());
  event.preventDefault();
  target.blur();
  if (entered && bar.contains(target)) saveInPlace();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector("dialog[open]")) return;
  const name = keyName(event);
  if (target.matches("textarea, input:not([type=radio]), #pos") || (target.matches("select") && !/^\d$/.test(name))) {
    return inField(event);
  }
  const native =
    (["Enter", " "].includes(key) && target.matches("a, button, summary")) ||
    (key.startsWith("Arrow") && target.matches("input")) ||
    (["ArrowUp", "ArrowDown"].includes(key) && target.matches("#guidelines, .evidence-side"));
  const control = desk.querySelector(`[data-key~="${CSS.escape(name)}"]`);
  const command = key === "Enter" && mustRead() ? "close" : (control?.dataset.command ?? WITHOUT_BUTTON[name]);
  const held = event.repeat && !/^Arrow(Up|Down)$/.test(key);
  if (native ? held : command) event.preventDefault();
  if (command && !native && !held) run(command, control, event.timeStamp);
});
