// One tap does one thing, and it is the thing that was under the finger. So two taps are ignored:
// one on a button that has only just appeared, moved or changed its meaning, and the second of a
// double tap, whatever has come to lie under it.
//
// What is marked `data-quick`, such as the answers, is ready as soon as it shows, and may be tapped
// again and again. It ignores only the second half of a double tap that began outside it.

import { withStorage } from "./storage.js";

/** @typedef {{at: number, x: number, y: number, quick?: string}} Tap */
/** @typedef {Map<Element, {meaning: string, box: DOMRect}>} Looks */

const MOMENT_MS = 600;
// How far a thumb strays between two taps.
const SAME_SPOT_PX = 24;
// A button that moves less than this is still the one that was aimed at.
const NUDGE_PX = 12;

/** @type {WeakMap<Element, number>} */
const restTimers = new WeakMap();
/** A form's second tap may land on the page that the first one loaded. @type {Tap | null} */
let lastTap = JSON.parse(withStorage((storage) => storage.getItem("tap")) ?? "null");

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

/**
 * @param {MouseEvent} event
 * @returns {Tap | null} Null for a key press, which counts no clicks and has no spot.
 */
function tapOf({ detail, timeStamp, target, clientX: x, clientY: y }) {
  const quick = /** @type {Element} */ (target).closest("[data-quick]")?.id;
  return detail ? { at: performance.timeOrigin + timeStamp, x, y, quick } : null;
}

/** @param {MouseEvent} event */
function dropIfUnmeant(event) {
  const tap = tapOf(event);
  const resting = /** @type {Element} */ (event.target).closest("[data-resting]");
  if (resting || (tap && lastTap && isDouble(lastTap, tap))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** @param {MouseEvent} event */
function remember(event) {
  const control = /** @type {Element} */ (event.target).closest("button, a, summary, .toast");
  lastTap = control && tapOf(event);
  if (control?.matches("form[method=post] button"))
    withStorage((storage) => storage.setItem("tap", JSON.stringify(lastTap)));
  // It may open a dialog or a menu.
  if (control && !control.closest("[data-quick]")) setTimeout(watchButtons(true));
}

/**
 * @param {Tap} first
 * @param {Tap} second
 */
const isDouble = (first, second) =>
  Math.abs(second.at - first.at) < MOMENT_MS &&
  distance(first, second) < SAME_SPOT_PX &&
  (first.quick === undefined || first.quick !== second.quick);

/** @type {(from: {x: number, y: number}, to: {x: number, y: number}) => number} */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/**
 * The server acts once on each form of a page. Going back to the page makes its forms new again.
 * @param {PageTransitionEvent} event
 */
function renewForms({ persisted }) {
  for (const form of persisted ? document.querySelectorAll("form[method=post]") : []) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "again" }));
  }
}

// A field takes the focus, and a menu opens, before there is any click.
addEventListener("mousedown", dropIfUnmeant, { capture: true });
addEventListener("click", dropIfUnmeant, { capture: true });
addEventListener("click", remember, { capture: true });
// Someone who has typed since their last tap has moved on.
addEventListener("beforeinput", () => (lastTap = null));
addEventListener("pageshow", renewForms);
