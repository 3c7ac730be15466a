// Unsaved work is kept for the life of the tab, and so is not left for a shared computer's next user.

import { find } from "../dom.js";
import { withStorage } from "../storage.js";

/** @param {string} page */
const keyOf = (page) => `draft ${find("[data-author]").dataset.author} ${page}`;

export class Draft {
  wasRestored = false;

  /**
   * @param {HTMLFormElement} form
   * @param {string} page
   */
  constructor(form, page = form.dataset.keepsWork || location.pathname) {
    this.form = form;
    this.key = keyOf(page);
    this.restore();
    form.addEventListener("input", () => this.keep());
  }

  /** @param {string} page */
  static exists(page) {
    return Boolean(withStorage((storage) => storage.getItem(keyOf(page))));
  }

  /**
   * For a form that has been saved, and may since have been changed again.
   * @param {string} page
   * @param {boolean} isChanged
   */
  moveTo(page, isChanged) {
    this.discard();
    this.key = keyOf(page);
    if (isChanged) this.keep();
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
    this.wasRestored = true;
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
