import { drawList, find, write } from "../dom.js";
import { fill, listed } from "../text.js";

export const FACE_DOWN = "??";

/** @type {Record<string, string>} */
const SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };

/** @param {string} card */
const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string[]} cards */
export const inText = (cards) =>
  cards.map((card) => `${rankOf(card)}${SYMBOLS[card[1]]}\ufe0e`).join(" ");

/** @param {string} card */
function spoken(card) {
  if (card === FACE_DOWN) return gettext("A card, face down");
  const ranks = { A: gettext("Ace"), K: gettext("King"), Q: gettext("Queen"), J: gettext("Jack") };
  const suits = {
    c: gettext("%(rank)s of clubs"),
    d: gettext("%(rank)s of diamonds"),
    h: gettext("%(rank)s of hearts"),
    s: gettext("%(rank)s of spades"),
  };
  return fill(Reflect.get(suits, card[1]), { rank: Reflect.get(ranks, card[0]) ?? rankOf(card) });
}

/**
 * For a screen reader, which would call a suit's symbol "black heart suit".
 * @param {string[]} cards
 */
export const inWords = (cards) => listed(cards.map(spoken));

/**
 * @param {HTMLElement} holder
 * @param {string[]} cards
 * @param {string[]} winning If there are any, the others are dimmed.
 */
export function drawCards(holder, cards, winning = []) {
  drawList(
    holder,
    cards,
    "#playing-card",
    (card, index) => `${index}${card}`,
    (element, card) => {
      element.dataset.suit = card[1];
      element.setAttribute("aria-label", spoken(card));
      element.classList.toggle("winning", winning.includes(card));
      element.classList.toggle("losing", winning.length > 0 && !winning.includes(card));
      if (card === FACE_DOWN) return;
      write(find("b", element), rankOf(card));
      find("use", element).setAttribute("href", `#suit-${card[1]}`);
    },
  );
}
