// The question: alone while it is read aloud, then with its choices, then with how the room did.

import { drawList, find, say, write } from "../../dom.js";
import { number } from "../../text.js";
import { drawCredit, drawPicture } from "../../trivia/prompt.js";
import * as words from "../../trivia/words.js";

/** @import { Question, State } from "../../trivia/frames.js" */
/** @typedef {{text: string, key?: string, count?: number, right?: boolean, removed?: boolean}} Line */

/** @param {State} state */
export function drawQuestion(state) {
  const { game, room } = state;
  const question = game.phase === "finished" ? null : game.question;
  const scene = find("#question");
  scene.hidden = !question;
  find("#answered").hidden = game.phase !== "question";
  drawCredit(question);
  if (!question) return;
  const listed = isListed(question);
  scene.dataset.kind = question.kind;
  scene.style.setProperty("--letters", String(question.text.length));
  scene.classList.toggle("void", question.void);
  scene.classList.toggle("plain", !listed || question.kind === "order");
  write(find("#instruction"), instruction(question));
  write(find("#question-text"), question.text);
  drawPicture(question.picture, room.code);
  drawLines(listed ? choices(question) : given(question, game.answered));
  find("#on-phones").hidden = listed || game.phase !== "question";
  find("#solution").hidden = listed || !question.correct;
  write(find("#solution strong"), words.solution(question));
  write(find("#solution span"), words.rightCount(question));
  say(find("#explanation"), question.explanation);
  write(find("#answered span"), words.answered(state));
  find("#answered").style.setProperty("--share", String(game.answered / (room.players || 1)));
}

/** @param {Question} question */
const isListed = ({ kind }) => kind !== "typed" && kind !== "number";

/** @param {Question} question */
function instruction(question) {
  if (question.void) return gettext("This question was voided.");
  const marked = question.correct?.length && isListed(question);
  return marked ? words.rightCount(question) : words.terms(question);
}

/**
 * @param {Question} question
 * @returns {Line[]}
 */
function choices({ kind, choices, removed, correct, spread }) {
  if (kind === "order") {
    return (correct ?? [...choices.keys()]).map((choice, place) => ({
      text: choices[choice],
      key: correct ? String(place + 1) : "?",
      count: spread?.[choice],
      right: Boolean(correct),
    }));
  }
  return choices.map((text, choice) => ({
    text,
    key: String(choice + 1),
    count: spread?.[choice],
    right: correct?.includes(choice),
    removed: !correct && removed.includes(choice),
  }));
}

/**
 * @param {Question} question
 * @param {number} answered
 * @returns {Line[]}
 */
function given({ given }, answered) {
  if (!given) return [];
  const count = given.reduce((left, answer) => left - answer.count, answered);
  return count > 0 ? [...given, { text: gettext("Other answers"), count }] : given;
}

/** @param {Line[]} lines */
function drawLines(lines) {
  const most = Math.max(1, ...lines.map((line) => line.count ?? 0));
  drawList(
    find("#choices"),
    lines,
    "#choice",
    (_, index) => index,
    (tile, { text, key = "", count, right, removed = false }) => {
      write(find("kbd", tile), key);
      write(find(".text", tile), text);
      say(find(".count", tile), count !== undefined && number(count));
      find(".bar", tile).hidden = count === undefined;
      find(".mark", tile).hidden = !right;
      tile.style.setProperty("--share", String((count ?? 0) / most));
      tile.classList.toggle("right", right === true);
      tile.classList.toggle("removed", removed);
    },
  );
}
