// The lobby: the newest names as they arrive, by team where there are teams.

import { drawAvatar } from "../../avatar.js";
import { drawList, find, say, write, writeName } from "../../dom.js";
import { findPlayers } from "../../room/players.js";
import { paintTeam } from "../../room/team-colours.js";
import { fill, headCount, number } from "../../text.js";
import { fitAll } from "../fit.js";

/** @import { Row, State } from "../../trivia/frames.js" */

const NAMES_SHOWN = 50;
const COLOURS = 4;
// The server sorts the whole board for a page of it, so a larger room is asked less often.
const SHORTEST_GAP_MS = 1_000;
const GAP_MS_PER_PLAYER = 1;

/** The lobby's latest frame, while there is a lobby. @type {State | null} */
let latest = null;
/** @type {Row[]} */
let newest = [];
let asking = false;

/** @param {State} state */
export function drawLobby(state) {
  const { game, room } = state;
  latest = game.phase === "lobby" ? state : null;
  find("#lobby").hidden = !latest;
  if (!latest) return;
  write(find("#head-count"), headCount(state.room));
  say(find("#quiz-title"), game.quiz?.title);
  if (game.board.length >= room.players) newest = game.board;
  else askForNewest();
  drawCrowd(state);
}

/** A large room's frames hold only its first few players. */
async function askForNewest() {
  if (asking || !latest) return;
  asking = true;
  const asked = latest;
  const { code, players } = asked.room;
  const page = await findPlayers(code, "", NAMES_SHOWN, Math.max(0, players - NAMES_SHOWN));
  if (page && latest && latest.game.board.length < latest.room.players) {
    newest = /** @type {Row[]} */ (page.board);
    drawCrowd(latest);
    fitAll();
  }
  const again = () => {
    asking = false;
    if (latest && (latest !== asked || !page)) drawLobby(latest);
  };
  setTimeout(again, Math.max(SHORTEST_GAP_MS, players * GAP_MS_PER_PLAYER));
}

/** @param {State} state */
function drawCrowd({ room }) {
  const teams = new Set(room.teams.map(({ team }) => team));
  drawNames(
    find("#names"),
    newest.filter((row) => row.team === null || !teams.has(row.team)),
  );
  find("#teams").style.setProperty("--columns", String(Math.ceil(Math.sqrt(teams.size))));
  drawList(
    find("#teams"),
    room.teams,
    "#team",
    ({ team }) => team,
    (card, { team, name, position, players }) => {
      paintTeam(card, position);
      writeName(find("h3", card), name);
      write(find("h3 b", card), number(players));
      drawNames(
        find(".names", card),
        newest.filter((row) => row.team === team),
      );
    },
  );
  const count = room.players - newest.length;
  const others = count > 0 && fill(gettext("and %(count)s more"), { count: number(count) });
  say(find("#crowd-note"), room.players ? others : gettext("Nobody has joined yet."));
}

/**
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
function drawNames(list, rows) {
  drawList(
    list,
    [...rows].reverse(),
    "#name",
    (row) => row.player,
    (item, row) => {
      drawAvatar(find(".avatar", item), row.avatar);
      writeName(item, row.name);
      item.dataset.colour = String(row.player % COLOURS);
    },
  );
}
