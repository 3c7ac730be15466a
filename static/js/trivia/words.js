// Everything that the trivia page says.

import { KINDS, terms } from "../questions/registry.js";
import { fill, isolated, listed, number } from "../text.js";
import { namesOf } from "./night.js";
import { isWon } from "./places.js";
import { podiumSteps, roundSteps, totalSteps } from "./podium.js";

/** @import { SettingsForm } from "../room/settings-form.js" */
/** @import { Game, State } from "./frames.js" */
/** @import { Step } from "../podium.js" */

const WINNERS_NAMED = 3;

/** @param {State} state */
export function headline(state) {
  const { game, room } = state;
  if (game.table?.by_the_host && game.phase !== "question") return gettext("The scores so far");
  if (game.phase === "finished") return game.rounds ? ofTheNight(state) : winners(state);
  if (game.tie_break) return gettext("Tie-break");
  if (game.phase === "marking") return gettext("Sheets are in");
  if (game.phase === "intro")
    return game.rounds
      ? fill(gettext("Round %(number)s of %(of)s"), roundCounts(game))
      : gettext("Get ready");
  if (game.phase === "slide") return game.quiz?.title ?? "";
  if (game.question) {
    const [number, of] = game.progress;
    return fill(gettext("Question %(number)s of %(of)s"), { number, of });
  }
  if (game.deadline) return gettext("Starting soon");
  if (!room.players) return gettext("Waiting for players");
  return state.can_control
    ? gettext("Ready when you are")
    : gettext("Waiting for the host to start");
}

/**
 * @param {State} state
 * @param {SettingsForm} form
 */
export function subline(state, form) {
  const { game, room, you } = state;
  if (game.tie_break) return tiedOnly(state);
  if (game.phase === "finished" && game.rounds)
    return game.final ? gettext("Thanks for playing.") : "";
  if (game.phase === "lobby") {
    return you ? gettext("You're in. Questions will appear here.") : "";
  }
  if (game.phase === "finished") {
    if (!isWon(game)) return whyNobodyWon(state);
    if (!game.deadline) return gettext("Thanks for playing.");
    const again = room.settings.style.after_round === "new_round";
    return again
      ? gettext("A new round starts in a moment.")
      : gettext("Back to the lobby in a moment.");
  }
  if (!game.question) return "";
  const { category, difficulty } = game.question;
  if (category)
    return `${form.label("category", category)} · ${form.label("difficulty", difficulty)}`;
  return [game.round_title, terms(game.question)].filter(Boolean).join(" · ");
}

/** @param {State} state */
export const tiedOnly = (state) =>
  fill(gettext("For %(names)s. The nearest wins."), { names: namesOf(state.game.tied, state) });

/** @param {State} state */
export const whyNobodyWon = ({ game: { counted }, room }) =>
  room.settings.scores === "hidden"
    ? gettext("Thanks for playing.")
    : counted
      ? gettext("Nobody wins this round.")
      : gettext("Nobody answered, so this round does not count.");

/** @param {string | null} code */
export function note(code) {
  return {
    widened_difficulty: gettext(
      "There are too few new questions at that difficulty, so this round has others too.",
    ),
    widened_category: gettext(
      "There are too few questions in that category, so this round has others too.",
    ),
    question_changed: gettext("Staff changed this question, so it is asked afresh."),
    aborted: gettext("Everyone had gone, so the last round was called off."),
    no_questions: gettext("The question bank is empty. Staff can restore questions in the admin."),
    quiz_gone: gettext(
      "That quiz has been deleted or emptied. The host can choose another, or start with questions from the bank.",
    ),
  }[code ?? ""];
}

/** How many can answer. @param {Pick<State, "game" | "room">} state */
export const expected = ({ game, room }) =>
  game.tie_break ? game.tied.length : room.players - game.on_paper;

/** @param {State} state */
export function answered({ game, room }) {
  const counts = { answered: number(game.answered), players: number(expected({ game, room })) };
  return fill(gettext("%(answered)s of %(players)s answered"), counts);
}

/** Which of the round's questions do not count.
 * @param {Game} game */
export function voided({ phase, question, voided: numbers }) {
  // The verdict says so.
  if (question?.void && phase !== "finished") return null;
  const sentence = ngettext(
    "Question %(numbers)s was voided, and does not count.",
    "Questions %(numbers)s were voided, and do not count.",
    numbers.length,
  );
  return numbers.length > 0 && fill(sentence, { numbers: listed(numbers.map(number)) });
}

/**
 * @param {State} state
 * @param {boolean} timeIsUp
 */
export function verdict(state, timeIsUp) {
  const { game, you } = state;
  if (game.phase === "reading") return gettext("Get ready. Answers open in a moment.");
  if (game.phase === "slide") return "";
  const open = game.phase === "question";
  const progress = timeIsUp ? gettext("Time is up.") : answered(state);
  if (game.question?.void) return gettext("This question was voided.");
  if (!you || you.answer === null)
    return you && !open && !game.tie_break ? gettext("You did not answer.") : progress;
  if (open) return [soFar(state), progress].join(" · ");
  return you.right === null ? thanks(game) : result(state);
}

/** Where the viewer stands, and how far the next is ahead. @param {State} state */
export function place({ game, you }) {
  const rank = game.round_number > 1 ? you?.total_rank : you?.rank;
  const isScored = game.question && !KINDS[game.question.kind].unscored && !game.tie_break;
  if (!you || !rank || !isScored || (rank === 1 && !you.total)) return "";
  const values = { rank: number(rank), points: number(you.behind ?? 0) };
  const behind = ngettext(
    "Place %(rank)s, %(points)s point behind the next",
    "Place %(rank)s, %(points)s points behind the next",
    you.behind ?? 0,
  );
  if (you.behind) return fill(behind, values);
  return rank === 1 ? gettext("You lead!") : fill(gettext("Place %(rank)s"), values);
}

