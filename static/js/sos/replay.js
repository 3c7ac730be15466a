// Steps through a finished game.

import { find, write } from "../dom.js";
import { fill } from "../text.js";
import { drawTable } from "./table.js";
import * as words from "./words.js";

/** @import { Person } from "../frames.js" */
/** @import { Game, Move } from "./frames.js" */
/** @import { Position } from "./table.js" */
/** @typedef {Pick<Game, "winners" | "ending"> & {size: number, players: Person[], moves: Move[]}} GameRecord */

/** @type {GameRecord} */
const record = JSON.parse(find("#record").textContent ?? "");
const total = record.moves.length;
const buttons = [...find(".steps").querySelectorAll("button")];
let shown = 0;

/** @param {string | undefined} key */
function stepFor(key = "") {
  const step = { Home: 0, ArrowLeft: shown - 1, ArrowRight: shown + 1, End: total }[key];
  return step === undefined ? null : Math.min(Math.max(step, 0), total);
}

/**
 * @param {number} step
 * @returns {Position}
 */
function positionAfter(step) {
  const moves = record.moves.slice(0, step);
  const cells = Array.from({ length: record.size }, () => Array(record.size).fill("."));
  for (const { row, column, letter } of moves) cells[row][column] = letter;
  const lines = moves.flatMap(({ player, spans }) =>
    spans.map(([start, end]) => ({ player, start, end })),
  );
  return {
    grid: cells.map((row) => row.join("")),
    board: record.players.map((person) => ({
      ...person,
      score: lines.filter((line) => line.player === person.player).length,
    })),
    lines,
    last_move: moves.at(-1) ?? null,
    to_move: record.moves[step]?.player ?? null,
    winners: step === total ? record.winners : [],
  };
}

/** @param {number | null} step */
function show(step) {
  shown = step ?? shown;
  const position = positionAfter(shown);
  const { board, last_move } = position;
  const outcome = { ...record, board };
  const caption = [
    fill(gettext("Move %(shown)s of %(total)s."), { shown, total }),
    last_move && words.move(last_move, board),
    shown === total && `${words.reason(outcome)} ${words.verdict(outcome)}`,
  ];
  drawTable(position, false);
  write(find("#caption"), caption.filter(Boolean).join(" "));
  for (const button of buttons) {
    button.setAttribute("aria-disabled", String(stepFor(button.dataset.key) === shown));
  }
}

for (const button of buttons) button.onclick = () => show(stepFor(button.dataset.key));
document.addEventListener("keydown", (event) => {
  // Alt and an arrow is the browser's own Back or Forward.
  if (event.altKey || event.metaKey || stepFor(event.key) === null) return;
  event.preventDefault();
  show(stepFor(event.key));
});
show(0);
