// Placing a letter by touch, mouse or keyboard. The grid is one stop for the Tab key.

import { find } from "../dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class GridInput {
  #grid = find("#grid");
  #place;

  /** @param {(move: {row: number, column: number, letter: string}) => void} place */
  constructor(place) {
    this.#place = place;
    this.#grid.onclick = ({ target }) => this.#take(/** @type {HTMLElement} */ (target));
    this.#grid.addEventListener("focusin", ({ target }) => {
      for (const cell of this.#grid.querySelectorAll("button")) {
        cell.tabIndex = cell === target ? 0 : -1;
      }
    });
    find(".sos").onkeydown = (event) => this.#press(event);
  }

  /** Call after drawing: a smaller grid may have lost the cell that Tab stopped at. */
  keepReachable() {
    if (!this.#grid.querySelector('[tabindex="0"]')) find("button", this.#grid).tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const onGrid = this.#grid.contains(target);
    const letter = event.key.toUpperCase();
    if (letter === "S" || letter === "O") {
      /** @type {HTMLInputElement} */ (find(`#letters [value=${letter}]`)).checked = true;
      if (onGrid) this.#take(target);
    } else if (onGrid && event.key in ARROWS) {
      event.preventDefault();
      const [down, across] = ARROWS[event.key];
      const { row, column } = placeOf(target);
      const next = this.#grid.children[row + down]?.children[column + across];
      /** @type {HTMLElement | undefined} */ (next)?.focus();
    }
  }

  /** @param {HTMLElement} cell */
  #take(cell) {
    if (cell.getAttribute("aria-disabled") !== "false") return;
    const { value: letter } = /** @type {HTMLInputElement} */ (find("#letters :checked"));
    this.#place({ ...placeOf(cell), letter });
  }
}

/** @param {HTMLElement} cell */
const placeOf = ({ dataset }) => ({ row: Number(dataset.row), column: Number(dataset.column) });
