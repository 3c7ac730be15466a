// Whoever came by the invitation has no more need of it, and a phone has no room to spare.

import { find } from "../dom.js";

const ONE_COLUMN = matchMedia("(width < 56rem)");

/** @param {import("./frames.js").State} state */
export function drawInvitation({ can_control }) {
  const fit = () => fold(!can_control && ONE_COLUMN.matches);
  ONE_COLUMN.onchange = fit;
  fit();
}

/** @param {boolean} folded */
function fold(folded) {
  const invite = /** @type {HTMLDetailsElement} */ (find("#invite"));
  // Only a change moves it, so that a frame does not shut what its viewer has opened.
  if (invite.classList.contains("folded") === folded) return;
  invite.classList.toggle("folded", folded);
  invite.open = !folded;
}
