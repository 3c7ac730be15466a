// The end of a round: its podium, and from the second round on the whole night's after it.

import { find, make, say } from "../../dom.js";
import {
  competing,
  contenders,
  drawPlaces,
  playerPlaces,
  runningTotal,
} from "../../trivia/places.js";
import { drawPodium } from "../../podium.js";
import { podiumSteps, totalSteps } from "../../trivia/podium.js";
import { whyNobodyWon } from "../../trivia/words.js";
import { drawBesidePodium } from "./standings.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Step } from "../remote.js" */

const RUNNERS_UP = 6;
const CONFETTI = 70;
const ROUND_PODIUM_MS = 8_000;
// Where the next round starts by itself, both podiums must fit in before it.
const BRIEF_ROUND_PODIUM_MS = 5_000;

export class Ceremony {
  /** Whether the podium is the running total's. */
  overall = false;
  /** Whether a night's table has the screen, as it does until the last podium. */
  showsTable = false;
  #redraw;
  #turn = -1;
  #timer = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {State} state */
  show(state) {
    const { phase, turn, deadline, rounds, final } = state.game;
    const hasTotal = !rounds && totalSteps(state).length > 0;
    if (turn !== this.#turn || !final) this.showsTable = phase === "finished" && !final;
    if (turn !== this.#turn || !hasTotal) {
      this.#turn = turn;
      this.overall = false;
      clearTimeout(this.#timer);
      const wait = deadline ? BRIEF_ROUND_PODIUM_MS : ROUND_PODIUM_MS;
      if (hasTotal) this.#timer = setTimeout(() => this.#swap(), wait);
    }
    find("#winners").hidden = phase !== "finished";
    const steps = this.overall ? totalSteps(state) : podiumSteps(state);
    drawPodium(steps, this.overall ? "total" : "round");
    throwConfetti(steps.length > 0 && !this.showsTable && !state.game.table?.by_the_host);
    say(find("#thanks"), !steps.length && whyNobodyWon(state));
    if (phase === "finished") this.#drawOthers(state, steps.at(-1)?.rank ?? Infinity);
  }

  /**
   * @param {State} state
   * @returns {Step | null}
   */
  nextStep(state) {
    if (state.game.rounds) {
      const label = this.showsTable ? gettext("Show the winners") : gettext("Show the table");
      const onScreen = () => {
        this.showsTable = !this.showsTable;
        this.#redraw();
      };
      return { label, onScreen };
    }
    if (!totalSteps(state).length) return null;
    const label = this.overall ? gettext("Show this round") : gettext("Show the running total");
    return { label, onScreen: () => this.#swap() };
  }

  #swap() {
    clearTimeout(this.#timer);
    this.overall = !this.overall;
    this.#redraw();
  }

  /**
   * @param {State} state
   * @param {number} lowestStep The last rank on the podium.
   */
  #drawOthers(state, lowestStep) {
    const players = state.game.teams.length ? competing(state.game) : [];
    const isOfTheNight = state.game.rounds > 0 && state.game.round > 1;
    const places = this.overall || isOfTheNight ? runningTotal(state) : contenders(state);
    const others = places.filter(({ rank, score }) => rank > lowestStep && score > 0);
    drawPlaces(find("#runners-up"), others.slice(0, RUNNERS_UP));
    if (isOfTheNight) drawBesidePodium("", []);
    else if (this.overall) drawBesidePodium(gettext("This round"), contenders(state));
    // The podium has the teams, which leaves room for their best players.
    else drawBesidePodium(gettext("Top players"), playerPlaces(players, state));
  }
}

/** @param {boolean} isWanted */
function throwConfetti(isWanted) {
  const air = find("#confetti");
  if (!isWanted) air.replaceChildren();
  while (isWanted && air.children.length < CONFETTI) {
    const piece = air.appendChild(make("i"));
    for (const axis of ["--x", "--y"]) piece.style.setProperty(axis, String(Math.random()));
  }
}
