// How the night stands: a home game's ledger, or a tournament's level, places and podium.

import { drawList, find, say, write, writeName } from "../dom.js";
import { drawPodium } from "../podium.js";
import { asOnAClock } from "../room/countdown.js";
import { fill, number } from "../text.js";
import { nameOf } from "./facts.js";

/** @import { Game, State } from "./frames.js" */

const STEPS = 3;

let ticking = 0;

/**
 * @param {State} state
 * @param {() => number} now
 */
export function drawStandings({ game, room }, now) {
  const ledger = game.ledger.map(({ player, name, brought, took, net }) => ({
    player,
    cells: [name, number(brought), number(took), (net > 0 ? "+" : "") + number(net)],
  }));
  const places = game.places.map(({ player, place }) => ({
    player,
    cells: [nameOf(game, player), number(place)],
  }));
  drawRows(find("#ledger"), ledger);
  drawRows(find("#places"), places);
  drawPodium(game.phase === "finished" ? steps(game) : []);
  find(".table-frame").classList.toggle("is-over", game.phase === "finished");

  clearInterval(ticking);
  drawLevel(game, room.paused, now());
  if (game.level?.ends) ticking = setInterval(() => drawLevel(game, false, now()), 250);
}

/**
 * @param {HTMLElement} section
 * @param {{player: number, cells: string[]}[]} rows
 */
function drawRows(section, rows) {
  section.hidden = !rows.length;
  drawList(
    find("tbody", section),
    rows,
    `#${section.id} template`,
    ({ player }) => player,
    (row, { cells: [name, ...figures] }) => {
      writeName(row, name);
      row.querySelectorAll("td").forEach((cell, index) => write(cell, figures[index]));
    },
  );
}

/** @param {Game} game */
function steps(game) {
  const ranks = [...new Set(game.places.map(({ place }) => place))].slice(0, STEPS);
  return ranks.map((rank) => {
    const onIt = game.places.filter(({ place }) => place === rank);
    const places = game.seats
      .filter((seat) => onIt.some(({ player }) => player === seat.player))
      .map(({ name, avatar }) => ({ name, avatar }));
    return { rank, places, count: places.length };
  });
}

/**
 * @param {Game} game
 * @param {boolean} paused
 * @param {number} now
 */
function drawLevel({ level, phase }, paused, now) {
  const seconds = Math.ceil(((level?.ends ?? 0) - now) / 1000);
  const running =
    seconds > 0
      ? gettext("Level %(number)s · %(time)s left")
      : gettext("Level %(number)s · Blinds rise next hand");
  const sentence = paused || !level?.ends ? gettext("Level %(number)s") : running;
  const values = { number: level?.number ?? 0, time: asOnAClock(seconds) };
  say(find("#level"), level && phase !== "finished" && fill(sentence, values));
}
