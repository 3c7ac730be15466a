// One tap does one thing, and it is the thing that was under the finger. So two taps are ignored:
// one on a button that has only just appeared, moved or changed its meaning, and the second of a
// double tap, whatever has come to lie under it.
//
// What is marked `data-quick`, such as the answers, is ready as soon as it shows, and may be tapped
// again and again. It ignores only the second half of a double tap that began outside it.

import { distance, MOMENT_MS, watchButtons } from "./resting.js";
import { withStorage } from "./storage.js";

/** @typedef {{at: number, x: number, y: number, quick?: string}} Tap */

// How far a thumb strays between two taps.
const SAME_SPOT_PX = 24;

/** A form's second tap may land on the page that the first one loaded. @type {Tap | null} */
let lastTap = JSON.parse(withStorage((storage) => storage.getItem("tap")) ?? "null");
withStorage((storage) => storage.removeItem("tap"));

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
// A heading that takes the focus shows a ring only to someone who is using the keyboard.
addEventListener("pointerdown", () => document.documentElement.classList.remove("by-keys"));
addEventListener("keydown", ({ key, target }) => {
  if (key === "Tab" || !(/** @type {Element} */ (target).matches("input, textarea")))
    document.documentElement.classList.add("by-keys");
});
