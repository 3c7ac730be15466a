// Choosing one's character, a part at a time.

import { drawAvatar, withNext } from "../avatar.js";
import { find } from "../dom.js";

/** @import { State } from "../frames.js" */
/** @import { Room } from "./room.js" */

// So that a run of taps is one command.
const PAUSE_MS = 500;

export class CharacterPicker {
  #avatar = 0;
  #timer = 0;

  /** @param {Room<any>} room */
  constructor(room) {
    find("#character")
      .querySelectorAll("button")
      .forEach((button, part) => (button.onclick = () => this.#change(room, part)));
  }

  /** @param {State} state */
  show({ you }) {
    find("#character").hidden = !you;
    if (!this.#timer) this.#draw(you?.avatar ?? 0);
  }

  /**
   * @param {Room<any>} room
   * @param {number} part
   */
  #change(room, part) {
    this.#draw(withNext(this.#avatar, part));
    clearTimeout(this.#timer);
    const timer = (this.#timer = setTimeout(async () => {
      await room.send({ type: "avatar", avatar: this.#avatar });
      if (this.#timer === timer) this.#timer = 0;
    }, PAUSE_MS));
  }

  /** @param {number} avatar */
  #draw(avatar) {
    this.#avatar = avatar;
    for (const holder of ["#character .avatar", "#me .avatar"]) drawAvatar(find(holder), avatar);
  }
}
