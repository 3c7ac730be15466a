// A log that shows its end, unless the reader has scrolled back.

const NEAR_THE_END_PX = 40;

export class Tail {
  #list;
  #following = true;
  #size = "";

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    list.addEventListener("scroll", () => this.#noteScroll());
    // Turning a phone, or bringing up its keyboard, wraps the lines anew.
    new ResizeObserver(() => {
      this.#size = this.#measure();
      if (this.#following) this.jump();
    }).observe(list);
  }

  /** @param {() => void} change */
  keep(change) {
    this.#noteScroll();
    change();
    if (this.#following) this.jump();
  }

  jump() {
    this.#following = true;
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  #measure() {
    return `${this.#list.clientWidth} ${this.#list.clientHeight}`;
  }

  #noteScroll() {
    // A scroll that comes with a new size is the browser's, not the reader's.
    if (this.#size !== this.#measure()) return;
    const { scrollHeight, scrollTop, clientHeight } = this.#list;
    this.#following = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
  }
}
