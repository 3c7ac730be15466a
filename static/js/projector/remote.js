// The buttons at the foot of the screen, and the keys and presentation clickers that press them.

import { find, write } from "../dom.js";

/** @import { Command, State } from "../frames.js" */
/**
 * @typedef {object} Step
 * @property {string} label
 * @property {"start" | "advance"} [type] The command that the host sends.
 * @property {boolean} [countsIn] Whether "three, two, one" comes first.
 * @property {() => void} [onScreen] Or a change to this screen alone, which anyone may make.
 */

/** @type {Record<string, string>} */
const BUTTONS = {
  " ": "#next",
  arrowright: "#next",
  pagedown: "#next",
  p: "#pause",
  m: "#sound",
  f: "#fullscreen",
};

export class Remote {
  #send;

  /** @param {(command: Command, countsIn?: boolean) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", pressByKey);
    // Or Space would press again whichever button the mouse last did.
    find(".foot").onclick = ({ detail }) =>
      detail && /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  }

  /**
   * @param {State} state
   * @param {Step | null} step
   */
  show({ room, game: { turn }, can_control }, step) {
    const [next, pause] = [find("#next"), find("#pause")];
    next.dataset.turn = String(turn);
    next.hidden = !step || !(step.onScreen || (can_control && !room.paused));
    pause.hidden = find("#to-controls").hidden = !can_control;
    write(find("span", next), step?.label ?? "");
    write(find("span", pause), room.paused ? gettext("Resume") : gettext("Pause"));
    next.onclick = () => {
      if (step?.type) this.#send({ type: step.type, turn }, step.countsIn);
      step?.onScreen?.();
    };
    pause.onclick = () => this.#send({ type: room.paused ? "resume" : "pause" });
  }
}

/** @param {KeyboardEvent} event */
function pressByKey(event) {
  const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return;
  if (target instanceof HTMLInputElement && key.startsWith("Arrow")) return;
  if (target instanceof HTMLButtonElement && (key === " " || key === "Enter")) {
    if (repeat) event.preventDefault();
    return;
  }
  const selector = BUTTONS[key.toLowerCase()];
  if (!selector) return;
  event.preventDefault();
  if (!repeat && find(selector).offsetParent) find(selector).click();
}
