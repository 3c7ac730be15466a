// The one socket module: it reconnects, resends what was not acknowledged, and knows the
// server's time.

/** @import { Ack, Command, Refusal } from "./frames.js" */

// The server pings every 10 s, so a socket that is silent for longer is dead.
const SILENCE_MS = 14_000;
const ANSWER_MS = 6_000;
const RETRY_MS = 1_000;
const LONGEST_BACKOFF_MS = 3_000;
export const LOGIN_ENDED = 4401;
// A kick can be undone, and nothing but another try would tell.
const KICKED_RETRY_MS = 3_000;
const FINAL_CLOSE_CODES = [LOGIN_ENDED, 4403, 4404];

/**
 * @typedef {object} Listener
 * @property {(frame: any) => void} frame
 * @property {(failures: number) => void} [status] Attempts that failed in a row; 0 is connected.
 * @property {(closeCode: number, message: string) => void} [ended]
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (reply: Ack | Refusal) => void}>} */
  #unanswered = new Map();
  // `crypto.randomUUID` is missing over plain HTTP.
  #prefix = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #sent = 0;
  #failures = 0;
  #ended = false;
  #lastError = { code: "", message: "" };
  #clockOffset = -Infinity;
  #timer = 0;
  #url;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace("http", "ws") + path;
    this.#listener = listener;
    this.#open();
    addEventListener("online", () => this.#wakeUp());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wakeUp());
  }

  /** The server's time, whatever this device's clock says. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  /**
   * Resolves with the server's answer, however many connections that takes.
   * @param {Command} command
   * @returns {Promise<Ack | Refusal>}
   */
  send(command) {
    const id = `${this.#prefix}-${++this.#sent}`;
    return new Promise((resolve) => {
      this.#unanswered.set(id, { text: JSON.stringify({ id, ...command }), resolve });
      this.#transmit(id);
    });
  }

  #open() {
    this.#discard();
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      // Safari throws for a socket that a policy forbids, where other browsers close it.
      return this.#expectWithin(0);
    }
    const socket = this.#socket;
    socket.onopen = () => {
      this.#clockOffset = -Infinity;
      for (const id of this.#unanswered.keys()) this.#transmit(id);
    };
    socket.onmessage = ({ data }) => this.#read(JSON.parse(data));
    socket.onclose = ({ code }) => this.#closed(code);
    this.#expectWithin(SILENCE_MS);
  }

  /** @param {string} id */
  #transmit(id) {
    const command = this.#unanswered.get(id);
    if (!command || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(command.text);
    this.#expectWithin(ANSWER_MS);
  }

  /** @param {any} frame */
  #read(frame) {
    this.#expectWithin(SILENCE_MS);
    if (frame.stepped) this.#clockOffset = -Infinity;
    // A frame can only be late, so the largest offset seen is the closest to the truth.
    if (frame.now) this.#clockOffset = Math.max(this.#clockOffset, frame.now - performance.now());
    if (frame.type === "error") this.#lastError = frame;
    else if (this.#failures) this.#listener.status?.((this.#failures = 0));

    if (frame.type === "error" && frame.code === "retry") {
      setTimeout(() => this.#transmit(frame.id), RETRY_MS);
    } else if (frame.type === "ack" || frame.type === "error") {
      this.#unanswered.get(frame.id)?.resolve(frame);
      this.#unanswered.delete(frame.id);
    } else {
      this.#listener.frame(frame);
    }
  }

  /** @param {number} code */
  #closed(code) {
    this.#discard();
    if (FINAL_CLOSE_CODES.includes(code)) {
      this.#ended = this.#lastError.code !== "kicked";
      this.#listener.ended?.(code, this.#lastError.message);
      if (!this.#ended && !document.hidden)
        this.#timer = setTimeout(() => this.#open(), KICKED_RETRY_MS);
      return;
    }
    // Jitter spreads out a whole venue that lost its connection at the same moment.
    const longest = Math.min(LONGEST_BACKOFF_MS, 500 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#open(), longest * (0.3 + 0.7 * Math.random()));
    this.#listener.status?.(this.#failures);
  }

  /** A phone that slept may hold a socket that died without a word. */
  #wakeUp() {
    if (!this.#ended) this.#open();
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#closed(0), milliseconds);
  }

  #discard() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    // Closing one that is still connecting makes browsers log an error.
    socket.onopen = () => socket.close();
    if (socket.readyState === WebSocket.OPEN) socket.close();
    this.#socket = null;
  }
}
