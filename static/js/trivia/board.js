// The live board and the podium.

import { drawList, find, say, sliding, write } from "../dom.js";
import { fill, isolated, number } from "../text.js";
import { contenders } from "./teams.js";
import { nobodyScored } from "./words.js";

/** @import { Game, Row, State } from "./frames.js" */

const MEDALS = 3;
const NAMES_ON_A_STEP = 4;

/** Before anyone has scored, all would have gold.
 * @param {Game} game */
export function showsRanks(game) {
  if (game.phase === "finished") return !nobodyScored(game);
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
  const note = others > 0 && fill(gettext("and %(count)s more"), { count: number(others) });
  say(find("#board-note"), game.board.length ? note : gettext("Nobody has joined yet."));
}

/** @param {State} state */
export function drawPodium(state) {
  const { game } = state;
  const places = contenders(state);
  const won = game.phase === "finished" && showsRanks(game);
  const ranks = won
    ? [...new Set(places.map((row) => row.rank))].filter((rank) => rank <= MEDALS)
    : [];
  find("#podium").hidden = !won;
  drawList(
    find("#podium"),
    ranks,
    "#podium-step",
    (rank) => rank,
    (step, rank) => {
      const rows = places.filter((row) => row.rank === rank);
      step.dataset.medal = String(rank);
      write(find("b", step), String(rank));
      write(find(".block span", step), number(rows[0].score));
      find(".names", step).replaceChildren(...namesOn(rows));
    },
  );
}

/**
 * @param {HTMLElement} item
 * @param {Row} row
 * @param {State} state
 */
function drawRow(item, row, { game, room, you }) {
  const ranked = showsRanks(game);
  // In a crowd only some teams are named, and labels on some rows alone would puzzle.
  const team = game.board.length >= room.players && room.teams.find((t) => t.team === row.team);
  const labels = [
    team && isolated(team.name),
    row.guest && gettext("guest"),
    row.away && gettext("away"),
  ];
  write(find(".rank", item), ranked ? String(row.rank) : "–");
  write(find("bdi", item), row.name);
  write(find("small", item), labels.filter(Boolean).join(" · "));
  write(find(".score", item), number(row.score));
  find(".answered", item).hidden = !row.answered || game.phase === "finished";
  item.classList.toggle("mine", row.player === you?.player);
  item.classList.toggle("away", row.away);
  if (ranked && row.rank <= MEDALS) item.dataset.medal = String(row.rank);
  else delete item.dataset.medal;
}

/** @param {{name: string}[]} rows */
function namesOn(rows) {
  const names = rows.map((row) => row.name);
  const shown =
    names.length > NAMES_ON_A_STEP ? [...names.slice(0, NAMES_ON_A_STEP - 1), "…"] : names;
  return shown.map((name) => Object.assign(document.createElement("bdi"), { textContent: name }));
}
