// The host's list of typed answers that were not accepted. The host's screen is often the
// projector, so the list stays shut until it is asked for.

import { drawList, find, say, write } from "../dom.js";
import { KINDS } from "../questions/registry.js";
import { redrawing } from "../redraw.js";
import { fill, number } from "../text.js";

/** @import { Room } from "../room/room.js" */
/** @import { State } from "./frames.js" */
/** @typedef {{text: string, count: number, close: boolean, shown: boolean}} Answer */
/** @typedef {{turn: number, answers: Answer[], accepted: Answer[]}} Typed */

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
    const isAsked = game.phase === "question" || game.phase === "reveal";
    const possible =
      can_control &&
      ((game.phase === "reveal" && kind?.openToAppeal) || (isAsked && kind?.showsEveryAnswer));
    find("#review").hidden = !possible;
    const count = game.question?.close_count ?? 0;
    const close = ngettext(
      "Review %(count)s close answer",
      "Review %(count)s close answers",
      count,
    );
    write(find("#review"), count ? fill(close, { count }) : gettext("Review the answers"));
    find("#review").classList.toggle("primary", count > 0);
    if (!possible) this.#dialog.close();
  }

  async #list() {
    const lookup = ++this.#lookups;
    const reply = await fetch(`/api/v1/rooms/${this.#room.code}/typed`).catch(() => null);
    /** @type {Typed | null} */
    const typed = reply?.ok ? await reply.json() : null;
    if (lookup !== this.#lookups) return;
    if (!typed) return say(find("#appeal-note"), gettext("The list could not be loaded."));
    const isEmpty = !typed.answers.length && !typed.accepted.length;
    say(find("#appeal-note"), isEmpty && gettext("There are no other answers."));
    redrawing(() => this.#draw(typed));
  }

  /** A row keeps its place when it is accepted, so that the next is still under the finger.
   * @param {Typed} typed */
  #draw({ turn, answers, accepted }) {
    const list = find("#appeal-list");
    const drawn = [...list.children].map((row) => row.getAttribute("data-key"));
    const place = (/** @type {Answer} */ { text }) => drawn.indexOf(text) + 1 || Infinity;
    const rows = [...answers, ...accepted].sort((a, b) => place(a) - place(b) || 0);
    drawList(
      list,
      rows,
      "#appeal-row",
      (answer) => answer.text,
      (row, answer) => this.#drawRow(row, turn, answer, accepted.includes(answer)),
    );
  }

  /**
   * @param {HTMLElement} row
   * @param {number} turn
   * @param {Answer} answer
   * @param {boolean} isAccepted
   */
  #drawRow(row, turn, { text, count, close, shown }, isAccepted) {
    const { number: question, kind = "" } = this.#room.state?.game.question ?? {};
    const mayRule = Boolean(KINDS[kind]?.openToAppeal);
    const standing = isAccepted ? gettext("accepted") : close && gettext("close");
    write(find("bdi", row), text);
    write(find(".hint", row), [`× ${number(count)}`, standing].filter(Boolean).join(" · "));
    /** @type {Record<string, [boolean, string, object, string?]>} */
    const buttons = {
      strike: [shown, gettext("Strike %(text)s"), { type: "strike", turn }],
      accept: [mayRule && !isAccepted, gettext("Accept %(text)s"), { type: "accept", turn }],
      undo: [isAccepted, gettext("Undo %(text)s"), { type: "mark", number: question, share: 0 }],
      show: [
        mayRule && !shown && (!isAccepted || kind !== "typed"),
        gettext("Show %(text)s"),
        { type: "show_answer", turn },
        gettext("“%(text)s” is on the big screen."),
      ],
      save: [
        isAccepted && kind === "typed",
        gettext("Save to quiz: %(text)s"),
        { type: "accept", turn, save: true },
        gettext("The quiz now accepts “%(text)s”."),
      ],
    };
    for (const [name, [isOffered, label, command, done]] of Object.entries(buttons)) {
      const button = find(`[value=${name}]`, row);
      button.hidden = !isOffered;
      button.setAttribute("aria-label", fill(label, { text }));
      button.onclick = () => this.#rule({ ...command, text }, done && fill(done, { text }));
    }
  }

  /**
   * @param {any} command
   * @param {string} [done] What to say once it is done.
   */
  async #rule(command, done) {
    const reply = await this.#room.ask(command);
    if (reply.type === "ack") await this.#list();
    say(find("#appeal-note"), reply.type === "error" ? reply.message : done);
  }
}
