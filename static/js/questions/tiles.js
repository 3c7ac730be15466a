// What the kinds with answer tiles share.

import { drawList, find, say, write } from "../dom.js";
import { playerCount } from "../text.js";
import { drawChoice } from "./prose.js";

/** @import { Question } from "../frames.js" */
/** @import { Hooks, Line, Moment } from "./registry.js" */

export class Tiles {
  element = "choices";
  /** @type {number[]} */
  selected = [];

  /**
   * @param {Question} _question
   * @param {Hooks} hooks
   */
  constructor(_question, hooks) {
    this.hooks = hooks;
  }

  /**
   * @param {Moment} moment
   * @param {number[]} mine
   * @param {(index: number) => void} press
   */
  drawTiles(moment, mine, press) {
    drawList(
      find("#choices"),
      moment.question.choices,
      "#choice",
      (_, index) => index,
      (tile, _, index) => {
        drawTile(tile, index, mine.includes(index), moment);
        tile.onclick = () => moment.open && press(index);
      },
    );
  }
}

/**
 * @param {Question} question
 * @returns {Line[]}
 */
export function choiceLines({ choices, pictures, removed, correct, spread }) {
  return choices.map((text, choice) => ({
    text,
    picture: pictures[choice],
    key: String(choice + 1),
    count: spread?.[choice],
    right: correct?.includes(choice),
    removed: !correct && removed.includes(choice),
  }));
}

/**
 * @param {HTMLElement} tile
 * @param {number} index
 * @param {boolean} mine
 * @param {Moment} moment
 */
function drawTile(tile, index, mine, { question, given, open, right: myResult }) {
  const { removed, correct, spread } = question;
  const key = correct?.length ? correct : null;
  const right = key ? key.includes(index) : mine ? myResult : null;
  const mark = right ? "✓" : mine && right === false ? "✗" : "";
  write(find("kbd", tile), String(index + 1));
  drawChoice(find(".text", tile), question, index);
  write(find(".mark", tile), mark);
  say(find(".tally", tile), spread && playerCount(spread[index]));
  tile.style.setProperty("--share", String(spread ? spread[index] / Math.max(1, ...spread) : 0));
  tile.classList.toggle("removed", removed.includes(index) && !mine && !correct);
  tile.classList.toggle("correct", Boolean(key && right));
  tile.classList.toggle("faded", key ? !right : !correct && given !== null && !mine);
  tile.setAttribute("aria-pressed", String(mine));
  // Not `disabled`, which would throw a keyboard's focus away between questions.
  tile.setAttribute("aria-disabled", String(!open));
}
