// Three, two, one. It only ever fills a wait that there is anyway, so it shifts no clock.

import { find, make, REDUCED_MOTION } from "../dom.js";

const FROM = 3;
const OWN_BEAT_MS = 700;

export class CountIn {
  /** @type {number[]} */
  #timers = [];
  #onCount;
  #isOwn = false;

  /** @param {() => void} onCount */
  constructor(onCount) {
    this.#onCount = onCount;
  }

  /** @param {number | null} left Milliseconds until play begins by itself, if it will. */
  until(left) {
    if (!this.#isOwn) this.#schedule(left, 1_000);
  }

  /** Before the host's own start is sent. A second press starts at once. @param {() => void} start */
  before(start) {
    const go = () => {
      this.#isOwn = false;
      this.#schedule(null, 0);
      start();
    };
    if (this.#isOwn || REDUCED_MOTION.matches) return go();
    this.#isOwn = true;
    this.#schedule(FROM * OWN_BEAT_MS, OWN_BEAT_MS);
    this.#timers.push(setTimeout(go, FROM * OWN_BEAT_MS));
  }

  /**
   * @param {number | null} left
   * @param {number} beat
   */
  #schedule(left, beat) {
    this.#timers.splice(0).forEach(clearTimeout);
    if (left === null) return find("#count-in").replaceChildren();
    for (let count = FROM; count > 0; count--)
      if (left >= count * beat)
        this.#timers.push(setTimeout(() => this.#show(count), left - count * beat));
  }

  /** @param {number} count */
  #show(count) {
    find("#count-in").replaceChildren(make("b", "", String(count)));
    this.#onCount();
  }
}
