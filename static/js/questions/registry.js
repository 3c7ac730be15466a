// The kinds of question. Each has a module in `kinds/`, which registers it before any is drawn.

import { find } from "../dom.js";
import { fill, number } from "../text.js";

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
 * @property {string} element The id of its part of `questions/pad.html`.
 * @property {string} field The field of the `answer` command that it fills.
 * @property {() => Given | null} draft The answer so far, or null if there is nothing to send.
 * @property {(moment: Moment) => void} show
 * @property {() => void} [focus]
 */
/**
 * A choice or an answer on the big screen.
 * @typedef {{text: string, key?: string, count?: number, right?: boolean, removed?: boolean}} Line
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
  for (const id of ["choices", "order", "entry"]) find(`#${id}`).hidden = id !== pad.element;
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
export function solution(question) {
  const { kind, choices, correct = [], tolerance } = question;
  const parts = correct.map((choice) => inWords(question, choices[choice]));
  const answer = parts.join(KINDS[kind].separator ?? ", ");
  return tolerance ? `${answer} ± ${inWords(question, String(tolerance))}` : answer;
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
