// Picks what a screen reader has not yet been told, however many frames repeat or skip it.

/** @typedef {[key: string, sentence: string | false | null | undefined]} Fact */

export class News {
  #told = new Set();

  /**
   * @param {Fact[]} facts All that holds now. A key names one occasion, such as a turn.
   * @returns {string} The sentences of those that did not hold last time.
   */
  among(facts) {
    const holding = facts.filter(([, sentence]) => sentence);
    const fresh = holding.filter(([key]) => !this.#told.has(key));
    this.#told = new Set(holding.map(([key]) => key));
    return fresh.map(([, sentence]) => fullStop(String(sentence))).join(" ");
  }
}

/** @param {string} sentence */
const fullStop = (sentence) => (/[.!?…]$/.test(sentence) ? sentence : `${sentence}.`);
