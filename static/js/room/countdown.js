// The ring that counts down to a game's deadline, by the server's clock.

import { find, REDUCED_MOTION, write } from "../dom.js";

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
  show({ deadline, phase }, seconds) {
    clearInterval(this.#timer);
    this.#ring.hidden = deadline === null || seconds === null;
    if (deadline === null || seconds === null) return;
    const tick = () => this.#draw(deadline - this.#now(), seconds * 1000, phase === "slide");
    this.#timer = setInterval(tick, TICK_MS);
    tick();
  }

  /**
   * @param {number} left
   * @param {number} whole
   * @param {boolean} inMinutes
   */
  #draw(left, whole, inMinutes) {
    // There is no telling between a socket's opening and its first frame.
    if (!Number.isFinite(left)) return;
    left = Math.min(Math.max(left, 0), whole);
    const seconds = Math.ceil(left / 1000);
    const digits = inMinutes ? asOnAClock(seconds) : String(seconds);
    const share = Math.min((REDUCED_MOTION.matches ? seconds * 1000 : left) / whole, 1);
    write(find("span", this.#ring), digits);
    const length = String(digits.length);
    if (this.#ring.dataset.digits !== length) this.#ring.dataset.digits = length;
    this.#ring.style.setProperty("--left", String(share));
    this.#ring.classList.toggle("urgent", left < URGENT_MS && whole > URGENT_MS);
  }
}

/** @param {number} seconds */
export const asOnAClock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
