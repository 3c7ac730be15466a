// What only those who run a quiz download: marking, their script, corrections and tie-breaks.

import { drawHtml, drawList, find, say, write } from "../dom.js";
import { readNumber } from "../questions/numbers.js";
import { Marking } from "../questions/marking.js";
import { toast } from "../room/toast.js";
import { fill } from "../text.js";
import { Scoresheet } from "./scoresheet.js";

/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */
/** @typedef {{html: string, key: string, notes: string} | null} Cue */

const PUB_RULES = { reveal: "round", points: 1, jokers: 1, scoring: "flat", timers: false };

export class Host {
  #room;
  #marking;
  #script = /** @type {HTMLDetailsElement} */ (find("#script"));
  #scriptTurn = 0;
  #version = 0;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    this.#marking = new Marking(`/api/v1/rooms/${room.code}`, room);
    const scoresheet = new Scoresheet(room);
    find("#open-void").onclick = () => scoresheet.open("void-dialog");
    find("#open-scores").onclick = () => scoresheet.open("score-dialog");
    find("#pub-rules").onclick = () => room.send({ type: "configure", settings: PUB_RULES });
    find("#table-from-last").onclick = () => room.send({ type: "show_table", from_last: true });
    find("#finish").onclick = () => this.#finish();
    find("#tie-break").onsubmit = (event) => this.#askTieBreak(event);
    // A larger screen may be the projector, so there it has to be asked for.
    this.#script.open = matchMedia("(max-width: 40rem) and (pointer: coarse)").matches;
  }

  /** @param {State} state */
  show(state) {
    const { game, room, you, can_control } = state;
    const isPacing = can_control && !room.settings.style.reveal_seconds;
    const isShown = Boolean(game.table?.by_the_host);
    this.#offerMarking(state);
    find("#pub-rules").hidden = !isPacing;
    find("#show-table").setAttribute("aria-pressed", String(isShown));
    find("#show-table").onclick = () => this.#room.send({ type: "show_table", shown: !isShown });
    find("#tie-break").hidden = !isPacing || !game.final || !game.tied.length;
    this.#drawPaperGuesses(state);
    if (!isPacing || you) [this.#script.hidden, this.#scriptTurn] = [true, 0];
    else if (game.turn !== this.#scriptTurn) this.#loadScript(game.turn);
  }

  #finish() {
    const game = this.#room.state?.game;
    const question = ["finished", "intro"].includes(game?.phase ?? "")
      ? gettext("End the night here? The rounds that are left will not be played.")
      : game?.sheets
        ? gettext("Finish this round now? The sheets will count as they are.")
        : gettext("Finish now? Only the questions already revealed will count.");
    if (confirm(question)) this.#room.send({ type: "finish", turn: game?.turn });
  }

  /** @param {number} turn */
  async #loadScript(turn) {
    this.#scriptTurn = turn;
    const reply = await fetch(`/api/v1/rooms/${this.#room.code}/script`).catch(() => null);
    /** @type {{now?: Cue, next?: Cue}} */
    const { now = null, next = null } = reply?.ok ? await reply.json() : {};
    if (turn !== this.#scriptTurn) return;
    this.#script.hidden = !now && !next;
    find("#script-now").hidden = !now?.key;
    find("#script-next").hidden = !next;
    drawHtml(find("#script-now strong"), now?.key ?? "");
    say(find("#script-notes"), now?.notes);
    drawHtml(find("#script-next bdi"), next?.html ?? "");
  }

  /** @param {SubmitEvent} event */
  async #askTieBreak(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const [text, answer] = form.querySelectorAll("input");
    if (await this.#sendNumber({ type: "tie_break", text: text.value }, answer)) form.reset();
  }

  /** @param {State} state */
  #drawPaperGuesses({ game, can_control }) {
    const isAsked = can_control && game.tie_break && game.phase === "question";
    const sideOf = (/** @type {{player: number, team: number | null}} */ { player, team }) =>
      team === null ? `player ${player}` : `team ${team}`;
    drawList(
      find("#paper-guesses"),
      game.board.filter((row) => isAsked && row.on_paper && game.tied.includes(sideOf(row))),
      "#paper-guess",
      (row) => row.player,
      (form, { player, name }) => {
        write(find("bdi", form), name);
        form.onsubmit = (event) => {
          event.preventDefault();
          this.#sendNumber({ type: "guess_for", player }, find("input", form));
        };
      },
    );
  }

  /**
   * @param {{type: string} & Record<string, unknown>} command
   * @param {HTMLElement} field
   */
  async #sendNumber(command, field) {
    const number = readNumber(/** @type {HTMLInputElement} */ (field).value);
    if (number === null) return toast(gettext("Type a number"));
    const reply = await this.#room.send({ ...command, number, turn: this.#room.state?.game.turn });
    return reply.type === "ack";
  }

  /** @param {State} state */
  #offerMarking({ game, can_control, version }) {
    const hasBegun = game.phase !== "lobby" || game.round_number > 1;
    const possible = can_control && hasBegun && Boolean(game.quiz || game.on_paper);
    const count = game.question?.close_count ?? 0;
    const close = ngettext("Mark %(count)s close answer", "Mark %(count)s close answers", count);
    say(find("#review"), possible && (count ? fill(close, { count }) : gettext("Mark answers")));
    find("#review").classList.toggle("primary", count > 0 || game.phase === "marking");
    if (!possible) /** @type {HTMLDialogElement} */ (find("#marking")).close();
    else if (version !== this.#version) this.#marking.refresh();
    this.#version = version;
  }
}
