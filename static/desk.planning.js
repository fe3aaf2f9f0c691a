// The form for a new campaign: shows the chosen design's settings, and collects names from the finder.

const form = document.getElementById("plan");
const finder = document.getElementById("finder");
const known = new Set([...finder.list.options].map((option) => option.value));

function showSettings() {
  for (const part of form.querySelectorAll("[data-designs]")) {
    part.hidden = !part.dataset.designs.split(" ").includes(form.elements.design.value);
  }
}

function takeName() {
  if (!known.has(finder.value)) return;
  const names = form.elements.names;
  names.value = [names.value.trim(), finder.value].filter(Boolean).join(", ");
  finder.value = "";
  names.dispatchEvent(new Event("input", { bubbles: true }));
}

finder.addEventListener("change", takeName);
finder.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  takeName();
});
form.addEventListener("change", showSettings);
// A second click while a large campaign is stored would make a second campaign.
form.addEventListener("submit", () => (form.querySelector("button.primary").disabled = true));
addEventListener("pageshow", () => (form.querySelector("button.primary").disabled = false));
showSettings();
