// The venue's display: filling it, dressing it, and keeping the buttons off it.

import { find, write } from "../dom.js";

/** @import { State } from "../frames.js" */

const STILL_MS = 3_000;

export function offerFullscreen() {
  /* eslint-disable tscompat/tscompat -- Where these are missing, the button is hidden. */
  const button = find("#fullscreen");
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  document.addEventListener("fullscreenchange", () => {
    const full = document.fullscreenElement;
    write(find("span", button), full ? gettext("Leave full screen") : gettext("Full screen"));
  });
  /* eslint-enable tscompat/tscompat */
}

/** The buttons go while the mouse is still. */
export function hideControlsWhenStill() {
  let timer = 0;
  function wake() {
    document.body.classList.remove("is-still");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("is-still"), STILL_MS);
  }
  for (const type of ["pointermove", "pointerdown"]) addEventListener(type, wake);
  wake();
}

/** The host's logo and background. @param {State} state */
export function drawDecor({ room: { code, look } }) {
  for (const name of /** @type {const} */ (["logo", "background"])) {
    const [image, address] = [find(`#${name}`), `/api/v1/rooms/${code}/decor/${look[name]}`];
    image.hidden = !look[name];
    if (look[name] && image.getAttribute("src") !== address) image.setAttribute("src", address);
  }
}
