// The game for a screen reader.

import { fill, isolated } from "../text.js";
import * as words from "./words.js";

/** @import { Fact } from "../room/news.js" */
/** @import { Row, State } from "./frames.js" */

/**
 * @param {State} state
 * @returns {Fact[]}
 */
export function commentary(state) {
  const { game, room } = state;
  const { last_move: last, board } = game;
  const finished = game.phase === "finished";
  return [
    [`move ${last?.row} ${last?.column}`, last && words.move(last, board)],
    [`score ${game.lines.length}`, game.lines.length > 0 && score(board)],
    ["ending", finished && words.reason(game)],
    [`${game.phase} ${game.turn}`, !room.paused && words.headline(state)],
  ];
}

/** @param {Row[]} board */
const score = ([one, other]) =>
  fill(gettext("%(one)s has %(ones)s, and %(other)s has %(others)s."), {
    one: isolated(words.nameOf(one)),
    ones: one.score,
    other: isolated(words.nameOf(other)),
    others: other.score,
  });
