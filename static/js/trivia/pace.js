// The buttons that move a quiz on, or end it early.

import { find, say } from "../dom.js";
import { advanceLabel, startLabel } from "./words.js";

/** @import { State } from "./frames.js" */

/**
 * @param {State} state
 * @param {boolean} mayStart
 */
export function drawPace(state, mayStart) {
  const { game, room, you, can_control } = state;
  const isOver = game.phase === "lobby" || (game.phase === "finished" && game.final);
  const betweenRounds = isOver && !game.table?.by_the_host;
  const advance = find("#advance");
  say(find("#start"), betweenRounds && mayStart && startLabel(game));
  const label = room.paused ? gettext("Resume") : advanceLabel(game);
  say(advance, !betweenRounds && can_control && label);
  advance.dataset.command = room.paused ? "resume" : "advance";
  const awaited =
    room.paused ||
    ((game.phase !== "question" || game.sheets) && !room.settings.style.reveal_seconds);
  advance.classList.toggle("primary", awaited);
  // A host who is answering needs the room for the choices, and must not hit this for one.
  const answering = Boolean(you) && !betweenRounds && !awaited;
  find("#pace").classList.toggle("docked", can_control && !answering);
  drawOnward(state);
  drawEndings(state, betweenRounds);
}

/** Everyone has just heard a written quiz's answers, so another is the better next step.
 * @param {State} state */
function drawOnward({ game, can_control }) {
  const onward = document.querySelector("#onward");
  const offered = can_control && game.final;
  const preferred = Boolean(onward && offered && game.quiz);
  onward?.toggleAttribute("hidden", !offered);
  document.querySelector("#show-next-game")?.toggleAttribute("hidden", offered);
  onward?.classList.toggle("primary", preferred);
  find("#start").classList.toggle("primary", !preferred);
}

/**
 * @param {State} state
 * @param {boolean} betweenRounds
 */
function drawEndings({ game }, betweenRounds) {
  const { number = 0, of = 0, correct = null } = game.question ?? {};
  const played = correct ? number : number - 1;
  const endsTheNight =
    game.phase === "finished" || (game.phase === "intro" && game.round_number > 1);
  const hasMore = game.phase === "finished" ? game.round_number < game.rounds : played < of;
  const isOffered =
    game.phase === "intro" ? endsTheNight : hasMore && played + Number(game.sheets) > 0;
  const label = endsTheNight ? gettext("End the night") : gettext("Finish now");
  say(find("#finish"), isOffered && !game.tie_break && label);
  find("#open-void").hidden = find("#stop").hidden = game.phase === "lobby";
  find("#stop").dataset.confirm = betweenRounds
    ? ""
    : gettext("End this round? It will not count.");
  find("#restart").dataset.confirm = restartWarning(game);
}

/** @param {State["game"]} game */
function restartWarning({ phase, counted, round_number }) {
  if (round_number)
    return gettext("Start the night again from its first round, with everyone on 0?");
  if (counted) return gettext("Start another round? This one's result is kept.");
  return phase === "lobby"
    ? gettext("Start again?")
    : gettext("Start again? This round will not count.");
}
