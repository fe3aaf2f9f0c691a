// Behaviour that pages ask for with data attributes; the content security policy allows no inline script.

const failure = document.getElementById("request-failure");

function showFailure(text) {
  failure.textContent = text;
  failure.hidden = !text;
}

// Read each time: signing in again changes the token.
function csrfToken() {
  const name = document.querySelector("meta[name=csrf-cookie]").content;
  return document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1];
}

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-back]")) history.back();
  const copier = target.closest("[data-copy]");
  if (copier) {
    const source = document.getElementById(copier.dataset.copy);
    source.select?.();
    // The clipboard needs HTTPS or localhost; elsewhere the text stays selected.
    await navigator.clipboard.writeText(source.value ?? source.innerText);
    copier.textContent = "Copied";
  }
});

// A browser cannot point at a wrong value in a folded part of a form.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Past the limit the server hangs up, which a browser shows as a broken connection.
document.addEventListener("submit", (event) => {
  const limit = Number(event.target.dataset.uploadLimit);
  if (!limit) return;
  const size = [...new FormData(event.target).values()].reduce((sum, value) => sum + (value.size ?? 0), 0);
  if (size > limit) {
    event.preventDefault();
    showFailure(`These files are larger than the upload limit of ${limit / 2 ** 20} MB.`);
    failure.scrollIntoView();
  } else {
    event.submitter.textContent = "Uploading…";
  }
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (successful) showFailure("");
  else if ([400, 401, 507].includes(xhr.status)) showFailure(xhr.responseText);
  else if (xhr.status) showFailure("The server could not answer. Try again.");
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, () => showFailure("The server cannot be reached."));
}
