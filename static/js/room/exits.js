// How a room's page ends: with a farewell, or by loading the next game's.

import { find, write } from "../dom.js";

/** @import { State } from "../frames.js" */

// A crowd's pages load one after another, rather than all in the same moment.
const RELOAD_MS_PER_PLAYER = 5;
const LONGEST_RELOAD_MS = 20_000;
const ROOM_GONE = 4404;

// The page may be the answer to a form, which `location.reload` would send again.
export const reload = () => location.replace(location.pathname);

/** @param {State} state of a game that this page cannot draw */
export function followToNextGame({ room, can_control }) {
  if (!find("#moving-on").hidden) return;
  putRoomAway();
  find("#moving-on").hidden = false;
  const spread = Math.min(room.players * RELOAD_MS_PER_PLAYER, LONGEST_RELOAD_MS);
  setTimeout(reload, can_control ? 0 : Math.random() * spread);
}

/**
 * @param {number} closeCode
 * @param {string} reason
 */
export function sayFarewell(closeCode, reason) {
  write(find("#farewell-reason"), reason);
  if (isOut()) return;
  putRoomAway();
  find("#farewell").hidden = false;
  document.querySelector("#try-again")?.toggleAttribute("hidden", closeCode === ROOM_GONE);
  find("#farewell h1").focus();
}

export const isOut = () => !find("#farewell").hidden;

function putRoomAway() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  find("#room").hidden = true;
}
