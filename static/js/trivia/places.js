// Ranked lists of teams or players, for a phone and the big screen alike.

import { drawAvatar } from "../avatar.js";
import { drawList, find, sliding, write, writeName } from "../dom.js";
import { paintTeam } from "../room/team-colours.js";
import { number } from "../text.js";
import { namedTeams } from "./teams.js";

/** @import { Game, State } from "./frames.js" */
/** @typedef {{key: string, name: string, score: number, rank: number, mine: boolean, position?: number, placed?: boolean, avatar?: number | null, climbs?: boolean}} Place */

export const MEDALS = 3;

/** @param {State} state */
export const teamPlaces = (state) =>
  namedTeams(state).map((row) => ({
    ...row,
    key: `team ${row.team}`,
    mine: row.team === state.you?.team,
  }));

/**
 * @template {{player: number}} Row
 * @param {Row[]} rows
 * @param {State} state
 */
export const playerPlaces = (rows, { you }) =>
  rows.map((row) => ({ ...row, key: `player ${row.player}`, mine: row.player === you?.player }));

/** The board, less anyone who has no place on the podium.
 * @param {Game} game */
export const competing = ({ phase, board, finalist_count }) =>
  phase === "finished" ? board.slice(0, finalist_count) : board;

/**
 * Who competes in this round, best first.
 * @param {State} state
 * @returns {Place[]}
 */
export const contenders = (state) =>
  state.game.teams.length
    ? teamPlaces(state).filter(({ placed }) => placed || state.game.phase !== "finished")
    : playerPlaces(competing(state.game), state);

/** Whether the round has ended with a winner. Only the server decides that.
 * @param {Game} game */
export const isWon = ({ teams, winner_count }) => winner_count > 0 || teams.some(({ won }) => won);

/** All tie at 0 or below, which is no win to cheer.
 * @param {{score: number}[]} rows */
export const nobodyScored = (rows) =>
  rows.every(({ score }) => score <= 0 && score === rows[0].score);

/**
 * Over all the rounds, from the second on.
 * @param {State} state
 * @returns {Place[]}
 */
export function runningTotal(state) {
  const { round, teams, overall, table } = state.game;
  if (round === 1) return [];
  const rows = teams.length
    ? teamPlaces(state).map((row) => ({ ...row, rank: row.total_rank }))
    : playerPlaces(table && !table.hides ? table.rows.map(asAPlayer) : overall, state);
  return rows.map((row) => ({ ...row, score: row.total })).sort((a, b) => a.rank - b.rank);
}

/** @param {NonNullable<Game["table"]>["rows"][number]} row */
const asAPlayer = (row) => ({
  ...row,
  player: Number(row.side.split(" ")[1]),
  avatar: row.avatar ?? 0,
});

/**
 * @param {HTMLElement} card of an `<ol>`. It is hidden if there are no places.
 * @param {Place[]} places
 */
export function drawPlaces(card, places) {
  const list = find("ol", card);
  const ranked = places.some(({ score }) => score !== 0);
  card.hidden = !places.length;
  sliding(list, () =>
    drawList(
      list,
      places,
      "#place-row",
      ({ key }) => key,
      (row, { name, score, rank, mine, position, avatar, climbs }) => {
        drawAvatar(find(".avatar", row), avatar ?? undefined);
        row.classList.toggle("climbs", Boolean(climbs));
        if (position !== undefined) paintTeam(row, position);
        write(find(".rank", row), ranked ? String(rank) : "–");
        writeName(row, name);
        write(find(".score", row), number(score));
        row.classList.toggle("mine", mine);
        row.ariaCurrent = String(mine);
        if (ranked && rank <= MEDALS) row.dataset.medal = String(rank);
        else delete row.dataset.medal;
      },
    ),
  );
}
