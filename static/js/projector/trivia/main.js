import { find, say } from "../../dom.js";
import { fill } from "../../text.js";
import { secondsIn } from "../../trivia/clock.js";
import { commentary } from "../../trivia/commentary.js";
import { drawTable, drawTitleCard } from "../../trivia/night.js";
import * as words from "../../trivia/words.js";
import { Projector } from "../projector.js";
import { Ceremony } from "./ceremony.js";
import { drawLobby } from "./lobby.js";
import { drawQuestion } from "./question.js";
import { drawStandings } from "./standings.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Cues } from "../projector.js" */
/** @import { Tune } from "../music.js" */

/** @type {Record<string, Tune>} */
const TUNES = { intro: "question", question: "question", reveal: "reveal", finished: "fanfare" };

const OVERTIME_MS = 1_000;

let overtime = 0;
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
  watchForOvertime(state);
  drawTitleCard(state);
  ceremony.show(state);
  drawTable(state, Boolean(game.table?.by_the_host) || ceremony.showsTable);
  say(
    find("#note"),
    (state.room.settings.rehearsal && gettext("This is a rehearsal. No result is kept.")) ||
      words.note(game.note) ||
      words.voided(game),
  );
  return {
    headline: headline(state),
    facts: commentary(state),
    seconds: secondsIn(state),
    next: nextStep(state),
    tune: game.phase === "finished" && !game.final ? "reveal" : TUNES[game.phase],
    music: musicFor(state),
    countsIn: game.phase === "lobby",
    scene: ceremony.overall ? "overall" : "",
    waiting: game.phase === "lobby",
  };
}

/**
 * None over a clip, nor while the host is speaking.
 * @param {State} state
 * @returns {Cues["music"]}
 */
function musicFor({ game: { phase, question, deadline } }) {
  if (question?.clip) return undefined;
  if (phase === "question") return deadline ? "clock" : undefined;
  return phase === "marking" || (phase === "slide" && deadline) ? "lobby" : undefined;
}

/** No frame marks the moment when only those with extra time can still answer. @param {State} state */
function watchForOvertime({ game }) {
  clearTimeout(overtime);
  const isTimed = game.phase === "question" && !game.sheets && game.deadline;
  const wait = isTimed ? (game.deadline ?? 0) + OVERTIME_MS - projector.now() : Infinity;
  find("#overtime").hidden = wait > 0;
  if (wait > 0 && isTimed) overtime = setTimeout(() => projector.redraw(), wait);
}

/** @param {State} state */
function headline(state) {
  if (ceremony.overall) return words.overall(state);
  const { round, rounds, round_title, phase, tie_break } = state.game;
  const heading = words.headline(state);
  const isAsking = ["reading", "question", "reveal"].includes(phase) && !tie_break;
  if (rounds) return isAsking && round_title ? `${round_title} · ${heading}` : heading;
  const which = fill(gettext("Round %(round)s"), { round });
  return round > 1 ? `${which} · ${heading}` : heading;
}

/**
 * No command at the last podium, where one click too many would sweep the winners away.
 * @param {State} state
 * @returns {Cues["next"]}
 */
function nextStep(state) {
  const { game } = state;
  const advance = { type: /** @type {const} */ ("advance"), label: words.advanceLabel(game) };
  if (game.table?.by_the_host) return advance;
  if (game.phase === "lobby")
    return {
      type: "start",
      label: words.startLabel(game),
      countsIn: !game.rounds && !game.deadline,
    };
  if (game.final) return ceremony.nextStep(state);
  return { ...advance, countsIn: game.phase === "intro" };
}
