// A hand in sentences.

import { drawList, write } from "../dom.js";
import { fill, isolated, number } from "../text.js";
import { inText } from "./cards.js";

/** @import { Award, Hand, Step } from "./frames.js" */

/** @param {Pick<Award, "hand" | "cards">} made */
export function handName({ hand, cards }) {
  const royal = ["A", "K"].every((rank) => cards.some((card) => card[0] === rank));
  /** @type {Record<string, string>} */
  const names = {
    high_card: gettext("High card"),
    one_pair: gettext("One pair"),
    two_pair: gettext("Two pair"),
    three_of_a_kind: gettext("Three of a kind"),
    straight: gettext("Straight"),
    flush: gettext("Flush"),
    full_house: gettext("Full house"),
    four_of_a_kind: gettext("Four of a kind"),
    straight_flush: royal ? gettext("Royal flush") : gettext("Straight flush"),
  };
  return hand ? names[hand] : "";
}

/**
 * @param {Hand} hand
 * @param {Step} step
 * @param {(cards: string[]) => string} name
 */
export function stepSentence(hand, step, name = inText) {
  const streets = [
    gettext("Flop: %(cards)s"),
    gettext("Turn: %(cards)s"),
    gettext("River: %(cards)s"),
  ];
  /** @type {Record<string, string>} */
  const sentences = {
    small_blind: gettext("%(name)s posts the small blind, %(chips)s"),
    big_blind: gettext("%(name)s posts the big blind, %(chips)s"),
    fold: gettext("%(name)s folds"),
    check: gettext("%(name)s checks"),
    call: gettext("%(name)s calls %(chips)s"),
    bet: gettext("%(name)s bets %(chips)s"),
    raise: gettext("%(name)s raises to %(chips)s"),
    stay: gettext("%(name)s was removed, and stays in for the chips already bet"),
    show: gettext("%(name)s shows %(cards)s"),
    muck: gettext("%(name)s mucks"),
    board: streets[hand.log.filter(({ kind }) => kind === "board").indexOf(step)],
  };
  /** @type {Record<string, string>} */
  const allIn = {
    small_blind: gettext("%(name)s posts the small blind, %(chips)s, and is all-in"),
    big_blind: gettext("%(name)s posts the big blind, %(chips)s, and is all-in"),
    call: gettext("%(name)s calls %(chips)s and is all-in"),
    bet: gettext("%(name)s bets %(chips)s and is all-in"),
    raise: gettext("%(name)s raises to %(chips)s and is all-in"),
  };
  return fill((step.all_in && allIn[step.kind]) || sentences[step.kind], {
    name: isolated(hand.players[step.place ?? 0].name),
    chips: number(step.amount ?? 0),
    cards: name(step.cards ?? []),
  });
}

/** @param {Hand} hand */
export const latestStep = (hand) => stepSentence(hand, hand.log[hand.log.length - 1]);

/**
 * @param {Hand} hand
 * @param {Award} award
 */
export function awardSentence(hand, award) {
  const sentence = award.pot
    ? gettext("%(name)s wins %(chips)s from side pot %(pot)s")
    : gettext("%(name)s wins %(chips)s");
  const name = isolated(hand.players[award.place].name);
  const words = fill(sentence, { name, chips: number(award.amount), pot: award.pot });
  return award.hand ? `${words} · ${handName(award)}` : words;
}

/**
 * @param {HTMLElement} list
 * @param {Hand | null} hand
 */
export function drawLog(list, hand) {
  const lines = hand
    ? [
        ...hand.log.map((step) => [step.kind, stepSentence(hand, step)]),
        ...hand.awards.map((award) => ["award", awardSentence(hand, award)]),
      ]
    : [["none", gettext("No hand has been dealt yet.")]];
  drawList(
    list,
    lines,
    "#log-line",
    (_, index) => index,
    (item, [kind, text]) => {
      item.dataset.kind = kind;
      write(item, text);
    },
  );
}
