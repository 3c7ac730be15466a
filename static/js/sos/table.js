// The two scores, the grid and its strikes.

import { drawList, find, scaleWithWidth, write, writeName } from "../dom.js";
import * as words from "./words.js";

/** @import { Person } from "../frames.js" */
/** @import { Game } from "./frames.js" */
/** @typedef {Person & Partial<Game["board"][0]> & {score: number}} Row */
/**
 * What both the room and a replay draw.
 * @typedef {Pick<Game, "grid" | "lines" | "last_move" | "to_move" | "winners"> & {board: Row[]}} Position
 */

const SVG = "http://www.w3.org/2000/svg";

scaleWithWidth(find(".sheet"));

/**
 * @param {Position} position
 * @param {boolean} playable Whether the viewer may take an empty cell.
 */
export function drawTable(position, playable) {
  drawScores(position);
  drawGrid(position, playable);
  drawStrikes(position);
}

/**
 * @param {Position} position
 * @param {number} player
 */
const sideOf = ({ board }, player) => String(board.findIndex((row) => row.player === player));

/** @param {Position} position */
function drawScores({ board, to_move, winners }) {
  drawList(find("#duel"), board, "#duellist", byPlace, (item, row, side) => {
    item.dataset.side = String(side);
    item.setAttribute("aria-current", String(row.player === to_move));
    item.classList.toggle("winner", winners.includes(row.player));
    writeName(item, words.nameOf(row));
    write(find("b", item), String(row.score));
    write(find("small", item), words.status(row));
  });
}

/**
 * @param {Position} position
 * @param {boolean} playable
 */
function drawGrid(position, playable) {
  const { grid, last_move: last } = position;
  find("#grid").style.setProperty("--size", String(grid.length));
  drawList(find("#grid"), grid, "#grid-row", byPlace, (line, letters, row) => {
    drawList(line, [...letters], "#grid-cell", byPlace, (cell, character, column) => {
      const letter = character === "." ? "" : character;
      const isLast = last?.row === row && last.column === column;
      const scorers = letter ? scorersThrough(position, row, column) : [];
      Object.assign(cell.dataset, {
        row,
        column,
        side: isLast ? sideOf(position, last.player) : "",
      });
      write(cell, letter);
      cell.classList.toggle("last", isLast);
      cell.setAttribute("aria-label", words.cell(row, column, letter, scorers));
      cell.setAttribute("aria-disabled", String(!playable || Boolean(letter)));
    });
  });
}

/**
 * @param {Position} position
 * @param {number} row
 * @param {number} column
 */
function scorersThrough({ board, lines }, row, column) {
  const through = lines.filter(({ start, end }) => {
    const middle = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
    return [start, middle, end].some(([y, x]) => y === row && x === column);
  });
  return board.filter(({ player }) => through.some((line) => line.player === player));
}

/** @param {Position} position */
function drawStrikes(position) {
  const size = position.grid.length;
  const strikes = position.lines.map(({ player, start: [y1, x1], end: [y2, x2] }) => {
    const strike = document.createElementNS(SVG, "line");
    strike.dataset.side = sideOf(position, player);
    for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) {
      strike.setAttribute(name, String(value));
    }
    return strike;
  });
  // One unit is a cell, and whole numbers are the cells' centres.
  find("#strikes").setAttribute("viewBox", `-0.5 -0.5 ${size} ${size}`);
  find("#strikes").replaceChildren(...strikes);
}

/**
 * @param {unknown} _
 * @param {number} index
 */
const byPlace = (_, index) => index;
