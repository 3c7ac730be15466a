// Reads each new message to a screen reader once. The log itself is silent, because it is
// filled afresh at every reconnection.

import { find } from "../dom.js";
import { fill, isolated } from "../text.js";

/** @import { Message } from "./frames.js" */

const KEPT = 5;

export class Announcer {
  #region = find("#chat-announcer");
  #pageServedAt = Number(this.#region.dataset.since) * 1000;
  #latest = 0;

  /**
   * @param {Message} message
   * @param {boolean} attended Chat that is out of sight must not talk over the game.
   */
  add({ id, at, own, name, text, to }, attended) {
    if (id <= this.#latest) return;
    this.#latest = id;
    if (own || at < this.#pageServedAt || (!attended && to === null)) return;
    const sentence =
      to === null ? gettext("%(name)s: %(text)s") : gettext("%(name)s, privately: %(text)s");
    const line = document.createElement("p");
    line.dataset.id = String(id);
    line.textContent = fill(sentence, { name: isolated(name), text });
    this.#region.append(line);
    if (this.#region.children.length > KEPT) this.#region.children[0].remove();
  }

  /** @param {number} id */
  remove(id) {
    this.#region.querySelector(`[data-id="${id}"]`)?.remove();
  }
}
