// A refusal, shown for a moment.

import { find, say } from "../dom.js";

const TOAST_MS = 4_000;

let timer = 0;

/** @param {string} message */
export function toast(message) {
  say(find("#toast"), message);
  clearTimeout(timer);
  timer = setTimeout(() => say(find("#toast"), null), TOAST_MS);
}
