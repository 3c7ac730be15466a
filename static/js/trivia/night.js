// A round's title card and the table of totals, for a phone and the big screen alike.

import { drawAvatar } from "../avatar.js";
import { drawList, find, say, write, writeName } from "../dom.js";
import { paintTeam } from "../room/team-colours.js";
import { fill, isolated, listed, number } from "../text.js";
import { MEDALS } from "./places.js";

/** @import { State } from "./frames.js" */

/** @param {State} state */
export const ownSide = ({ you }) =>
  you && (you.team === null ? `player ${you.player}` : `team ${you.team}`);

/**
 * Those whom the frame names, in a sentence's list.
 * @param {string[]} sides
 * @param {State} state
 */
export function namesOf(sides, { game, room }) {
  const names = new Map([
    ...[...game.board, ...game.overall].map((row) => pair(`player ${row.player}`, row.name)),
    ...room.teams.map((row) => pair(`team ${row.team}`, row.name)),
  ]);
  return listed(sides.flatMap((side) => names.get(side) ?? []).map(isolated));
}

/** @type {(side: string, name: string) => [string, string]} */
const pair = (side, name) => [side, name];

/** @param {State} state */
export function drawTitleCard(state) {
  const { game } = state;
  const isMarking = game.phase === "marking";
  find("#title-card").hidden = game.phase !== "intro" && !isMarking;
  write(find("#round-title"), game.round_title ?? game.quiz?.title ?? gettext("Get ready"));
  const count = game.progress[1];
  const facts = [
    fill(ngettext("%(count)s question", "%(count)s questions", count), { count }),
    game.sheets && gettext("Answers come at the end. Change yours until then."),
  ];
  const marking = gettext("The sheets are being marked. The answers come next.");
  write(find("#round-facts"), isMarking ? marking : facts.filter(Boolean).join(" · "));
  const names = namesOf(game.jokers, state);
  say(find("#jokers"), names && fill(gettext("Double points for %(names)s"), { names }));
}

/**
 * @param {State} state
 * @param {boolean} isWanted
 */
export function drawTable(state, isWanted) {
  const { table } = state.game;
  find("#table").hidden = !table || !isWanted;
  const covered = Array.from({ length: table?.hides ?? 0 }, () => null);
  const rows = [...covered, ...(table?.rows ?? [])];
  find("#table").style.setProperty("--rows", String(rows.length));
  find("#table").dataset.columns = String(rows.length > 24 ? 3 : rows.length > 7 ? 2 : 1);
  drawList(
    find("#table ol"),
    rows,
    "#table-row",
    (row, index) => row?.side ?? index,
    (item, row) => {
      const team = state.room.teams.find((each) => `team ${each.team}` === row?.side);
      const isRanked = row && row.total > 0 && row.rank <= MEDALS;
      if (team) paintTeam(item, team.position);
      item.classList.toggle("covered", !row);
      item.classList.toggle("mine", row?.side === ownSide(state));
      item.dataset.medal = isRanked ? String(row.rank) : "";
      write(find(".rank", item), row ? String(row.rank) : "?");
      drawAvatar(find(".avatar", item), row?.avatar ?? undefined);
      writeName(item, team?.name ?? row?.name ?? "");
      find(".joker", item).hidden = !row?.joker;
      say(find(".gain", item), row && row.score !== row.total && signed(row.score));
      write(find(".score", item), row ? number(row.total) : "");
    },
  );
}

/** @param {number} points */
const signed = (points) => (points < 0 ? "" : "+") + number(points);
