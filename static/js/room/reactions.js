// The buttons that send a reaction, and the reactions that float up the screen.

import { drawList, find, make, write } from "../dom.js";

/** @import { State } from "../frames.js" */
/** @import { Room } from "./room.js" */

const MOST_OF_ONE = 4;
const MOST_IN_THE_AIR = 40;
const FLIGHT_MS = 2_500;

/**
 * @param {Room<any>} room
 * @param {State} state
 */
export function drawReactionButtons(room, { you, room: { reactions } }) {
  find("#reactions").hidden = !you || !reactions.length;
  drawList(find("#reactions"), reactions, "#reaction", String, (button, emoji) => {
    write(button, emoji);
    // One that is refused for coming too fast needs no apology.
    button.onclick = () => room.ask({ type: "react", emoji });
  });
}

/** A crowd's many become one, with their number. @param {Record<string, number>} counts */
export function float(counts) {
  const sky = find("#sky");
  for (const [emoji, count] of Object.entries(counts)) {
    const isMerged = count > MOST_OF_ONE;
    for (let n = isMerged ? 1 : count; n && sky.children.length < MOST_IN_THE_AIR; n--) {
      const balloon = make(
        "span",
        isMerged ? "many" : "",
        emoji,
        make("b", "", isMerged ? `${count}` : ""),
      );
      balloon.style.setProperty("--x", String(Math.random()));
      sky.append(balloon);
      setTimeout(() => balloon.remove(), FLIGHT_MS);
    }
  }
}
