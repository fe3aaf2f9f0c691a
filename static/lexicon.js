// Choosing an entry's examples: a pin in the concordance adds its line, or takes it off again.

const choosing = document.getElementById("choosing");
// One at a time, since each answer replaces the list of examples.
let sent = Promise.resolve();

function showPins() {
  for (const button of choosing.querySelectorAll("[data-pin]")) {
    button.ariaPressed = Boolean(document.querySelector(`[data-line="${choosing.dataset.run} ${button.dataset.pin}"]`));
  }
}

if (choosing) {
  choosing.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-pin]");
    if (!button) return;
    const values = { keyword: button.dataset.pin, chosen: button.ariaPressed !== "true" };
    const send = () => htmx.ajax("post", choosing.dataset.url, { source: choosing, target: "#examples", swap: "outerHTML", values });
    sent = sent.then(send, send);
  });
  document.addEventListener("htmx:afterSettle", showPins);
  showPins();
}
