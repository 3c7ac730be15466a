// The host's choice of the room's next game.

import { find, say } from "../dom.js";
import { refreshOffers } from "./offers.js";
import { valueOf } from "./settings-form.js";

/** @import { Room } from "./room.js" */
/** @import { Field } from "./settings-form.js" */

export class NextGame {
  #room;
  #dialog = /** @type {HTMLDialogElement} */ (find("#next-game"));
  #choosing = false;

  /** @param {Room<any>} room */
  constructor(room) {
    this.#room = room;
    for (const button of document.querySelectorAll("[data-next-game]")) {
      button.addEventListener("click", () => this.#open());
    }
    addEventListener("focus", () => this.#refresh());
    for (const form of this.#dialog.querySelectorAll("form")) {
      if (form.dataset.game) form.onsubmit = (event) => this.#choose(form, event);
    }
  }

  /** @param {import("../frames.js").State} state */
  show({ room, game }) {
    const over = game.phase === "finished";
    find("#show-next-game").classList.toggle("primary", over);
    find("#next-game-warning").hidden = over || !room.underway;
    for (const hint of this.#dialog.querySelectorAll("[data-seats]")) {
      hint.toggleAttribute("hidden", room.players <= Number(hint.getAttribute("data-seats")));
    }
  }

  #open() {
    say(find("#next-game-problem"), null);
    this.#dialog.showModal();
    this.#refresh();
  }

  async #refresh() {
    await refreshOffers();
    this.#room.redraw();
  }

  /**
   * @param {HTMLFormElement} form
   * @param {SubmitEvent} event
   */
  async #choose(form, event) {
    event.preventDefault();
    if (this.#choosing) return;
    this.#choosing = true;
    const fields = [...form.querySelectorAll("input, select"), event.submitter];
    const { variant, ...settings } = Object.fromEntries(
      /** @type {Field[]} */ (fields).map((field) => [field.name, valueOf(field)]),
    );
    const { game } = form.dataset;
    const reply = await this.#room.ask({ type: "next_game", game, variant, settings });
    this.#choosing = false;
    say(find("#next-game-problem"), reply.type === "error" && reply.message);
    if (reply.type === "ack") this.#dialog.close();
  }
}
