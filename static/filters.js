// Forms whose state is the address. What their fields show is what the list, its links and its downloads use.

const TYPED = "input:is([type=search], [type=text], [type=number], :not([type]))";
const FILTERS = "main form:not([method=post], [action], [hx-get]):is([role=search], [data-submit-on-change])";

const filterForms = () => [...document.querySelectorAll(FILTERS)];
const unsent = (forms) =>
  forms
    .flatMap((form) => [...form.querySelectorAll(TYPED)])
    .filter((field) => field.name && field.value !== field.defaultValue);

// The back button would bring back the choice by which the page was left, above the list from before it.
for (const form of filterForms()) form.autocomplete = "off";
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of filterForms()) form.reset();
});

let pressed = null;
document.addEventListener("pointerdown", ({ target }) => (pressed = target));
document.addEventListener("keydown", () => (pressed = null));

document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-submit-on-change]")) return;
  // Loading a page now would swallow the click that took the focus away. That click takes the text along.
  if (target.matches(TYPED) && pressed?.closest("a, button, label, input, select") && pressed !== target) return;
  target.form.requestSubmit();
});

document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(FILTERS)) return;
  for (const field of unsent(filterForms().filter((form) => form !== target))) formData.set(field.name, field.value);
});

// Sorting, paging, tabs and downloads are links, which the server made before the text was typed.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("main a[href]");
  const downloads = link?.matches("[data-filtered-download]");
  if (!link || !(downloads || link.pathname === location.pathname)) return;
  link.dataset.served ??= link.href;
  const address = new URL(link.dataset.served);
  const shown = new URLSearchParams(location.search);
  // A link that itself sets or clears a field has the last word on it.
  const fields = unsent(filterForms()).filter(({ name }) => address.searchParams.get(name) === shown.get(name));
  for (const field of fields) address.searchParams.set(field.name, field.value);
  if (fields.length) address.searchParams.delete("page");
  link.href = address;
  if (downloads && fields.length) {
    // As a download it outlasts the page, which is loaded anew to list what the file holds.
    link.download = "";
    setTimeout(() => fields[0].form.requestSubmit());
  }
});
