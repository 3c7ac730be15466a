import { find, write } from "../dom.js";
import { inHand, secondsIn } from "../poker/facts.js";
import { drawTable } from "../poker/table.js";
import * as words from "../poker/words.js";
import { Projector } from "./projector.js";

/** @import { State } from "../poker/frames.js" */
/** @import { Cues } from "./projector.js" */

new Projector(draw);

/**
 * @param {State} state
 * @returns {Cues}
 */
function draw(state) {
  const { game, room } = state;
  write(find("#stakes"), words.stakes(room.settings));
  drawTable(state, null);
  const mayDeal = !inHand(game) && !words.missing(state);
  return {
    headline: words.headline(state, false),
    seconds: secondsIn(state),
    next: mayDeal ? { type: "start", label: gettext("Deal") } : null,
    tune: game.phase === "settled" ? "reveal" : "move",
    waiting: game.phase === "waiting",
  };
}
