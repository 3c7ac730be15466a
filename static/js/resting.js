// A button that has only just appeared, moved or changed its meaning rests for a moment.
// `taps.js` ignores taps on it meanwhile.

/** @typedef {Map<Element, {meaning: string, box: DOMRect}>} Looks */

export const MOMENT_MS = 600;
// A button that moves less than this is still the one that was aimed at.
const NUDGE_PX = 12;

/** @type {WeakMap<Element, number>} */
const restTimers = new WeakMap();

/**
 * Call this before the page changes, and what it returns afterwards.
 * @param {boolean} onlyNew For a change that the viewer has asked for, and so expects.
 * @returns {() => void} Makes the buttons that were disturbed in between rest for a moment.
 */
export function watchButtons(onlyNew = false) {
  const before = looks();
  return () => {
    for (const [button, { meaning, box }] of looks()) {
      const old = before.get(button);
      const altered = old && (old.meaning !== meaning || distance(old.box, box) >= NUDGE_PX);
      if (!old || (altered && !onlyNew)) rest(button);
    }
  };
}

function looks() {
  /** @type {Looks} */
  const found = new Map();
  for (const button of document.querySelectorAll("button:not([data-quick], [data-quick] *)")) {
    const box = button.getBoundingClientRect();
    // "Check" in one turn is not "Check" in the next.
    const turn = button.closest("[data-turn]")?.getAttribute("data-turn");
    const meaning = [button.textContent, button.getAttribute("aria-pressed"), turn].join();
    if (box.width) found.set(button, { meaning, box });
  }
  return found;
}

/** @param {Element} button */
function rest(button) {
  const mark = (/** @type {boolean} */ resting) => {
    button.toggleAttribute("data-resting", resting);
    button.setAttribute("aria-disabled", String(resting));
  };
  mark(true);
  clearTimeout(restTimers.get(button));
  restTimers.set(button, setTimeout(mark, MOMENT_MS, false));
}

/** @type {(from: {x: number, y: number}, to: {x: number, y: number}) => number} */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);
