// The concordance's controls that need no server, and the commands that a page may bind to keys.

const WHOLE_SENTENCES = "whole-sentences";
document.documentElement.classList.toggle(WHOLE_SENTENCES, localStorage.getItem(WHOLE_SENTENCES) === "true");

// Acts on the concordance that has the focus, or else on the first that is shown.
function concordanceCommand(name) {
  if (name === "view") {
    localStorage.setItem(WHOLE_SENTENCES, document.documentElement.classList.toggle(WHOLE_SENTENCES));
    return;
  }
  const form =
    document.activeElement.closest("form.concordance") ??
    [...document.querySelectorAll("form.concordance")].find((each) => each.offsetParent);
  if (!form) return;
  if (name === "search") form.elements.words.focus();
  else if (name === "order") {
    form.elements.order.value = form.elements.order.value === "random" ? "clear" : "random";
    form.requestSubmit();
  } else form.querySelector(`[data-turn="${name}"]`)?.click();
}

async function toggleContext(button) {
  const line = button.closest("li");
  let context = line.querySelector(".line-context");
  const opening = button.ariaExpanded === "false";
  button.ariaExpanded = opening;
  if (!context) {
    context = line.appendChild(Object.assign(document.createElement("div"), { className: "line-context" }));
  }
  context.hidden = !opening;
  if (opening && !context.hasChildNodes()) {
    const url = line.parentElement.dataset.contextUrl.replace(/\/0\/(?=\?|$)/, `/${button.dataset.context}/`);
    await htmx.ajax("get", url, { source: context, target: context, swap: "innerHTML" });
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.concordance) concordanceCommand(button.dataset.concordance);
  if (button?.dataset.context) toggleContext(button);
});
