// The pages of past hands. One hand can be stepped through.

import { find, write } from "../dom.js";
import { fill, number } from "../text.js";
import { drawCards } from "./cards.js";
import { drawLog } from "./log.js";

/** @import { Hand } from "./frames.js" */
/** @typedef {Hand & {ante: number, starts: number[], stacks: number[]}} Past */

for (const holder of document.querySelectorAll("[data-cards]")) {
  const cards = holder.getAttribute("data-cards")?.match(/\S+/g) ?? [];
  drawCards(/** @type {HTMLElement} */ (holder), cards);
}

const record = document.querySelector("#record")?.textContent;
if (record) offerSteps(JSON.parse(record));

/** @param {Past} hand */
function offerSteps(hand) {
  const slider = /** @type {HTMLInputElement} */ (find("#step"));
  const draw = () => drawAfter(hand, slider.valueAsNumber);
  slider.max = slider.value = String(hand.log.length + 1);
  slider.oninput = draw;
  for (const button of find("#stepper").querySelectorAll("button")) {
    button.onclick = () => {
      slider.valueAsNumber = button.value ? slider.valueAsNumber + Number(button.value) : 1;
      draw();
    };
  }
  draw();
}

/**
 * @param {Past} hand
 * @param {number} count Of its steps. One more than it has pays the winners.
 */
function drawAfter(hand, count) {
  const isPaid = count > hand.log.length;
  const log = hand.log.slice(0, count);
  const stacks = isPaid ? hand.stacks : stacksAfter(hand, log);
  const pot = hand.starts.reduce((sum, start, place) => sum + start - stacks[place], 0);
  const board = log.flatMap((step) => (step.kind === "board" ? (step.cards ?? []) : []));
  drawCards(find("#board"), board);
  write(find("#pot"), pot ? fill(gettext("Pot %(chips)s"), { chips: number(pot) }) : "");
  [...find("#players").querySelectorAll("li")].forEach((row, place) => {
    const hasFolded = log.some((step) => step.place === place && step.kind === "fold");
    row.classList.toggle("folded", hasFolded);
    write(find(".stack-now", row), number(stacks[place]));
    find(".net", row).hidden = !isPaid;
  });
  drawLog(find("#log"), { ...hand, log, awards: isPaid ? hand.awards : [] });
  write(find("#latest"), find("#log").lastElementChild?.textContent ?? "");
}

/**
 * @param {Past} hand
 * @param {Hand["log"]} log
 */
function stacksAfter({ starts, ante }, log) {
  const stacks = starts.map((chips) => Math.max(chips - ante, 0));
  const bets = starts.map(() => 0);
  for (const { kind, place, amount = 0 } of log) {
    if (kind === "board") bets.fill(0);
    if (place === undefined || place === null) continue;
    const paid = kind === "bet" || kind === "raise" ? amount - bets[place] : amount;
    stacks[place] -= paid;
    bets[place] += paid;
  }
  return stacks;
}
