// What the table says.

import { fill, isolated, listed, number } from "../text.js";
import { inText } from "./cards.js";
import { hasBegun, inHand, nameOf, ownSeat, wholePot, winnings } from "./facts.js";
import { stakesOf } from "./stakes.js";

/** @import { Game, Seat, Settings, State } from "./frames.js" */

/**
 * @param {State} state
 * @param {boolean} maySit Nobody can on the big screen.
 */
export function headline(state, maySit = true) {
  const { game, you } = state;
  const mover = game.hand?.players.find(({ player }) => player === game.to_move);
  if (mover?.player === you?.player && mover) return gettext("Your turn");
  if (mover) return fill(gettext("%(name)s to act"), { name: isolated(mover.name) });
  if (inHand(game)) return gettext("All-in");
  if (game.phase === "settled") return result(game);
  if (game.phase === "finished") return champions(game);
  if (maySit && !ownSeat(state) && game.seats.length < state.room.settings.seats)
    return gettext("Pick a seat to play");
  const isTheHosts = game.level && !state.can_control;
  return (
    missing(state) ||
    (isTheHosts ? gettext("Waiting for the host to start") : gettext("Ready to deal"))
  );
}

/**
 * Who won the main pot, and all that they took.
 * @param {Game} game
 */
function result({ hand }) {
  const { players = [], awards = [] } = hand ?? {};
  const winners = awards.filter(({ pot }) => pot === 0).map(({ place }) => place);
  const names = listed(winners.map((place) => isolated(players[place].name)));
  const theirs = awards.filter(({ place }) => winners.includes(place));
  const chips = number(theirs.reduce((sum, award) => sum + award.amount, 0));
  const sentence = ngettext(
    "%(names)s wins %(chips)s",
    "%(names)s share %(chips)s",
    winners.length,
  );
  return fill(sentence, { names, chips });
}

/** @param {Game} game */
function champions(game) {
  const names = listed(game.winners.map((player) => isolated(nameOf(game, player))));
  const sentence = ngettext(
    "%(names)s wins the tournament",
    "%(names)s share the tournament",
    game.winners.length,
  );
  return fill(sentence, { names });
}

/**
 * What the button that deals says.
 * @param {State} state
 */
export function dealing({ game }) {
  if (game.hand) return gettext("Deal the next hand");
  return game.level ? gettext("Start the tournament") : gettext("Deal");
}

/**
 * What keeps the next hand from being dealt, if anything does.
 * @param {State} state
 */
export function missing({ game, room }) {
  if (hasBegun(game)) {
    const people = game.seats.filter((seat) => seat.stack && !seat.computer);
    const allAway = people.length && people.every((seat) => seat.away);
    return allAway ? gettext("Waiting for the players to come back") : "";
  }
  const count = room.settings.min_players - game.ready;
  const sentence = ngettext(
    "Waiting for %(count)s more player",
    "Waiting for %(count)s more players",
    count,
  );
  const unready = ngettext(
    "Waiting for %(count)s more player to sit in or add chips",
    "Waiting for %(count)s more players to sit in or add chips",
    count,
  );
  const enoughSeated = game.seats.length >= room.settings.min_players;
  if (count > 0) return fill(enoughSeated ? unready : sentence, { count });
  const person = game.seats.some((seat) => !seat.computer && seat.status === "waiting");
  return person ? "" : gettext("Waiting for a person to play");
}

/**
 * Why the viewer, who has a seat, is not playing or soon will not be.
 * @param {State} state
 * @param {Seat | undefined} seat
 */
