// A refusal, shown for a moment or until it is tapped.

import { find, say } from "../dom.js";

const TOAST_MS = 4_000;

let timer = 0;

/** @param {string} message */
export function toast(message) {
  say(find("#toast"), message);
  find("#toast").onclick = () => say(find("#toast"), null);
  clearTimeout(timer);
  timer = setTimeout(() => say(find("#toast"), null), TOAST_MS);
}
