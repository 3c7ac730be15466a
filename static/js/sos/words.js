// What an SOS screen says.

import { fill, isolated, listed } from "../text.js";

/** @import { Game, Move, Settings, State } from "./frames.js" */
/** @import { Row } from "./table.js" */
/** @typedef {Pick<Game, "winners" | "ending"> & {board: Row[]}} Outcome */

/** @param {Row | undefined} row */
export const nameOf = (row) => row?.name || gettext("Removed player");

/**
 * @param {string} sentence
 * @param {Row | undefined} row
 */
const about = (sentence, row) => fill(sentence, { name: isolated(nameOf(row)) });

/**
 * @param {Row[]} board
 * @param {number | null} player
 */
const rowOf = (board, player) => board.find((row) => row.player === player);

/** @param {Row} row */
export function status({ left, away, idle, missed = 0 }) {
  if (left) return gettext("left");
  if (away || idle) return gettext("away");
  const sentence = ngettext("%(missed)s turn missed", "%(missed)s turns missed", missed);
  return missed ? fill(sentence, { missed }) : "";
}

/**
 * @param {number} row
 * @param {number} column
 * @param {string} letter
 * @param {Row[]} scorers Those whose lines run through it.
 */
export function cell(row, column, letter, scorers) {
  const place = { row: row + 1, column: column + 1 };
  if (!letter) return fill(gettext("Row %(row)s, column %(column)s: empty"), place);
  const sentence = scorers.length
    ? gettext("Row %(row)s, column %(column)s: %(letter)s, in an SOS by %(names)s")
    : gettext("Row %(row)s, column %(column)s: %(letter)s");
  return fill(sentence, {
    ...place,
    letter,
    names: scorers.length ? listed(scorers.map((scorer) => isolated(nameOf(scorer)))) : "",
  });
}

/**
 * @param {Move} move
 * @param {Row[]} board
 */
export function move({ player, row, column, letter, spans }, board) {
  const sentence = spans.length
    ? gettext("%(name)s scored %(points)s with %(letter)s in row %(row)s, column %(column)s.")
    : gettext("%(name)s put %(letter)s in row %(row)s, column %(column)s.");
  const name = isolated(nameOf(rowOf(board, player)));
  return fill(sentence, { name, letter, row: row + 1, column: column + 1, points: spans.length });
}

/** @param {Outcome} outcome */
export const verdict = ({ board, winners }) =>
  winners.length ? about(gettext("%(name)s wins!"), rowOf(board, winners[0])) : gettext("A draw!");

/** @param {Outcome} outcome */
export function reason({ board, winners, ending }) {
  const sentence = {
    full: gettext("The grid is full."),
    first_sos: gettext("The first SOS decides it."),
    resigned: gettext("%(name)s resigned."),
    left: gettext("%(name)s left."),
    timed_out: gettext("%(name)s missed three turns in a row."),
  }[ending ?? "full"];
  const loser = board.find((row) => !winners.includes(row.player));
  return about(sentence, loser);
}

/** @param {State} state */
export function headline({ game, you }) {
  if (game.phase === "lobby") return gettext("Waiting for players");
  if (game.phase === "finished") {
    return you && game.winners.includes(you.player) ? gettext("You win!") : verdict(game);
  }
  if (game.to_move === you?.player) return gettext("Your turn");
  // A name of any length would move the grid from under a player's finger.
  if (you && rowOf(game.board, you.player)) return gettext("Opponent's turn");
  return about(gettext("%(name)s to move"), rowOf(game.board, game.to_move));
}

/** @param {State} state */
export function subline({ game, you, room, can_control }) {
  if (game.phase === "lobby") return gettext("The game starts as soon as two are here.");
  if (game.phase === "finished") {
    const waits = game.next_pair.length < 2 && !you?.idle;
    const next = waits ? gettext("The next game needs two players who are here.") : "";
    return `${reason(game)} ${next}`;
  }
  if (you && !rowOf(game.board, you.player)) {
    return gettext("You are watching, and get the next free seat.");
  }
  if (game.configurable && can_control && room.settings.computer) {
    return gettext("Set the level and size under “Set up the game”, or just play.");
  }
  if (game.last_move) return move(game.last_move, game.board);
  return game.to_move === you?.player ? gettext("Choose a letter, then a cell.") : "";
}

/** @param {Settings} settings */
export function goal({ first_wins, extra_turn }) {
  if (first_wins) return gettext("The first to spell SOS across, down or diagonally wins.");
  const scoring = gettext("Each SOS across, down or diagonally scores a point.");
  return extra_turn ? [scoring, gettext("A scorer moves again.")].join(" ") : scoring;
}