export function predicament({ game, you, room }, seat) {
  if (seat?.leaving) return gettext("You leave the table when this hand ends.");
  if (!seat || !you) return "";
  const placing = game.places.find(({ player }) => player === you.player);
  if (placing) return fill(gettext("Your place: %(place)s"), { place: placing.place });
  if (game.level && you.sitting_out) return gettext("You sit out, and still pay the blinds.");
  if (seat.asked)
    return fill(gettext("You have asked the host for %(chips)s."), { chips: number(seat.asked) });
  if (seat.granted)
    return fill(gettext("You get %(chips)s when this hand ends."), { chips: number(seat.granted) });
  if (you.sat_out_by === "terms") return newTerms(room.settings);
  if (you.sat_out_by === "clock") return gettext("Two of your turns ran out, so you sit out.");
  if (seat.status === "sitting_out") return gettext("You are sitting out.");
  if (you.sitting_out) return gettext("You sit out from the next hand.");
  if (seat.status === "short") return gettext("You have too few chips for the next hand.");
  return inHand(game) && seat.status === "waiting" ? gettext("You play from the next hand.") : "";
}

/** @param {Settings} settings */
function newTerms({ big_blind, ante, seconds }) {
  const sentence = ngettext(
    "The host changed the terms: big blind %(blind)s, ante %(ante)s, %(seconds)s second a turn. You sit out until you accept them.",
    "The host changed the terms: big blind %(blind)s, ante %(ante)s, %(seconds)s seconds a turn. You sit out until you accept them.",
    seconds,
  );
  return fill(sentence, { blind: number(big_blind), ante: number(ante), seconds });
}

/**
 * What a bet is decided by, for a window so short that the buttons cover the table.
 * @param {State} state
 */
export const glance = ({ game, you }) =>
  [
    fill(gettext("You hold %(cards)s"), { cards: inText(you?.cards ?? []) }),
    game.community.length && fill(gettext("Board %(cards)s"), { cards: inText(game.community) }),
    pot(game),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {State} state */
export function stakes({ game, room: { settings } }) {
  const { name, buy_in } = settings;
  const { big_blind, ante } = game.level ?? settings;
  const blinds = { small: number(Math.floor(big_blind / 2)), big: number(big_blind) };
  const parts = [
    name && isolated(name),
    stakesOf(settings).label,
    fill(gettext("Blinds %(small)s/%(big)s"), blinds),
    ante && fill(gettext("Ante %(chips)s"), { chips: number(ante) }),
    !game.level && fill(gettext("Buy-in %(chips)s"), { chips: number(buy_in) }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Game} game */
export const pot = (game) =>
  inHand(game) ? fill(gettext("Pot %(chips)s"), { chips: number(wholePot(game)) }) : "";

/** @param {Game} game */
export function sidePots({ pots: [main, ...sides] }) {
  if (!sides.length) return "";
  const sentence = ngettext(
    "Main pot %(main)s · Side pot %(sides)s",
    "Main pot %(main)s · Side pots %(sides)s",
    sides.length,
  );
  return fill(sentence, { main: number(main), sides: sides.map(number).join(" + ") });
}

/**
 * The label under a seat: its winnings, its state, or the last thing it did on this street.
 * @param {Game} game
 * @param {Seat} seat
 */
export function tag(game, seat) {
  const { hand } = game;
  const place = hand?.players.findIndex(({ player }) => player === seat.player);
  const won = winnings(game, seat);
  if (won.length) return `+${number(won.reduce((sum, award) => sum + award.amount, 0))}`;
  if (seat.leaving) return gettext("Leaving");
  /** @type {Record<string, string>} */
  const labels = {
    all_in: gettext("All-in"),
    folded: gettext("Folded"),
    sitting_out: gettext("Sitting out"),
    short: gettext("Needs chips"),
    out: gettext("Out"),
    check: gettext("Check"),
    call: gettext("Call"),
    bet: gettext("Bet"),
    raise: gettext("Raise"),
  };
  const latest = hand?.log.filter((step) => step.place === place || step.kind === "board").at(-1);
  const deed = seat.status === "playing" && latest ? labels[latest.kind] : "";
  return labels[seat.status] ?? (seat.away ? gettext("Away") : (deed ?? ""));
}
