// A frame may change a page under its user's hands. The focus must then go somewhere, and a tap
// that was already on its way must not land on the wrong thing.

import { watchButtons } from "./resting.js";

/**
 * @param {() => void} change
 * @param {string[]} refuges Selectors of where the focus may go, the best first.
 */
export function redrawing(change, refuges = []) {
  const held = /** @type {HTMLElement | null} */ (document.activeElement);
  const options = { preventScroll: !held?.matches(":focus-visible") };
  const dialog = held?.closest("dialog");
  const restDisturbedButtons = watchButtons();
  change();
  restDisturbedButtons();
  if (held === document.body || canHoldFocus(document.activeElement)) return;
  // An element that is only moved loses the focus too.
  if (canHoldFocus(held)) held?.focus(options);
  else focusFirst(dialog?.open ? [`#${dialog.id} h2`] : refuges, options);
}

/**
 * @param {string[]} selectors
 * @param {FocusOptions} [options]
 */
function focusFirst(selectors, options) {
  const refuge = selectors.map((each) => document.querySelector(each)).find(canHoldFocus);
  if (!(refuge instanceof HTMLElement)) return;
  if (refuge.tabIndex < 0) refuge.tabIndex = -1;
  refuge.focus(options);
}

/** @param {Element | null} element */
const canHoldFocus = (element) =>
  element !== document.body &&
  element?.getClientRects().length &&
  !element.matches(":disabled") &&
  getComputedStyle(element).visibility === "visible";
