const field = document.querySelector("input[type=search]");
const found = document.getElementById("found");
const WRITTEN_OUT = { œ: "oe", æ: "ae", ß: "ss", ς: "σ" };
const MOST = 200;

// As the index has them: without case and accents, and with a space before each word.
function searchKey(text) {
  const letters = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  const words = letters.replace(/[œæßς]/g, (letter) => WRITTEN_OUT[letter]).split(/[\s'’_,-]+/);
  return words.filter(Boolean).map((word) => ` ${word}`).join("");
}

function item(...content) {
  const element = document.createElement("li");
  element.append(...content);
  return element;
}

function search() {
  const wanted = searchKey(field.value);
  found.hidden = !wanted;
  document.querySelector("main").hidden = !found.hidden;
  const rank = ([, key]) => (key === wanted ? 0 : key.startsWith(wanted) ? 1 : 2);
  const matches = INDEX.filter(([, key]) => wanted && key.includes(wanted)).sort((a, b) => rank(a) - rank(b));
  const link = ([name, , address]) => Object.assign(document.createElement("a"), { textContent: name, href: found.dataset.root + address });
  found.replaceChildren(...matches.slice(0, MOST).map((match) => item(link(match))));
  if (!matches.length) found.append(item("No word or frame starts like this."));
  if (matches.length > MOST) found.append(item(`… and ${matches.length - MOST} more`));
}

field.addEventListener("input", search);
field.addEventListener("keydown", ({ key }) => key === "Enter" && found.querySelector("a")?.click());
