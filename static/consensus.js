// One item's adjudication page.

// A remark that is typed but not sent goes along with the decision.
document.querySelector(".ruling").addEventListener("formdata", ({ formData }) => {
  formData.set("text", document.querySelector(".remark textarea").value);
});

const pinForm = document.getElementById("pin");

function markPins() {
  const own = pinForm.dataset.own.split(" ");
  for (const button of document.querySelectorAll("[data-pin]")) button.ariaPressed = own.includes(button.dataset.pin);
}

markPins();
document.addEventListener("htmx:afterSettle", markPins);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pin]");
  if (!button) return;
  pinForm.elements.keyword.value = button.dataset.pin;
  pinForm.requestSubmit();
});
