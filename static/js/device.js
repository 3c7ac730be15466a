// What a phone or a laptop can do for a game, where its browser lets it.

const BUZZ_MS = 80;
let isKeptAwake = false;

/** Browsers offer this only over HTTPS or on localhost, and let go whenever the tab is hidden. */
export function keepAwake() {
  if (isKeptAwake) return;
  isKeptAwake = true;
  // eslint-disable-next-line tscompat/tscompat -- It is used only where it exists.
  const hold = () => document.hidden || navigator.wakeLock?.request().catch(() => null);
  document.addEventListener("visibilitychange", hold);
  hold();
}

/** A browser lets a page vibrate, or make a sound, only once it has been touched. */
// eslint-disable-next-line tscompat/tscompat -- It is used only where it exists.
export const hasBeenTouched = () => navigator.userActivation?.hasBeenActive;

// eslint-disable-next-line tscompat/tscompat -- An iPhone cannot.
export const vibrate = () => hasBeenTouched() && navigator.vibrate?.(BUZZ_MS);
