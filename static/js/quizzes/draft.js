// Unsaved work is kept for the life of the tab, and so is not left for a shared computer's next user.

import { find } from "../dom.js";
import { withStorage } from "../storage.js";

export class Draft {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    const page = form.dataset.keepsWork || location.pathname;
    this.key = `draft ${find("[data-author]").dataset.author} ${page}`;
    this.restore();
    form.addEventListener("input", () => this.keep());
    form.querySelector("[data-discard]")?.addEventListener("click", () => this.discard());
  }

  get fields() {
    const fields = this.form.querySelectorAll("[id][name]:not([type=file], button)");
    return /** @type {HTMLInputElement[]} */ ([...fields]);
  }

  keep() {
    const values = this.fields.map((field) => [field.id, field[contentOf(field)]]);
    withStorage((storage) => storage.setItem(this.key, JSON.stringify(Object.fromEntries(values))));
  }

  restore() {
    const kept = withStorage((storage) => storage.getItem(this.key));
    if (!kept) return;
    const values = JSON.parse(kept);
    for (const field of this.fields)
      if (field.id in values) Object.assign(field, { [contentOf(field)]: values[field.id] });
    this.form.querySelector("[data-restored]")?.removeAttribute("hidden");
    this.form.closest("details")?.setAttribute("open", "");
  }

  discard() {
    withStorage((storage) => storage.removeItem(this.key));
  }
}

/** @param {HTMLInputElement} field */
const contentOf = (field) => (field.type === "checkbox" ? "checked" : "value");
