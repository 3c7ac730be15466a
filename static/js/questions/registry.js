// The kinds of question. Each has a module in `kinds/`, which registers it before any is drawn.

import { find, make } from "../dom.js";
import { fill, number } from "../text.js";
import { drawProse } from "./prose.js";

/** @import { Question } from "../frames.js" */
/** @typedef {number | number[] | string} Given */
/**
 * What a pad draws.
 * @typedef {object} Moment
 * @property {Question} question
 * @property {Given | null} given
 * @property {boolean | null} right
 * @property {boolean} mayStillAnswer
 * @property {boolean} open They may, and the room is not paused.
 */
/** @typedef {{submit: () => void, redraw: () => void}} Hooks */
/**
 * Where a question is answered on a phone.
 * @typedef {object} Pad
 * @property {string} element The id of its part of `questions/pad.html`. Any may fill `own-pad`.
 * @property {string} field The field of the `answer` command that it fills.
 * @property {() => Given | null} draft The answer so far, or null if there is nothing to send.
 * @property {(moment: Moment) => void} show
 * @property {() => void} [focus]
 */
/**
 * A choice or an answer on the big screen.
 * @typedef {object} Line
 * @property {string} text
 * @property {string} [picture]
 * @property {string} [partner] What it is matched with.
 * @property {string} [key]
 * @property {number} [count]
 * @property {boolean} [right]
 * @property {boolean} [removed]
 */
/**
 * @typedef {object} Kind
 * @property {new (question: Question, hooks: Hooks) => Pad} Pad
 * @property {(question: Question, answered: number) => Line[]} lines
 * @property {string} instruction
 * @property {boolean} [secretChoices] Its lines are what people answered, from the reveal on.
 * @property {boolean} [plain] Its lines have no colours of their own.
 * @property {boolean} [unscored]
 * @property {boolean} [openToAppeal]
 * @property {(text: string) => string} [inWords] How a stored answer is shown, if not as it is.
 * @property {(question: Question, given: Given) => string | false} [praise] In place of “Right!”.
 * @property {boolean} [showsEveryAnswer] So the host may strike any.
 * @property {string} [thanks] For an answer that is neither right nor wrong.
 * @property {(question: Question) => string[]} [key] The pieces of its key, if not its choices.
 * @property {string} [separator] Between the parts of its key.
 * @property {(question: Question, count: number) => string | false} [rightCount] If not the usual.
 */

/** @type {Record<string, Kind>} */
export const KINDS = {};

/**
 * @param {Pad} pad
 * @param {Moment} moment
 */
export function drawPad(pad, moment) {
  for (const id of ["choices", "order", "entry", "own-pad"])
    find(`#${id}`).hidden = id !== pad.element;
  pad.show(moment);
}

/** How to answer, and for how many points.
 * @param {Question} question */
export function terms({ kind, weight }) {
  const stakes = [gettext("No points"), "", gettext("Double points")][weight];
  return [KINDS[kind].instruction, !KINDS[kind].unscored && stakes].filter(Boolean).join(" · ");
}

/** The right answer, from the reveal on.
 * @param {Question} question */
export const solution = (question) => piecesOfTheKey(question).join("");

/** The box that gives it, for a kind whose choices were secret.
 * @param {Question} question */
export function drawSolution(question) {
  const pieces = KINDS[question.kind].secretChoices ? piecesOfTheKey(question) : [];
  const [box, key] = [find("#solution"), JSON.stringify([pieces, question.right_count])];
  box.hidden = !pieces.length;
  if (box.dataset.key === key) return;
  box.dataset.key = key;
  const spans = pieces.map(() => make("span"));
  spans.forEach((span, index) => drawProse(span, question, pieces[index]));
  find(":scope > strong", box).replaceChildren(...spans);
  find(":scope > span", box).textContent = "right_count" in question ? rightCount(question) : "";
}

/** @param {Question} question */
function piecesOfTheKey(question) {
  const { kind, choices, correct = [], tolerance } = question;
  const { key, separator = ", " } = KINDS[kind];
  const listed = () =>
    correct.flatMap((each) => [separator, inWords(question, choices[each])]).slice(1);
  const margin = tolerance ? [` ± ${inWords(question, String(tolerance))}`] : [];
  return [...(key?.(question) ?? listed()), ...margin];
}

/**
 * @param {Question} question
 * @param {string} text
 */
export const inWords = ({ kind }, text) => KINDS[kind].inWords?.(text) ?? text;

/** @param {Question} question */
export function rightCount(question) {
  const count = question.right_count ?? 0;
  const sentence =
    KINDS[question.kind].rightCount?.(question, count) ||
    ngettext("%(count)s player got it", "%(count)s players got it", count);
  return count ? fill(sentence, { count: number(count) }) : gettext("Nobody got it");
}
