// What surrounds any game: the room's bar and its notices.

import { find, say, write } from "../dom.js";
import { fill, headCount, isolated } from "../text.js";

/** @import { State } from "../frames.js" */

// After this many, a socket that never opened is not just slow.
const FAILURES_OF_A_BLOCKED_SOCKET = 3;

/** The seat that this page has asked for, and not been given. @type {string | null} */
let claimed = null;

/** @param {State} state */
export function drawShell(state) {
  const { room, game, you, can_control } = state;
  find("#room").dataset.phase = game.phase;
  document.body.classList.toggle("in-play", Boolean(you) && room.underway);
  write(find("#head-count"), headCount(room));
  write(find("#my-name"), you?.name ?? "");
  const hasJustLeft = !you && !find("#me").hidden;
  find("#me").hidden = find("#leave").hidden = !you;
  find("#join").hidden = Boolean(you) || state.desk?.role === "cohost";
  if (hasJustLeft) scrollTo(0, 0);
  find("#locked").hidden = !room.locked;
  // A private room's result is not for onlookers.
  find("#result-link").hidden = game.phase !== "finished" || !(you || can_control);
  drawNotices(state);
  // A failed game is hidden, and its dialog would block the page unseen.
  if (room.broken) for (const dialog of find(".stage").querySelectorAll("dialog")) dialog.close();
}

/** @param {State} state */
function drawNotices({ room, you, claiming }) {
  find("#paused").hidden = !room.paused;
  find("#seeking").hidden = !room.seeking || !you;
  find("#broken").hidden = !room.broken;
  const deputy = gettext("The host is away, so %(name)s runs the room for now.");
  say(find("#deputy"), room.deputy && fill(deputy, { name: isolated(room.deputy) }));
  claimed = you ? null : (claiming ?? claimed);
  const claim = claiming
    ? gettext("Waiting for the host to hand you the seat of %(name)s.")
    : gettext("You were not given the seat of %(name)s. You can join under another name.");
  say(find("#claiming"), claimed && fill(claim, { name: isolated(claimed) }));
}

/**
 * @param {number} failures Attempts that failed in a row.
 * @param {boolean} wasConnected
 */
export function drawConnection(failures, wasConnected) {
  const message =
    wasConnected || failures < FAILURES_OF_A_BLOCKED_SOCKET
      ? gettext("Connection lost. Reconnecting… Your seat and score are safe.")
      : gettext(
          "The page loads, but its live connection does not. A proxy or firewall may be blocking WebSockets. Still trying…",
        );
  say(find("#connection"), failures > 0 && message);
}
