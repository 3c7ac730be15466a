// The host's answer to those who ask for more chips.

import { drawList, find, write } from "../dom.js";
import { fill, isolated, number } from "../text.js";

/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */

/**
 * @param {Room<State>} room
 * @param {State} state
 */
export function drawRebuys(room, { game, can_control }) {
  drawList(
    find("#rebuys"),
    game.seats.filter((seat) => can_control && seat.asked),
    "#rebuy-row",
    ({ player, asked }) => `${player} ${asked}`,
    (row, { player, name, asked: amount }) => {
      const request = gettext("%(name)s asks for %(chips)s more chips.");
      write(find("span", row), fill(request, { name: isolated(name), chips: number(amount) }));
      for (const button of row.querySelectorAll("button")) {
        const granted = button.value === "yes";
        button.onclick = () => room.send({ type: "approve_rebuy", player, amount, granted });
      }
    },
  );
}
