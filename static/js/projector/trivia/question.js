// The question: alone while it is read aloud, then with its choices, then with how the room did.

import { drawList, find, say, write } from "../../dom.js";
import { ClipPlayer } from "../../questions/clip.js";
import { drawProse } from "../../questions/prose.js";
import { drawSolution, KINDS, rightCount, terms } from "../../questions/registry.js";
import { number } from "../../text.js";
import { drawPrompt } from "../../questions/prompt.js";
import { clipCue, drawCredit } from "../../trivia/prompt.js";
import * as words from "../../trivia/words.js";

/** @import { Question, State } from "../../trivia/frames.js" */
/** @import { Line } from "../../questions/registry.js" */

const player = new ClipPlayer();
/** @type {number | undefined} */
let replays;

/** @param {State} state */
export function drawQuestion(state) {
  const { game } = state;
  const question = game.phase === "finished" ? null : game.question;
  const scene = find("#question");
  scene.hidden = !question;
  find("#answered").hidden = game.phase !== "question";
  drawCredit(question);
  player.show(question?.clip ?? null, { ...clipCue(state, replays), plays: true });
  replays = game.replays;
  if (!question) return;
  const { secretChoices, plain = false, lines } = KINDS[question.kind];
  scene.dataset.kind = question.kind;
  scene.style.setProperty("--letters", String(question.text.length));
  scene.classList.toggle("void", question.void);
  scene.classList.toggle("plain", plain);
  write(find("#instruction"), game.tie_break ? words.tiedOnly(state) : instruction(question));
  drawPrompt(question);
  drawLines(question, game.phase === "reading" ? [] : lines(question, game.answered));
  find("#on-phones").hidden = !secretChoices || game.phase !== "question";
  drawSolution(question);
  write(find("#answered span"), words.answered(state));
  find("#answered").style.setProperty(
    "--share",
    String(game.answered / (words.expected(state) || 1)),
  );
}

/** @param {Question} question */
function instruction(question) {
  if (question.void) return gettext("This question was voided.");
  const marked = question.correct?.length && !KINDS[question.kind].secretChoices;
  return marked ? rightCount(question) : terms(question);
}

/**
 * @param {Question} question
 * @param {Line[]} lines
 */
function drawLines(question, lines) {
  const most = Math.max(1, ...lines.map((line) => line.count ?? 0));
  drawList(
    find("#choices"),
    lines,
    "#choice",
    (_, index) => index,
    (tile, { text, picture, partner = "", key = "", count, right, removed = false }, index) => {
      tile.style.setProperty("--n", String(index));
      write(find("kbd", tile), key);
      drawProse(find(".text", tile), question, text, picture);
      drawProse(find(".partner", tile), question, partner);
      find(".partner", tile).hidden = !partner;
      say(find(".count", tile), count !== undefined && number(count));
      find(".bar", tile).hidden = count === undefined;
      find(".mark", tile).hidden = !right;
      tile.style.setProperty("--share", String((count ?? 0) / most));
      tile.classList.toggle("right", right === true);
      tile.classList.toggle("removed", removed);
    },
  );
}
