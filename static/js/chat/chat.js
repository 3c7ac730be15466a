// The chat panel of a room or of the front page. No message moves the focus or the page.

import { find, say } from "../dom.js";
import { redrawing } from "../redraw.js";
import { fill, isolated } from "../text.js";
import { Announcer } from "./announcer.js";
import { Log } from "./log.js";
import { Recipient } from "./recipient.js";
import { Settings } from "./settings.js";
import { Unread } from "./unread.js";

/** @import { Ack, Command, Person, Refusal } from "../frames.js" */
/** @import { Frame, Message, Status } from "./frames.js" */
/** @typedef {(command: Command) => Promise<Ack | Refusal>} Send */

const REFUGES = ["#chat-heading", "h1"];

export class Chat {
  /** @type {Status | null} */
  #status = null;
  #inControl = false;
  #seated = false;
  #shutOut = false;
  #sending = false;
  #input = /** @type {HTMLInputElement} */ (find("#chat-text"));
  #settings = new Settings((command) => this.#do(command));
  #announcer = new Announcer();
  #send;
  #log;
  #unread;
  #recipient;

  /**
   * @param {Send} send
   * @param {string | null} code Null on the front page.
   */
  constructor(send, code) {
    this.#send = send;
    this.#recipient = new Recipient(code);
    this.#unread = new Unread(code ?? "");
    this.#log = new Log(code !== null, {
      offered: (message) => this.#actionsFor(message),
      chosen: (action, message) => this.#act(action, message),
    });
    find("#chat-form").onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    // Games answer to single keys.
    find("#chat").addEventListener("keydown", (event) => event.stopPropagation());
  }

  /** @param {Frame} frame */
  read(frame) {
    redrawing(() => this.#take(frame), REFUGES);
  }

  /** @param {Frame} frame */
  #take(frame) {
    if (frame.type === "chat") {
      this.#log.add(frame);
      this.#unread.add(frame);
      this.#announcer.add(frame, this.#unread.attended);
    } else if (frame.type === "chat_removed") {
      for (const part of [this.#log, this.#unread, this.#announcer]) part.remove(frame.id);
    } else if (frame.type === "chat_status") {
      if (frame.first) for (const part of [this.#log, this.#unread]) part.clear();
      this.#status = frame;
      this.#draw();
    }
  }

  /**
   * @param {boolean} inControl
   * @param {number | null} player
   * @param {boolean} locked Onlookers are then sent no messages.
   */
  seat(inControl, player, locked = false) {
    this.#recipient.self = player;
    [this.#inControl, this.#seated] = [inControl, player !== null];
    this.#shutOut = locked && !inControl && !this.#seated;
    this.#draw();
  }

  get #mayWhisper() {
    return Boolean(this.#status?.private) && (this.#seated || this.#inControl);
  }

  #draw() {
    const status = this.#status;
    if (!status) return;
    find("#chat").hidden = (!status.enabled && !this.#inControl) || this.#shutOut;
    find("#chat-log").hidden = find("#chat-badge").hidden = !status.enabled || this.#shutOut;
    find("#chat-form").hidden = !status.enabled || status.muted;
    const muted = status.muted && gettext("You have been muted here. You can still read.");
    say(find("#chat-note"), status.enabled ? muted : gettext("Chat is switched off."));
    this.#recipient.offer(status.enabled && !status.muted && this.#mayWhisper);
    this.#settings.show(status, this.#inControl);
  }

  /** The text stays in the box until the site has it. */
  async #submit() {
    const text = this.#input.value;
    if (this.#sending || !text.trim()) return;
    this.#sending = true;
    const sent = await this.#do({ type: "chat", text, to: this.#recipient.player });
    this.#sending = false;
    // Whatever was typed meanwhile is the start of the next message.
    if (sent && this.#input.value.startsWith(text)) {
      this.#input.value = this.#input.value.slice(text.length);
    }
  }

  /** @param {Message} message */
  #actionsFor({ own, from, role }) {
    const reachable = from !== null && (role === "player" || role === "host");
    return {
      reply: !own && reachable && this.#mayWhisper,
      block: !own,
      report: !own,
      mute: !own && this.#inControl,
      remove_message: this.#inControl,
      kick: !own && this.#inControl && from !== null,
    };
  }

  /**
   * @param {string} action
   * @param {Message} message
   */
  #act(action, { id, from, name }) {
    /** @type {Record<string, string>} */
    const outcomes = {
      block: gettext("Blocked. You can undo it in Chat settings."),
      mute: gettext("Muted. You can undo it in Chat settings."),
      report: gettext("Reported to the site's staff."),
      remove_message: gettext("Deleted."),
    };
    if (action === "reply" && from !== null) this.#recipient.choose({ player: from, name });
    else if (action === "kick" && from !== null) this.#kick({ player: from, name });
    else this.#do({ type: action, message: id }, outcomes[action]);
  }

  /** @param {Person} person */
  #kick({ player, name }) {
    if (!confirm(fill(gettext("Kick %(name)s from this room?"), { name: isolated(name) }))) return;
    this.#do({ type: "kick", player }, gettext("Kicked. You can undo it under Players."));
  }

  /**
   * @param {Command} command
   * @param {string} [success]
   */
  async #do(command, success) {
    const reply = await this.#send(command);
    const feedback = find("#chat-feedback");
    feedback.className = reply.type === "error" ? "error" : "hint";
    say(feedback, reply.type === "error" ? reply.message : success);
    return reply.type === "ack";
  }
}
