// The host's list of typed answers that were not accepted. The host's screen is often the
// projector, so the list stays shut until it is asked for.

import { drawList, find, say, write } from "../dom.js";
import { KINDS } from "../questions/registry.js";
import { redrawing } from "../redraw.js";
import { fill, number } from "../text.js";

/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */
/** @typedef {{turn: number, answers: {text: string, count: number}[]}} Typed */

export class Appeals {
  #room;
  #dialog = /** @type {HTMLDialogElement} */ (find("#appeals"));
  #lookups = 0;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    find("#review").onclick = () => {
      find("#appeal-list").replaceChildren();
      say(find("#appeal-note"), gettext("Loading…"));
      this.#dialog.showModal();
      this.#list();
    };
  }

  /** @param {State} state */
  show({ game, can_control }) {
    const kind = game.question && KINDS[game.question.kind];
    const possible = can_control && game.phase === "reveal" && kind?.openToAppeal;
    find("#review").hidden = !possible;
    if (!possible) this.#dialog.close();
  }

  async #list() {
    const lookup = ++this.#lookups;
    const reply = await fetch(`/api/v1/rooms/${this.#room.code}/typed`).catch(() => null);
    /** @type {Typed | null} */
    const typed = reply?.ok ? await reply.json() : null;
    if (lookup !== this.#lookups) return;
    if (!typed) return say(find("#appeal-note"), gettext("The list could not be loaded."));
    say(find("#appeal-note"), !typed.answers.length && gettext("There are no other answers."));
    redrawing(() => this.#draw(typed));
  }

  /** @param {Typed} typed */
  #draw(typed) {
    drawList(
      find("#appeal-list"),
      typed.answers,
      "#appeal-row",
      (answer) => answer.text,
      (row, { text, count }) => {
        write(find("bdi", row), text);
        write(find(".hint", row), `× ${number(count)}`);
        const labels = {
          accept: gettext("Accept %(text)s"),
          show_answer: gettext("Show %(text)s"),
        };
        for (const [type, label] of Object.entries(labels)) {
          const button = find(`[value=${type}]`, row);
          button.setAttribute("aria-label", fill(label, { text }));
          button.onclick = () => this.#rule(type, typed.turn, text);
        }
      },
    );
  }

  /**
   * @param {string} type
   * @param {number} turn
   * @param {string} text
   */
  async #rule(type, turn, text) {
    const reply = await this.#room.ask({ type, turn, text });
    if (reply.type === "error") say(find("#appeal-note"), reply.message);
    else if (type === "accept") this.#list();
    else say(find("#appeal-note"), fill(gettext("“%(text)s” is on the big screen."), { text }));
  }
}