/** @param {Game} game */
export const thanks = ({ question }) =>
  (question && KINDS[question.kind].thanks) || gettext("Thanks for voting.");

/** With no full stop, since more follows it. @param {State} state */
function soFar(state) {
  if (state.you?.right === null)
    return state.game.sheets ? gettext("On your sheet") : gettext("Locked in");
  return state.you?.right || state.you?.points ? result(state) : gettext("Wrong");
}

/** @param {Game} game */
export function startLabel(game) {
  if (game.phase === "lobby" && game.round_number > 1)
    return fill(gettext("Go on with round %(number)s"), roundCounts(game));
  if (game.phase === "finished") return gettext("Play again");
  return game.deadline ? gettext("Start now") : gettext("Start");
}

/** @param {Game} game */
export function advanceLabel(game) {
  const { phase, question, table, sheets, progress } = game;
  if (table?.by_the_host) return table.hides ? gettext("Next place") : gettext("Hide the table");
  if (phase === "finished")
    return isTieBreakDue(game) ? gettext("Tie-break") : gettext("Next round");
  if (phase === "intro") return gettext("Begin the round");
  if (phase === "marking") return gettext("Read out the answers");
  if (phase === "reading")
    return question?.seconds ? gettext("Start the clock") : gettext("Take answers");
  if (phase === "question" && !sheets) return gettext("Reveal the answer");
  const isLast =
    question?.number === question?.of ||
    (sheets && phase === "reveal" && progress[0] === progress[1]);
  if (isLast && sheets && phase !== "reveal") return gettext("Collect the sheets");
  if (isLast && game.round_number < game.rounds) return gettext("Show the scores");
  if (isLast) return gettext("Show the winners");
  if (phase === "slide") return gettext("Next");
  return sheets && phase === "reveal" ? gettext("Next answer") : gettext("Next question");
}

/** @param {Game} game */
const isTieBreakDue = ({ final, round_number, rounds }) => !final && round_number === rounds;

/** @param {Game} game */
const roundCounts = ({ round_number, rounds }) => ({ number: round_number, of: rounds });

/** Only the last podium says who wins. @param {State} state */
function ofTheNight(state) {
  const [top] = podiumSteps(state);
  if (isTieBreakDue(state.game)) return gettext("A tie for first place!");
  if (!state.game.final)
    return fill(gettext("After round %(number)s of %(of)s"), roundCounts(state.game));
  if (top?.count !== 1) return top ? victory(top, state.game) : gettext("The night is over");
  return fill(gettext("The night goes to %(names)s!"), { names: isolated(top.places[0].name) });
}

/**
 * @param {State} state
 * @param {SettingsForm} form
 */
export function settings({ room, game: { quiz } }, form) {
  const { category, difficulty, hints, timers, scoring, streak } = room.settings;
  const seconds = timers && room.settings.seconds;
  const questions = quiz ? quiz.questions - quiz.slides : room.settings.questions;
  const filters = [form.label("category", category), form.label("difficulty", difficulty)];
  return [
    ...(quiz ? [quiz.title || gettext("A deleted quiz")] : filters),
    fill(ngettext("%(count)s question", "%(count)s questions", questions), { count: questions }),
    seconds ? fill(gettext("%(seconds)s s each"), { seconds }) : gettext("No clock"),
    ...(hints && seconds ? [gettext("Hints")] : []),
    ...(seconds ? [form.label("scoring", scoring)] : []),
    ...(room.settings.jokers ? [gettext("Jokers")] : []),
    ...(streak ? [gettext("Streak bonus")] : []),
  ];
}

/** @param {State} state */
export function result({ you, game: { question } }) {
  if (!you || !question || you.answer === null) return "";
  if (you.close) return gettext("Close. The host may still accept it.");
  const points = you.points ?? 0;
  const change = points > 0 ? `+${number(points)}` : points < 0 ? number(points) : "";
  const praise = KINDS[question.kind].praise?.(question, you.answer) || gettext("Right!");
  const otherwise = points > 0 ? gettext("Partly right.") : gettext("Wrong.");
  return [you.right ? praise : otherwise, change].join(" ").trim();
}

/** @param {State} state */
function winners(state) {
  const [top] = roundSteps(state);
  if (!top) return gettext("The round is over");
  if (top.count !== 1 || state.game.round === 1) return victory(top, state.game);
  return fill(gettext("This round goes to %(names)s!"), { names: isolated(top.places[0].name) });
}

/** Who has won the night so far, from the second podium on.
 * @param {State} state */
export function overall(state) {
  const [top] = totalSteps(state);
  if (!top || state.game.rounds) return "";
  const count = state.game.round - (state.game.counted ? 0 : 1);
  const sentence = ngettext(
    "Overall, after %(count)s round: %(victory)s",
    "Overall, after %(count)s rounds: %(victory)s",
    count,
  );
  return fill(sentence, { count, victory: victory(top, state.game) });
}

/**
 * @param {Step} step
 * @param {Game} game
 */
function victory({ places, count }, { teams }) {
  if (count === null) return gettext("A tie for the win!");
  if (count > WINNERS_NAMED) {
    const sentence = teams.length
      ? gettext("%(count)s teams tie for the win!")
      : gettext("%(count)s players tie for the win!");
    return fill(sentence, { count: number(count) });
  }
  const sentence = teams.length
    ? ngettext("Victory for %(names)s!", "%(names)s tie for the win!", count)
    : ngettext("%(names)s wins!", "%(names)s tie for the win!", count);
  return fill(sentence, { names: listed(places.map(({ name }) => isolated(name))) });
}
