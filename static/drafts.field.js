// One field and its drafts. Radio buttons or boxes of one name are one field.

import { placeOf, read, write } from "./drafts.store.js";

export const isChoice = (control) => control.matches("select, [type=checkbox], [type=radio]");

export class Field {
  // `refused`: the page answers a form, so it may show what was sent in place of what is stored.
  constructor(scope, controls, refused) {
    this.controls = controls;
    this.name = controls[0].name || controls[0].id;
    this.place = placeOf(scope, this.name);
    this.options = isChoice(controls[0]) && [...(controls[0].options ?? controls)];
    this.chosen = controls[0].options ? "selected" : "checked";
    this.seen = this.#served();
    const sent = refused && read(this.place).findLast(({ sent, value }) => sent && value.trim() === this.seen.trim());
    this.base = sent ? sent.base : this.seen;
    this.kept = true;
  }

  #served() {
    const [control] = this.controls;
    if (!this.options) return control.defaultValue.replace(/\r\n?/g, "\n");
    const marked = this.options.filter((option) => option.hasAttribute(this.chosen));
    const chosen = marked.length || control.type !== "select-one" ? marked : this.options.slice(0, 1);
    return chosen.map((option) => option.value).join("\n");
  }

  #named(value) {
    return this.options.filter((option) => value.split("\n").includes(option.value));
  }

  get value() {
    if (!this.options) return this.controls[0].value;
    return this.options.filter((option) => option[this.chosen]).map((option) => option.value).join("\n");
  }

  set value(value) {
    if (value === this.value) return;
    const marked = this.options && this.#named(value);
    if (!marked) this.controls[0].value = value;
    else if (marked.length || !value) for (const option of this.options) option[this.chosen] = marked.includes(option);
    this.seen = this.value;
    const control = this.controls.find((each) => each.checked) ?? this.controls[0];
    for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
  }

  get changed() {
    return this.value !== this.base;
  }

  // Drafts that were typed over something else than what is stored now.
  get outdated() {
    return read(this.place).filter(({ base, value }) => base !== this.base && value !== this.value);
  }

  get title() {
    const [control] = this.controls;
    const label = (this.controls.length > 1 && control.closest("fieldset")?.querySelector("legend")) || control.labels[0];
    const words = [...(label?.childNodes ?? [])].filter((node) => !node.matches?.("kbd, select, textarea"));
    return control.ariaLabel ?? (words.map((node) => node.textContent).join("").trim() || this.name);
  }

  inWords(value) {
    if (!this.options) return value;
    return this.#named(value).map((option) => (option.labels?.[0] ?? option).textContent.trim() || "yes").join(", ");
  }

  // `sent` is the key by which the server will confirm that it has stored the value.
  note(sent) {
    if (this.value === this.seen && !sent) return;
    const { base, value } = this;
    this.seen = value;
    this.kept = write(this.place, [...this.outdated, ...(this.changed ? [{ base, value, sent, time: Date.now() }] : [])]);
  }

  restore() {
    this.note();
    if (!this.kept) return;
    const drafts = read(this.place);
    const unstored = drafts.filter(({ value }) => value !== this.base);
    if (unstored.length < drafts.length) write(this.place, unstored);
    this.value = unstored.find(({ base }) => base === this.base)?.value ?? this.base;
  }

  forget(draft) {
    write(this.place, read(this.place).filter(({ base }) => base !== draft.base));
  }

  adopt(draft) {
    this.forget(draft);
    this.value = draft.value;
    this.seen = undefined;
    this.note();
  }

  reset() {
    this.forget(this);
    this.value = this.base;
    this.kept = true;
  }
}
