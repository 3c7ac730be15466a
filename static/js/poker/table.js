// The felt: seats, cards, bets and pots.

import { drawList, find, scaleWithWidth, write, writeName } from "../dom.js";
import { fill, isolated, number } from "../text.js";
import { FACE_DOWN, drawCards } from "./cards.js";
import { hasBegun, holdsCards, inHand, ownSeat, winnings } from "./facts.js";
import { handName } from "./log.js";
import * as words from "./words.js";

/** @import { Seat, State } from "./frames.js" */

/**
 * By the number of seats, the spots from the bottom up the left side. The right side mirrors it.
 * @type {Record<number, string[]>}
 */
const SPOTS = {
  2: ["bottom", "top"],
  3: ["bottom", "high"],
  4: ["bottom", "high", "top"],
  5: ["bottom", "low", "shoulder"],
  6: ["bottom", "low", "high", "top"],
  7: ["bottom", "low", "high", "shoulder"],
  8: ["bottom", "corner", "low", "high", "top"],
  9: ["bottom", "corner", "low", "high", "shoulder"],
};

const countdown = find("#countdown");
scaleWithWidth(find(".table-frame"));

/**
 * @param {State} state
 * @param {((seat: number) => void) | null} take Null where nobody can sit down.
 */
export function drawTable(state, take) {
  const { game, room } = state;
  const main = game.hand?.awards.filter((award) => award.pot === 0) ?? [];
  const winning = main.flatMap((award) => award.cards);
  drawCards(find("#community"), game.community, winning);
  write(find("#verdict"), main.length ? handName(main[0]) : "");
  write(find("#pots"), words.pot(game));
  write(find("#side-pots"), words.sidePots(game));
  drawList(
    find("#seats"),
    Array.from({ length: room.settings.seats }, (_, index) => index),
    "#seat",
    (index) => index,
    (element, index) => {
      const seat = game.seats.find((each) => each.seat === index);
      position(element, index - (ownSeat(state)?.seat ?? 0), room.settings.seats);
      drawSeat(element, state, seat);
      drawCards(find(".cards", element), seat ? cardsAt(state, seat) : [], [
        ...winning,
        // A side pot is won with cards of its own.
        ...winnings(game, seat).flatMap((award) => award.cards),
      ]);
      const button = find(".take", element);
      drawInvitation(button, index, seat, Boolean(take) && !ownSeat(state) && !hasBegun(game));
      button.onclick = () => take?.(index);
      // The invitation to take a computer's seat stands where its tag would.
      find(".tag", element).hidden = !button.hidden;
      find(".dealer", element).hidden = !seat || game.button !== index;
    },
  );
  const home = document.querySelector(".seat.to-move .spot") ?? find("#heading");
  if (countdown.parentElement !== home) home.append(countdown);
}

/**
 * @param {HTMLElement} element
 * @param {number} offset How many seats clockwise of the bottom one.
 * @param {number} seats
 */
function position(element, offset, seats) {
  const clockwise = (offset + seats) % seats;
  const right = clockwise > seats / 2;
  element.dataset.spot = SPOTS[seats][right ? seats - clockwise : clockwise];
  element.classList.toggle("right", right);
  element.style.setProperty("--side", right ? "1" : "-1");
}

/**
 * @param {HTMLElement} element
 * @param {State} state
 * @param {Seat | undefined} seat
 */
function drawSeat(element, state, seat) {
  const { game } = state;
  find(".plate", element).hidden = !seat;
  writeName(element, seat?.name ?? "");
  write(find(".chip-count", element), seat ? number(seat.stack) : "");
  find(".wager", element).hidden = !seat?.bet;
  write(find(".wager b", element), number(seat?.bet ?? 0));
  write(find(".tag", element), seat ? words.tag(game, seat) : "");
  const out = inHand(game) ? !holdsCards(seat) : seat?.status !== "waiting";
  element.classList.toggle("out", out);
  element.classList.toggle("mine", Boolean(seat && seat === ownSeat(state)));
  element.classList.toggle("to-move", seat?.player === game.to_move);
  element.ariaCurrent = String(seat?.player === game.to_move);
  element.classList.toggle("winner", Boolean(seat && game.winners.includes(seat.player)));
}

/**
 * @param {State} state
 * @param {Seat} seat
 */
function cardsAt({ you }, seat) {
  if (seat.player === you?.player) return you.cards;
  return holdsCards(seat) && !seat.shown.length ? [FACE_DOWN, FACE_DOWN] : seat.shown;
}

/**
 * @param {HTMLElement} button
 * @param {number} index
 * @param {Seat | undefined} seat
 * @param {boolean} maySit
 */
function drawInvitation(button, index, seat, maySit) {
  button.hidden = Boolean(seat && !(maySit && seat.computer));
  button.toggleAttribute("disabled", !maySit);
  write(find("span", button), maySit ? gettext("Sit here") : gettext("Empty"));
  const label = seat
    ? gettext("Sit here, seat %(number)s, in place of %(name)s")
    : gettext("Sit here, seat %(number)s");
  const spoken = fill(label, { number: index + 1, name: isolated(seat?.name ?? "") });
  button.setAttribute("aria-label", maySit ? spoken : gettext("Empty"));
}
