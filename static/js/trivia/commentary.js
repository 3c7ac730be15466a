// What a screen reader is told of a quiz. Never the clock, nor how many have answered.

import { solution, terms } from "../questions/registry.js";
import { fill, isolated, listed, number } from "../text.js";
import { podiumSteps } from "./podium.js";
import * as words from "./words.js";

/** @import { Fact } from "../room/news.js" */
/** @import { Question, State } from "./frames.js" */

const MOST_NAMES_READ = 3;

/**
 * @param {State} state
 * @returns {Fact[]}
 */
export function commentary(state) {
  const { phase, question, turn } = state.game;
  if (phase === "finished") return podium(state).map((sentence) => [sentence, sentence]);
  if (!question)
    return [words.headline(state), state.game.round_title].map((each) => [`${turn} ${each}`, each]);
  if (phase === "slide")
    return [question.text, question.explanation, question.picture?.alt].map((each) => [
      `${turn} ${each}`,
      each,
    ]);
  if (question.void) return [[`void ${turn}`, gettext("This question was voided.")]];
  const told = [
    ownResult(state),
    ...(question.correct ? reveal(question) : asking(state, question)),
  ];
  // An instant result is not news again at the reveal, which is another turn.
  return told.map((sentence) => [`${question.number} ${sentence}`, sentence]);
}

/**
 * Nothing in a pause, so that the question is read again after it.
 * @param {State} state
 * @param {Question} question
 */
function asking(state, question) {
  const { game, room, you } = state;
  if (room.paused) return [];
  const asked = [words.headline(state), question.text, question.picture?.alt, question.clip?.text];
  if (game.phase === "reading") return asked;
  if (you && you.answer !== null) return [you.right === null && gettext("Locked in.")];
  const choices = question.choices.map((text, index) => `${index + 1}: ${text}`);
  const hints = question.removed.map((index) =>
    fill(gettext("It is not %(answer)s."), { answer: question.choices[index] }),
  );
  return [
    ...asked,
    terms(question),
    Object.values(question.details).flat().join("; "),
    choices.join("; "),
    ...hints,
  ];
}

/** @param {State} state */
function ownResult(state) {
  const { game, you } = state;
  if (!you) return null;
  if (you.right !== null) return words.result(state);
  if (game.phase !== "reveal") return null;
  return you.answer === null ? gettext("You did not answer.") : words.thanks(game);
}

/** @param {Question} question */
function reveal(question) {
  const answer = solution(question);
  return [answer && fill(gettext("The answer is %(answer)s."), { answer }), question.explanation];
}

/** @param {State} state */
function podium(state) {
  const { you } = state;
  const steps = podiumSteps(state);
  const runnersUp = steps
    .filter(({ rank, places }) => rank > 1 && places.length <= MOST_NAMES_READ)
    .map(({ rank, places }) => {
      const names = listed(places.map(({ name }) => isolated(name)));
      return fill(gettext("Place %(rank)s: %(names)s."), { rank, names });
    });
  const [rank, score] = state.game.rounds ? [you?.total_rank, you?.total] : [you?.rank, you?.score];
  const own = you?.placed &&
    Boolean(rank) && { rank: number(rank ?? 0), score: number(score ?? 0) };
  const standing = gettext("You are in place %(rank)s, with a score of %(score)s.");
  return [
    words.headline(state),
    ...runnersUp,
    own && steps.length ? fill(standing, own) : "",
    words.overall(state),
  ];
}
