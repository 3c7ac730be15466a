// Nobody can scroll a projector, so whatever is marked `data-fit` shrinks until all of it shows.
// A word is never broken for want of room: the text that holds it is set smaller.

import { shrink } from "../shrink.js";

const SMALLEST = 0.1;
const SMALLEST_FOR_A_WORD = 0.4;
const LANDED_MS = 60_000;
const HOLDERS_OF_WORDS =
  "bdi, .text, .partner, .names > li, #question-text, .round-title, .solution strong";
// No word is this long, so it may break anywhere.
const ENDLESS = /\S{28}/;

let request = 0;

/** Once before the next paint, however many frames a slow computer has to catch up on. */
export function fitAll() {
  cancelAnimationFrame(request);
  request = requestAnimationFrame(() => {
    // Whatever is flying in sticks out of its box, so all is measured where it will land.
    const flights = document.getAnimations().filter((each) => !(each instanceof CSSTransition));
    const times = new Map(flights.map((each) => [each, each.currentTime]));
    for (const animation of times.keys()) animation.currentTime = LANDED_MS;
    for (const box of document.querySelectorAll("[data-fit]"))
      if (box instanceof HTMLElement && box.offsetParent) fit(box);
    for (const [animation, time] of times) animation.currentTime = time ?? 0;
  });
}

/** @param {HTMLElement} box */
function fit(box) {
  const holders = /** @type {HTMLElement[]} */ ([...box.querySelectorAll(HOLDERS_OF_WORDS)]);
  for (const { style, textContent } of holders) {
    style.fontSize = "";
    style.overflowWrap = ENDLESS.test(textContent ?? "") ? "anywhere" : "normal";
  }
  const fits = () =>
    box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
  shrink(box, fits, SMALLEST);
  // All are measured before any is changed, which would lay the page out again.
  const shares = holders.map((each) => (each.clientWidth + 1) / each.scrollWidth);
  const sizes = holders.map((each) => parseFloat(getComputedStyle(each).fontSize));
  holders.forEach(({ style }, index) => {
    if (shares[index] >= 1) return;
    style.fontSize = `${sizes[index] * Math.max(SMALLEST_FOR_A_WORD, shares[index] * 0.93)}px`;
    if (shares[index] < SMALLEST_FOR_A_WORD) style.overflowWrap = "anywhere";
  });
}
