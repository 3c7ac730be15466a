// The live board.

import { drawAvatar } from "../avatar.js";
import { drawList, find, say, sliding, write } from "../dom.js";
import { fill, isolated, number } from "../text.js";
import { MEDALS, competing, isWon } from "./places.js";

/** @import { Game, Row, State } from "./frames.js" */

/**
 * Before anyone has scored, all would have gold.
 * @param {Game} game
 * @param {{placed?: boolean}} player
 */
export function showsRank(game, { placed }) {
  if (game.phase === "finished") return placed;
  return game.phase !== "lobby" && game.board.some((row) => row.score !== 0);
}

/** @param {State} state */
export function drawBoard(state) {
  const { game, room } = state;
  const list = find("#board");
  const gathering = game.phase === "lobby";
  list.classList.toggle("roll-call", gathering);
  write(find("#board-heading"), gathering ? gettext("Players") : gettext("Scores"));
  sliding(list, () =>
    drawList(
      list,
      game.board,
      "#board-row",
      (row) => row.player,
      (item, row) => drawRow(item, row, state),
    ),
  );
  const others = room.players - game.board.length;
  find("#board")
    .closest("section")
    ?.toggleAttribute("hidden", room.players > 0 && !game.board.length);
  const note = others > 0 && fill(gettext("and %(count)s more"), { count: number(others) });
  say(find("#board-note"), game.board.length ? note : gettext("Nobody has joined yet."));
}

/**
 * @param {HTMLElement} item
 * @param {Row} row
 * @param {State} state
 */
function drawRow(item, row, { game, room, you }) {
  const ranked = showsRank(game, row);
  // In a crowd only some teams are named, and labels on some rows alone would puzzle.
  const team = game.board.length >= room.players && room.teams.find((t) => t.team === row.team);
  const labels = [
    team && isolated(team.name),
    row.guest && gettext("guest"),
    row.on_paper && gettext("on paper"),
    row.away && gettext("away"),
  ];
  write(find(".rank", item), ranked ? String(row.rank) : "–");
  drawAvatar(find(".avatar", item), row.avatar);
  write(find("bdi", item), row.name);
  write(find("small", item), labels.filter(Boolean).join(" · "));
  write(find(".score", item), number(row.score));
  find(".answered", item).hidden = !row.answered || game.phase !== "question";
  item.classList.toggle("mine", row.player === you?.player);
  item.ariaCurrent = String(row.player === you?.player);
  item.classList.toggle("away", row.away);
  const undecided = game.phase === "finished" && !isWon(game);
  if (ranked && !undecided && row.rank <= MEDALS && competing(game).includes(row))
    item.dataset.medal = String(row.rank);
  else delete item.dataset.medal;
}
