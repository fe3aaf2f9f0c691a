// The parts of the page, and its two lines for messages.

export const byId = (id) => document.getElementById(id);
export const [desk, stage, bar, list] = ["desk", "stage", "bar", "list"].map(byId);
export const { url, user } = desk.dataset;

export const current = () => stage.querySelector(".item.current");
export const stored = (item = current()) => item?.querySelector(".own-answer").dataset ?? {};
export const parsed = (html) => document.createRange().createContextualFragment(html).firstElementChild;

export function say(text) {
  byId("status").textContent = text;
}

const warnings = new Map();

// A warning stays until the next one on the same topic. Without text, that only removes it.
export function warn(text, status, topic = "item") {
  if (text) warnings.set(topic, { text, status });
  else warnings.delete(topic);
  const [trouble, shown] = [byId("trouble"), [...warnings.values()]];
  trouble.hidden = !shown.length;
  trouble.querySelector("span").textContent = shown.map((each) => each.text).join(" ");
  trouble.querySelector("a").hidden = !shown.some((each) => each.status === 401);
}
