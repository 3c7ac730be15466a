// The venue's display: filling it, and keeping it from going to sleep.

import { find, write } from "../dom.js";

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

/** Browsers offer this only over HTTPS or on localhost, and let go whenever the tab is hidden. */
export function keepAwake() {
  // eslint-disable-next-line tscompat/tscompat -- It is used only where it exists.
  const hold = () => document.hidden || navigator.wakeLock?.request().catch(() => null);
  document.addEventListener("visibilitychange", hold);
  hold();
}
