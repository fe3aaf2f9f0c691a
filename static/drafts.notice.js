// Tells that fields hold text which is not saved, and offers the drafts that were not put back.

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

function notice(tone, text, actions, ...more) {
  const made = element("div", { className: `notice draft ${tone}`, role: "status" });
  const buttons = Object.entries(actions).map(([title, action]) =>
    element("button", { type: "button", className: "link", onclick: () => (action(), made.remove()) }, title),
  );
  made.append(element("div", { className: "actions" }, element("span", {}, text), ...buttons), ...more);
  return made;
}

function offer(field, draft) {
  const text = field.inWords(draft.value);
  const rows = Math.min(6, text.split("\n").length);
  const copy = element("textarea", { readOnly: true, rows, dir: "auto", ariaLabel: `Your unsaved ${field.title}` }, text);
  return notice(
    "warning",
    `“${field.title}” has changed since you typed this, which is not saved.`,
    { "Use mine instead": () => field.adopt(draft), "Discard mine": () => field.forget(draft) },
    element("div", { className: "field" }, copy),
  );
}

export function noticesFor(fields, restored) {
  const offers = fields.flatMap((field) => field.outdated.map((draft) => offer(field, draft)));
  if (!restored.length) return offers;
  const titles = [...new Set(restored.map((field) => field.title))].join(", ");
  const discard = () => restored.forEach((field) => field.reset());
  return [notice("", `Kept as you left it, and not saved yet: ${titles}.`, { Discard: discard }), ...offers];
}
