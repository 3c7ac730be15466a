// What every game's big screen shares: a socket that only watches, its notices, and the remote.

import { keepAwake } from "../device.js";
import { find, say, write } from "../dom.js";
import { redrawing } from "../redraw.js";
import { Countdown } from "../room/countdown.js";
import { wear } from "../room/look.js";
import { News } from "../room/news.js";
import { float } from "../room/reactions.js";
import { toast } from "../room/toast.js";
import { LOGIN_ENDED, Socket } from "../socket.js";
import { CountIn } from "./count-in.js";
import { drawDecor, hideControlsWhenStill, offerFullscreen } from "./display.js";
import { fitAll } from "./fit.js";
import { Remote } from "./remote.js";
import { Sound } from "./sound.js";

/** @import { Command, State } from "../frames.js" */
/** @import { Fact } from "../room/news.js" */
/** @import { Step } from "./remote.js" */
/** @import { Piece, Tune } from "./music.js" */

/**
 * What a game's drawing leaves to the parts that all games share.
 * @typedef {object} Cues
 * @property {string} headline
 * @property {string} [announcement] For a screen reader, where the headline is not enough.
 * @property {Fact[]} [facts] In its place, where each part is to be told once.
 * @property {string} [scene] Tells apart the scenes of one turn.
 * @property {number | null} [seconds] How long the whole countdown is.
 * @property {Step | null} [next] What the host's "next" key does.
 * @property {Tune} [tune] Played when this turn or scene begins.
 * @property {Piece} [music] What plays meanwhile, if not the lobby's.
 * @property {boolean} [countsIn] Whether play begins at the deadline.
 * @property {boolean} [waiting] Whether people are still gathering.
 */

/** @template {State<any, any, any>} S */
export class Projector {
  /** @type {S | null} */
  #state = null;
  #page = find("#projector");
  #sound = new Sound();
  #countIn = new CountIn(() => this.#sound.play("count"));
  #remote = new Remote((command, countsIn) =>
    countsIn ? this.#countIn.before(() => this.#send(command)) : this.#send(command),
  );
  #news = new News();
  #scene = "";
  #socket;
  #countdown;
  #drawGame;

  /** @param {(state: S) => Cues} drawGame */
  constructor(drawGame) {
    this.#drawGame = drawGame;
    this.#socket = new Socket(`/ws/rooms/${this.#page.dataset.code}/`, {
      frame: (frame) => this.#read(frame),
      status: (failures) => this.#showConnection(failures),
      ended: (code, message) => this.#end(code, message),
    });
    this.#countdown = new Countdown(() => this.#socket.now());
    this.#sound.tickWith(find("#countdown"));
    addEventListener("resize", fitAll);
    offerFullscreen();
    hideControlsWhenStill();
    keepAwake();
  }

  redraw() {
    if (this.#state) this.#show(this.#state);
  }

  /** The server's time. */
  now() {
    return this.#socket.now();
  }

  /** @param {any} frame */
  #read(frame) {
    if (frame.type === "reactions") float(frame.counts);
    // A host who also plays brings a cookie, and what is theirs must not go up on the wall.
    if (frame.type === "state") this.#show({ ...frame, you: null, team: null });
  }

  /** @param {S} state */
  #show(state) {
    const { room, game, can_control } = state;
    // The page is hidden if its login was kicked, which has now been undone.
    if (room.game !== this.#page.dataset.game || this.#page.hidden) return location.reload();
    this.#page.dataset.phase = game.phase;
    wear(room.look);
    drawDecor(state);
    const cues = this.#drawGame(state);
    write(find("#headline"), cues.headline);
    this.#announce(cues);
    find("#locked").hidden = !room.locked;
    find("#way-in").hidden = room.locked;
    find("#paused").hidden = !room.paused;
    find("#broken").hidden = !room.broken;
    find("#follows").hidden = can_control || !cues.waiting || !room.host;
    this.#countdown.show(game, room.broken ? null : (cues.seconds ?? null));
    redrawing(() => this.#remote.show(state, cues.next ?? null), ["#headline"]);
    this.#play(state, cues);
    this.#sound.accompany(
      room.paused ? undefined : cues.waiting ? "lobby" : cues.music,
      Boolean(cues.waiting),
    );
    this.#countIn.until(cues.countsIn && game.deadline ? game.deadline - this.now() : null);
    // A zoomed screen scrolls, and may have been left below the next question.
    if (game.turn !== this.#state?.game.turn) scrollTo(0, 0);
    this.#state = state;
    this.#scene = this.#page.dataset.scene = cues.scene ?? "";
    fitAll();
  }

  /** @param {Cues} cues */
  #announce({ headline, announcement = headline, facts = [[announcement, announcement]] }) {
    const news = this.#news.among(facts);
    if (news) find("#announcer").textContent = news;
  }

  /**
   * @param {S} state
   * @param {Cues} cues
   */
  #play({ room, game }, { tune, waiting, scene = "" }) {
    const before = this.#state;
    if (!before) return;
    if (tune && (game.turn !== before.game.turn || scene !== this.#scene)) this.#sound.play(tune);
    else if (waiting && room.players > before.room.players) this.#sound.play("arrival");
  }

  /** @param {Command} command */
  async #send(command) {
    const reply = await this.#socket.send(command);
    // Someone else moved on first, which is what the host wanted.
    if (reply.type === "error" && reply.code !== "stale_turn") toast(reply.message);
  }

  /** @param {number} failures */
  #showConnection(failures) {
    const message = this.#state
      ? gettext("This screen has lost its connection. Reconnecting… All scores are safe.")
      : gettext("This screen cannot connect. A proxy or firewall may be blocking WebSockets.");
    say(find("#connection"), failures > 0 && message);
  }

  /**
   * @param {number} code
   * @param {string} message
   */
  #end(code, message) {
    // Without its login, the screen can usually go on watching.
    if (code === LOGIN_ENDED && this.#state) return location.reload();
    this.#countdown.show({ ...this.#state?.game, deadline: null }, null);
    this.#sound.accompany(undefined, false);
    this.#page.hidden = true;
    find("#farewell").hidden = false;
    write(find("#farewell-reason"), message);
  }
}
