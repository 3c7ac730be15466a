// A form whose fields are a game's settings by name. Each change is sent as it is made.

import { find } from "../dom.js";

/** @import { Room } from "./room.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

export class SettingsForm {
  #form = /** @type {HTMLFormElement} */ (find("#settings"));
  /** Fields that a frame must leave alone: half typed, or sent and not yet answered. */
  #unsettled = new Set();

  /** @param {Room<any>} room */
  constructor(room) {
    this.#form.onsubmit = (event) => event.preventDefault();
    const send = (/** @type {Field} */ field) =>
      room.send({ type: "configure", settings: { [field.name]: valueOf(field) } });
    this.#form.oninput = ({ target }) => {
      const field = /** @type {Field} */ (target);
      this.#unsettled.add(field);
      // For a game that can start while a number is being typed, and then takes it as it stands.
      const asTyped = "asTyped" in this.#form.dataset && field.type === "number";
      if (asTyped && field.value && field.validity.valid) send(field);
    };
    this.#form.onchange = async ({ target }) => {
      const field = /** @type {Field} */ (target);
      // Hiding a field that is being typed in counts as changing it.
      if (this.#form.hidden || !field.reportValidity()) return;
      const reply = await send(field);
      this.#unsettled.delete(field);
      if (reply.type === "error") room.redraw();
    };
  }

  /**
   * @param {Record<string, any>} settings
   * @param {boolean} editable
   */
  show(settings, editable) {
    this.#form.hidden = !editable;
    if (!editable) this.#unsettled.clear();
    for (const field of /** @type {Field[]} */ ([...this.#form.querySelectorAll("[name]")])) {
      if (this.#unsettled.has(field)) continue;
      if (isCheckbox(field)) field.checked = settings[field.name];
      else field.value = String(settings[field.name] ?? "");
    }
  }

  /**
   * The words that a menu has for a value.
   * @param {string} name
   * @param {string | number | null} value
   */
  label(name, value) {
    return this.#form.querySelector(`[name="${name}"] [value="${value ?? ""}"]`)?.textContent ?? "";
  }
}

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox"}}
 */
const isCheckbox = (field) => field.type === "checkbox";

/** @param {Field} field */
export function valueOf(field) {
  if (isCheckbox(field)) return "number" in field.dataset ? Number(field.checked) : field.checked;
  if (field.value === "") return null;
  return "number" in field.dataset ? Number(field.value) : field.value;
}
