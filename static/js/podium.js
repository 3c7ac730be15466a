// Draws a podium, for any game.

import { drawAvatar } from "./avatar.js";
import { drawList, find, make, say, write } from "./dom.js";
import { fill, number } from "./text.js";

/** @typedef {{name: string, score?: number, avatar?: number | null}} Place */

/**
 * @typedef {object} Step
 * @property {number} rank
 * @property {Place[]} places Those on it whom the frame lists.
 * @property {number | null} count All who are on it, or null if the frame does not tell.
 */

// By how many steps there are. The winners' step is the widest, and alone it has all the room.
const WINNERS_NAMED = [0, 20, 12, 12];
const OTHERS_NAMED = [0, 0, 6, 4];
const CROWDED_FROM = 3;

/**
 * @param {Step[]} steps
 * @param {string} occasion Another one builds the podium afresh.
 */
export function drawPodium(steps, occasion = "") {
  find("#podium").hidden = !steps.length;
  drawList(
    find("#podium"),
    steps,
    "#podium-step",
    ({ rank }) => occasion + rank,
    (step, { rank, places, count }, index) => {
      const named = places.slice(0, (index ? OTHERS_NAMED : WINNERS_NAMED)[steps.length]);
      step.dataset.medal = String(rank);
      step.style.setProperty(
        "--letters",
        String(Math.max(...named.map(({ name }) => name.length))),
      );
      step.classList.toggle("crowded", named.length >= CROWDED_FROM);
      write(find("b", step), String(rank));
      const { score } = places[0];
      write(find(".block span", step), score === undefined ? "" : number(score));
      find(".names", step).replaceChildren(...named.map(nameTag));
      say(find(".more", step), unnamed(count && count - named.length));
    },
  );
}

/** @param {Place} place */
function nameTag({ name, avatar }) {
  const character = make("span", "avatar");
  drawAvatar(character, avatar ?? undefined);
  return make("span", "", character, make("bdi", "", name));
}

/** @param {number | null} count */
function unnamed(count) {
  if (count === null) return gettext("and everyone else with this score");
  return count > 0 && fill(gettext("and %(count)s more"), { count: number(count) });
}
