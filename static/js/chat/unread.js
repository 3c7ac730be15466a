// The badge that counts what arrived while the messages were out of sight.

import { find, write } from "../dom.js";
import { fill } from "../text.js";

/** @import { Message } from "./frames.js" */

const MOST_SHOWN = 99;

export class Unread {
  /** @type {Set<number>} */
  #ids = new Set();
  #onScreen = false;
  #key;

  /** @param {string} chat */
  constructor(chat) {
    this.#key = `chat-read-${chat}`;
    const log = find("#chat-log");
    const notice = (/** @type {IntersectionObserverEntry[]} */ changes) => {
      this.#onScreen = changes[changes.length - 1].intersectionRatio >= 0.9;
      this.#draw();
    };
    new IntersectionObserver(notice, { threshold: 0.9 }).observe(log);
    document.addEventListener("visibilitychange", () => this.#draw());
    find("#chat-badge").onclick = () => {
      // The heading, because the box would bring up a phone's keyboard.
      find("#chat-heading").focus({ preventScroll: true });
      find("#chat").scrollIntoView({ block: "nearest" });
    };
  }

  /** Whether the viewer is reading or writing chat now. */
  get attended() {
    return this.#onScreen || find("#chat").contains(document.activeElement);
  }

  /** @param {Message} message */
  add({ id, own }) {
    if (!own && id > this.#lastRead) this.#ids.add(id);
    this.#draw();
  }

  /** @param {number} id */
  remove(id) {
    this.#ids.delete(id);
    this.#draw();
  }

  clear() {
    this.#ids.clear();
    this.#draw();
  }

  /** Kept across reloads, which send the recent messages again. */
  get #lastRead() {
    return Number(sessionStorage.getItem(this.#key));
  }

  #draw() {
    if (this.#onScreen && !document.hidden && this.#ids.size) {
      sessionStorage.setItem(this.#key, String(Math.max(...this.#ids)));
      this.#ids.clear();
    }
    const count = this.#ids.size;
    find("#chat-unread").hidden = !count;
    write(find("#chat-unread b"), count > MOST_SHOWN ? `${MOST_SHOWN}+` : String(count));
    const spoken = ngettext("%(count)s unread message", "%(count)s unread messages", count);
    write(find("#chat-unread span"), fill(spoken, { count }));
  }
}
