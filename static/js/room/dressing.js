// The host's dialog for how the room looks.

import { find, say } from "../dom.js";
import { upload } from "../quizzes/sending.js";

/** @import { State } from "../frames.js" */
/** @import { Room } from "./room.js" */

export class Dressing {
  #room;
  #form = /** @type {HTMLFormElement} */ (find("#look"));

  /** @param {Room<any>} room */
  constructor(room) {
    this.#room = room;
    find("#show-look").onclick = () =>
      /** @type {HTMLDialogElement} */ (find("#dressing")).showModal();
    this.#form.onchange = ({ target }) => this.#change(/** @type {HTMLInputElement} */ (target));
    this.#form.onclick = ({ target }) =>
      target instanceof HTMLButtonElement && this.#send({ [target.value]: "" });
  }

  /** @param {State} state */
  show({ room: { look, reactions } }) {
    const { theme, colour, reactions: tick } = /** @type {any} */ (this.#form.elements);
    theme.value = look.theme;
    tick.checked = reactions.length > 0;
    if (look.colour && colour !== document.activeElement) colour.value = look.colour;
    for (const button of this.#form.querySelectorAll("button"))
      button.hidden = !look[/** @type {keyof look} */ (button.value)];
  }

  /** @param {HTMLInputElement} field */
  async #change(field) {
    const { name, type, files } = field;
    if (!files?.length)
      return this.#send({ [name]: type === "checkbox" ? field.checked : field.value });
    const stored = await upload(
      "/quizzes/upload/picture",
      files[0],
      Number(this.#form.dataset.maxBytes),
    );
    field.value = "";
    if (stored.picture) await this.#send({ [name]: stored.picture });
    else say(find("#look-problem"), stored.message);
  }

  /** @param {object} changes */
  async #send(changes) {
    const reply = await this.#room.ask({ type: "dress", ...changes });
    say(find("#look-problem"), reply.type === "error" && reply.message);
  }
}
