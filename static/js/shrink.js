const HALVINGS = 7;

/**
 * Give a box the largest `--fit`, by which its styles scale, at which it fits.
 * @param {HTMLElement} box
 * @param {() => boolean} fits
 * @param {number} smallest
 */
export function shrink(box, fits, smallest) {
  const fitsAt = (/** @type {number} */ scale) => {
    box.style.setProperty("--fit", String(scale));
    return fits();
  };
  if (fitsAt(1)) return;
  let [small, large] = [smallest, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const between = (small + large) / 2;
    if (fitsAt(between)) small = between;
    else large = between;
  }
  fitsAt(small);
}
