// The ring that counts down to a game's deadline, by the server's clock.

import { find, write } from "../dom.js";

/** @import { Game } from "../frames.js" */

const TICK_MS = 50;
const URGENT_MS = 5_000;

export class Countdown {
  #ring = find("#countdown");
  #timer = 0;
  #now;

  /** @param {() => number} now */
  constructor(now) {
    this.#now = now;
  }

  /**
   * @param {Game} game
   * @param {number | null} seconds
   */
  show({ deadline }, seconds) {
    clearInterval(this.#timer);
    this.#ring.hidden = deadline === null || seconds === null;
    if (deadline === null || seconds === null) return;
    const tick = () => this.#draw(deadline - this.#now(), seconds * 1000);
    this.#timer = setInterval(tick, TICK_MS);
    tick();
  }

  /**
   * @param {number} left
   * @param {number} whole
   */
  #draw(left, whole) {
    // There is no telling between a socket's opening and its first frame.
    if (!Number.isFinite(left)) return;
    left = Math.min(Math.max(left, 0), whole);
    const digits = String(Math.ceil(left / 1000));
    write(find("span", this.#ring), digits);
    this.#ring.dataset.digits = String(digits.length);
    this.#ring.style.setProperty("--left", String(left / whole));
    this.#ring.classList.toggle("urgent", left < URGENT_MS && whole > URGENT_MS);
  }
}
