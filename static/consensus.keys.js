// The keys of the adjudication pages. Each control names its own in `data-key`.

const EVIDENCE_KEYS = { m: "more", M: "back", o: "order", v: "view", "/": "search" };
const TYPED_AHEAD = "lexapp typed ahead";
const PAUSE_MS = 1000;

// Set once a form is on its way: a second key would decide the same item again, or abandon the first.
let leaving = false;

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-once]")) return;
  if (leaving) event.preventDefault();
  leaving = true;
});

addEventListener("pageshow", () => {
  leaving = false;
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.repeat || event.isComposing || isTypedAhead(event)) return;
  if (target.matches("textarea, input")) {
    if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.matches("textarea")) target.form.requestSubmit();
    else if (key === "Escape" || (key === "Enter" && target.matches(".ruling input"))) target.blur();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  // By position, since French keyboards need Shift for their digits.
  const name = /^Digit/.test(event.code) && !event.shiftKey ? event.code.at(-1) : key;
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === name);
  if (!control && !(Object.hasOwn(EVIDENCE_KEYS, name) && document.querySelector(".evidence"))) return;
  event.preventDefault();
  if (control) use(control.control ?? control);
  else concordanceCommand(EVIDENCE_KEYS[name]);
});

// Keys that come before the next page are lost, so the rest of that word or remark must not act as commands.
function isTypedAhead({ key, target }) {
  const stillTyping = Date.now() - sessionStorage.getItem(TYPED_AHEAD) < PAUSE_MS;
  if (!leaving && (!stillTyping || target.matches("textarea, input"))) return false;
  if (key.length === 1) sessionStorage.setItem(TYPED_AHEAD, Date.now());
  if (!leaving) showFailure("You began typing before this page had loaded, so those keys did nothing. Type them again.");
  return true;
}

function use(control) {
  if (control.matches("select")) control.selectedIndex = (control.selectedIndex + 1) % control.length;
  else if (control.matches("textarea, input")) {
    control.focus();
    control.select();
  } else control.click();
}
