// Nobody can scroll a projector, so whatever is marked `data-fit` shrinks until all of it shows.

const SMALLEST = 0.1;
const HALVINGS = 7;

let request = 0;

/** Once before the next paint, however many frames a slow computer has to catch up on. */
export function fitAll() {
  cancelAnimationFrame(request);
  request = requestAnimationFrame(() => {
    for (const box of document.querySelectorAll("[data-fit]")) {
      fit(/** @type {HTMLElement} */ (box));
    }
  });
}

/** @param {HTMLElement} box Its styles scale by `--fit`. */
function fit(box) {
  const fitsAt = (/** @type {number} */ scale) => {
    box.style.setProperty("--fit", String(scale));
    return box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
  };
  if (fitsAt(1)) return;
  let [fits, overflows] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const between = (fits + overflows) / 2;
    if (fitsAt(between)) fits = between;
    else overflows = between;
  }
  fitsAt(fits);
}
