// A game's way into its room: it sends commands, and hands each frame to the parts that draw it.

import { Chat } from "../chat/chat.js";
import { keepAwake, vibrate } from "../device.js";
import { find, write } from "../dom.js";
import { redrawing } from "../redraw.js";
import { LOGIN_ENDED, Socket } from "../socket.js";
import { CharacterPicker } from "./character.js";
import { Countdown } from "./countdown.js";
import { followToNextGame, isOut, reload, sayFarewell } from "./exits.js";
import { wear } from "./look.js";
import { News } from "./news.js";
import { drawReactionButtons, float } from "./reactions.js";
import { drawConnection, drawShell } from "./shell.js";
import { drawTeams } from "./teams.js";
import { toast } from "./toast.js";

/** @import { Ack, Command, Refusal, State } from "../frames.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Fact } from "./news.js" */

/** @template {State<any, any, any>} S */
export class Room {
  /** @type {S | null} */
  state = null;
  code = find("#room").dataset.code ?? "";
  #socket;
  #countdown;
  /** Only whoever runs the room downloads it. @type {Desk | undefined} */
  #desk;
  #wantsDesk = false;
  /** @type {Chat} */
  #chat = new Chat((command) => this.#socket.send(command), this.code);
  #news = new News();
  /** @type {CharacterPicker} */
  #character = new CharacterPicker(this);
  #calledIn = 0;
  /** @type {unknown} The turn of the last command that was carried out. */
  #actedIn;
  #drawGame;
  #refuges;

  /**
   * @param {(state: S) => void} drawGame
   * @param {string[]} refuges Where the focus goes when a frame takes its control away.
   */
  constructor(drawGame, refuges = ["#headline"]) {
    this.#drawGame = drawGame;
    this.#refuges = refuges;
    this.#socket = new Socket(`/ws/rooms/${this.code}/`, {
      frame: (frame) => this.#read(frame),
      status: (failures) => drawConnection(failures, Boolean(this.state)),
      ended: (code, message) => this.#end(code, message),
    });
    this.#countdown = new Countdown(() => this.#socket.now());
    find("#cancel").onclick = () => this.#stopSeeking(() => location.assign("/"));
    for (const form of find("#seeking").querySelectorAll("form")) {
      form.onsubmit = (event) => {
        event.preventDefault();
        this.#stopSeeking(() => form.submit());
      };
    }
    for (const button of document.querySelectorAll("button[data-command]")) {
      button.addEventListener("click", () => this.#press(/** @type {HTMLElement} */ (button)));
    }
  }

  /**
   * Send a command, and show its refusal if there is one.
   * @param {Command} command
   * @param {Partial<S>} news What else of the state it changes, if it is carried out.
   * @returns {Promise<Ack | Refusal>}
   */
  async send(command, news = {}) {
    const reply = await this.ask(command, news);
    // If an earlier tap in this turn is what moved the game on, nothing came too late.
    const repeated = command.turn !== undefined && command.turn === this.#actedIn;
    if (reply.type === "ack") this.#actedIn = command.turn;
    else if (!repeated || reply.code !== "stale_turn") toast(reply.message);
    return reply;
  }

  /**
   * Only send it. For a dialog, which would hide the refusal, and so shows it itself.
   * @param {Command} command
   * @param {Partial<S>} news
   * @returns {Promise<Ack | Refusal>}
   */
  async ask(command, news = {}) {
    const reply = await this.#socket.send(command);
    // A large room's next state may be a second away, but one's own news comes with the ack.
    if (reply.type === "ack" && reply.you) this.#keepOwnNews(reply, news);
    return reply;
  }

  /** @param {string} control */
  may(control) {
    const state = this.state;
    return Boolean(
      state?.can_control || (state?.you && state.room.player_controls.includes(control)),
    );
  }

  redraw() {
    if (this.state) this.#show(this.state);
  }

  /**
   * Tell a screen reader.
   * @param {string} text
   */
  announce(text) {
    write(find("#announcer"), text);
  }

  /**
   * Tell a screen reader those of the facts that are new, each once.
   * @param {Fact[]} facts
   */
  announceNew(facts) {
    const news = this.#news.among(facts);
    if (news) find("#announcer").textContent = news;
  }

  /**
   * @param {number | null} seconds How long the whole countdown is, if the game knows.
   * @param {number | null} [deadline] The viewer's own, if it is not the game's.
   */
  showCountdown(seconds, deadline = this.state?.game.deadline ?? null) {
    if (this.state) this.#countdown.show({ ...this.state.game, deadline }, seconds);
  }

  /** Vibrate, once in a turn. @param {boolean} isOwnMove */
  callFor(isOwnMove) {
    const turn = this.state?.game.turn ?? 0;
    if (!isOwnMove || turn === this.#calledIn) return;
    this.#calledIn = turn;
    vibrate();
  }

  /** The server's time. */
  now() {
    return this.#socket.now();
  }

  /** @param {() => void} moveOn Not called if an opponent got there first. */
  async #stopSeeking(moveOn) {
    const reply = await this.send({ type: "cancel" });
    if (reply.type === "ack") moveOn();
  }

  /**
   * @param {Ack} ack
   * @param {Partial<S>} news
   */
  #keepOwnNews(ack, news) {
    if (ack.game !== this.state?.room.game || ack.version <= this.state.version) return;
    this.#show({ ...this.state, ...news, you: ack.you });
  }

  /** @param {any} frame */
  #read(frame) {
    if (frame.type === "reactions") float(frame.counts);
    else if (frame.type !== "state") this.#chat.read(frame);
    // The kick has been undone.
    else if (isOut()) reload();
    else this.#show(frame);
  }

  /** @param {S} state */
  #show(state) {
    if (state.room.game !== find("#room").dataset.game) return followToNextGame(state);
    this.state = state;
    redrawing(() => this.#draw(state), this.#refuges);
  }

  /** @param {S} state */
  #draw(state) {
    wear(state.room.look);
    drawShell(state);
    this.#character.show(state);
    drawReactionButtons(this, state);
    if (state.you) keepAwake();
    if (document.querySelector("#my-team")) drawTeams(this, state);
    this.#drawDesk(state);
    this.#chat.seat(state.can_control, state.you?.player ?? null, state.room.locked);
    this.#drawGame(state);
  }

  /** @param {S} state */
  #drawDesk(state) {
    for (const element of document.querySelectorAll("[data-for-host]"))
      element.toggleAttribute("hidden", !(state.can_control && this.#desk));
    this.#desk?.show(state);
    if (!state.can_control || this.#wantsDesk) return;
    this.#wantsDesk = true;
    // If it is not there, the site has been upgraded since this page was loaded.
    import("./desk.js").then(({ Desk }) => {
      this.#desk = new Desk(this);
      this.redraw();
    }, reload);
  }

  /** @param {HTMLElement} button */
  #press(button) {
    const { command = "", confirm: question } = button.dataset;
    // With the turn, a double tap or a second host's tap does not act twice.
    const turn = question ? undefined : this.state?.game.turn;
    if (!question || confirm(question)) this.send({ type: command, turn });
  }

  /**
   * @param {number} code
   * @param {string} message
   */
  #end(code, message) {
    // The cookie may already name a new login, as after registering in another tab.
    if (code === LOGIN_ENDED && this.state) return reload();
    sayFarewell(code, message);
  }
}
