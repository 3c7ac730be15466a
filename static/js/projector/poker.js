import { find, write } from "../dom.js";
import { inHand, secondsIn } from "../poker/facts.js";
import { RunOut } from "../poker/run-out.js";
import { drawStandings } from "../poker/standings.js";
import { drawTable } from "../poker/table.js";
import * as words from "../poker/words.js";
import { Projector } from "./projector.js";

/** @import { State } from "../poker/frames.js" */
/** @import { Cues } from "./projector.js" */

/** @type {Projector<State>} */
const projector = new Projector(draw);
const runOut = new RunOut(() => projector.redraw());

/**
 * @param {State} whole
 * @returns {Cues}
 */
function draw(whole) {
  const state = runOut.soFar(whole);
  const { game } = state;
  write(find("#stakes"), words.stakes(state));
  drawTable(state, null);
  drawStandings(state, () => projector.now());
  const mayDeal = !inHand(game) && whole.game.phase !== "finished" && !words.missing(state);
  return {
    headline: words.headline(state, false),
    seconds: secondsIn(state),
    next: mayDeal ? { type: "start", label: words.dealing(state) } : null,
    tune: game.phase === "settled" ? "reveal" : "move",
    waiting: game.phase === "waiting",
  };
}
