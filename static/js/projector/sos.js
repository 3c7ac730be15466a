import { find, write } from "../dom.js";
import { drawTable } from "../sos/table.js";
import * as words from "../sos/words.js";
import { Projector } from "./projector.js";

/** @import { State } from "../sos/frames.js" */
/** @import { Cues } from "./projector.js" */

new Projector(draw);

/**
 * @param {State} state
 * @returns {Cues}
 */
function draw(state) {
  const { game, room } = state;
  const finished = game.phase === "finished";
  const commentary = words.subline({ ...state, can_control: false });
  find("#table").hidden = game.phase === "lobby";
  write(find("#commentary"), commentary);
  for (const goal of ["#goal", "#goal-to-come"]) write(find(goal), words.goal(room.settings));
  drawTable(game, false);
  const mayStart = finished && game.next_pair.length === 2;
  return {
    headline: words.headline(state),
    announcement: `${commentary} ${words.headline(state)}`,
    seconds: room.settings.seconds,
    next: mayStart ? { type: "start", label: gettext("Play again") } : null,
    tune: finished ? "fanfare" : game.last_move?.spans.length ? "reveal" : "move",
    waiting: game.phase === "lobby",
  };
}
