// A frame may hide, disable or remove the control that has the focus. It must then go somewhere.

/**
 * @param {() => void} change
 * @param {string[]} refuges Selectors of where the focus may go, the best first.
 */
export function keepingFocus(change, refuges = []) {
  const held = /** @type {HTMLElement | null} */ (document.activeElement);
  const options = { preventScroll: !held?.matches(":focus-visible") };
  const dialog = held?.closest("dialog");
  change();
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
