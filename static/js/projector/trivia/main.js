import { find, say } from "../../dom.js";
import { fill } from "../../text.js";
import { secondsIn } from "../../trivia/clock.js";
import { commentary } from "../../trivia/commentary.js";
import * as words from "../../trivia/words.js";
import { Projector } from "../projector.js";
import { Ceremony } from "./ceremony.js";
import { drawLobby } from "./lobby.js";
import { drawQuestion } from "./question.js";
import { drawStandings } from "./standings.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Cues } from "../projector.js" */
/** @import { Tune } from "../sound.js" */

/** @type {Record<string, Tune>} */
const TUNES = { question: "question", reveal: "reveal", finished: "fanfare" };

const projector = new Projector(draw);
const ceremony = new Ceremony(() => projector.redraw());

/**
 * @param {State} state
 * @returns {Cues}
 */
function draw(state) {
  const { game } = state;
  drawLobby(state);
  drawQuestion(state);
  drawStandings(state);
  ceremony.show(state);
  say(find("#note"), words.note(game.note) || words.voided(game));
  return {
    headline: headline(state),
    facts: commentary(state),
    seconds: secondsIn(state),
    next: nextStep(state),
    tune: TUNES[game.phase],
    scene: ceremony.overall ? "overall" : "",
    waiting: game.phase === "lobby",
  };
}

/** @param {State} state */
function headline(state) {
  if (ceremony.overall) return words.overall(state);
  const { round } = state.game;
  const heading = words.headline(state);
  const which = fill(gettext("Round %(round)s"), { round });
  return round > 1 ? `${which} · ${heading}` : heading;
}

/**
 * No command at the podium, where one click too many would sweep the winners away.
 * @param {State} state
 * @returns {Cues["next"]}
 */
function nextStep(state) {
  const { game } = state;
  if (game.phase === "lobby") return { type: "start", label: words.startLabel(game) };
  if (game.phase === "finished") return ceremony.nextStep(state);
  return { type: "advance", label: words.advanceLabel(game) };
}
