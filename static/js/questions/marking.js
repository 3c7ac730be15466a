// The marking screen: each question's answers in groups, and the scores of tables on paper.
// It stays shut until it is asked for, since the host's screen may be the projector.

import { drawHtml, drawList, find, say, write } from "../dom.js";
import { redrawing } from "../redraw.js";
import { fill, isolated, number } from "../text.js";

/** @import { State } from "../trivia/frames.js" */
/**
 * What is being marked: a room, or an assignment, which has no state.
 * @typedef {object} Source
 * @property {(command: any) => Promise<{type: string, message?: string}>} ask
 * @property {State | null} [state]
 */
/**
 * @typedef {object} Group
 * @property {string} text
 * @property {number} count
 * @property {number | null} share
 * @property {boolean} close
 * @property {boolean} ruled
 * @property {boolean} shown
 * @property {string[]} names
 */
/** @typedef {{number: number, kind: string, html: string, key: string, markable: boolean, answers: Group[]}} ToMark */
/** @typedef {{player: number, name: string, points: number | null, joker: boolean}} PaperScore */
/** @typedef {{rounds: string[], round: number, questions: ToMark[], on_paper: PaperScore[]}} Marks */

export class Marking {
  #source;
  #address;
  #dialog = /** @type {HTMLDialogElement} */ (find("#marking"));
  #rounds = /** @type {HTMLSelectElement} */ (find("#marking-round"));
  /** It stays as it was opened, though the night goes on. @type {number | undefined} */
  #round;
  #lookups = 0;

  /**
   * @param {string} address Of the source, in the API.
   * @param {Source} source
   */
  constructor(address, source) {
    this.#address = address;
    this.#source = source;
    find("#review").onclick = () => {
      this.#turnTo(undefined);
      this.#dialog.showModal();
    };
    this.#rounds.onchange = () => this.#turnTo(Number(this.#rounds.value));
  }

  /** For another marker's marks, and for answers that are still coming in. */
  refresh() {
    if (this.#dialog.open) this.#load();
  }

  /** @param {number | undefined} round */
  #turnTo(round) {
    this.#round = round;
    for (const list of ["#marking-questions", "#paper-scores"]) find(list).replaceChildren();
    say(find("#marking-note"), gettext("Loading…"));
    this.#load(true);
  }

  async #load(isFirst = false) {
    const lookup = ++this.#lookups;
    const query = this.#round ? `?round=${this.#round}` : "";
    const reply = await fetch(`${this.#address}/marking${query}`).catch(() => null);
    /** @type {Marks | null} */
    const marks = reply?.ok ? await reply.json() : null;
    if (lookup !== this.#lookups) return;
    if (!marks) return say(find("#marking-note"), gettext("The list could not be loaded."));
    const isEmpty = !marks.questions.length && !marks.on_paper.length;
    if (isFirst || isEmpty || this.#round === undefined)
      say(find("#marking-note"), isEmpty && gettext("There is nothing to mark yet."));
    this.#round = marks.round;
    redrawing(() => this.#draw(marks));
  }

  /** @param {Marks} marks */
  #draw({ rounds, round, questions, on_paper }) {
    find("#marking-rounds").hidden = rounds.length < 2;
    if (this.#rounds.length !== rounds.length)
      this.#rounds.replaceChildren(
        ...rounds.map((title, n) => new Option(`${n + 1}. ${title}`, `${n + 1}`)),
      );
    this.#rounds.value = String(round);
    drawList(
      find("#marking-questions"),
      // Without sheets, the question that has just closed is the one to deal with.
      this.#source.state?.game.sheets === false ? [...questions].reverse() : questions,
      "#marking-question",
      (question) => question.number,
      (section, question) => this.#drawQuestion(section, question, round === rounds.length),
    );
    find("#on-paper").hidden = !on_paper.length;
    drawList(
      find("#paper-scores"),
      on_paper,
      "#paper-score",
      (table) => table.player,
      (row, table) => this.#drawPaperScore(row, table),
    );
  }

  /**
   * A row keeps its place once it is marked, so that the next is still under the finger.
   * @param {HTMLElement} section
   * @param {ToMark} question
   * @param {boolean} isThisRound
   */
  #drawQuestion(section, question, isThisRound) {
    const list = find("ul", section);
    drawHtml(find("h3", section), question.html);
    drawHtml(find(".key", section), question.key);
    const drawn = [...list.children].map((row) => row.getAttribute("data-key"));
    const place = (/** @type {Group} */ { text }) => drawn.indexOf(text) + 1 || Infinity;
    drawList(
      list,
      [...question.answers].sort((a, b) => place(a) - place(b) || 0),
      "#marking-row",
      (group) => group.text,
      (row, group) => {
        this.#drawMarks(row, question, group);
        this.#drawExtras(row, question, group, isThisRound);
      },
    );
  }

  /**
   * @param {HTMLElement} row
   * @param {ToMark} question
   * @param {Group} group
   */
  #drawMarks(row, question, { text, count, close, share, names }) {
    const others = count > names.length && `+${number(count - names.length)}`;
    write(find("bdi", row), text);
    write(find(".hint", row), [...names.map(isolated), others].filter(Boolean).join(", "));
    find(".chip", row).hidden = !close;
    for (const button of /** @type {HTMLButtonElement[]} */ ([
      ...row.querySelectorAll(".marks button"),
    ])) {
      const command = { type: "mark", round: this.#round, number: question.number, text };
      button.hidden = !question.markable;
      button.setAttribute("aria-label", `${button.title}: ${text}`);
      button.setAttribute("aria-pressed", String(!close && share === Number(button.value)));
      button.onclick = () => this.#send({ ...command, share: Number(button.value) });
    }
  }

  /**
   * For the question that is on screen.
   * @param {HTMLElement} row
   * @param {ToMark} question
   * @param {Group} group
   * @param {boolean} isThisRound
   */
  #drawExtras(row, { number, kind, markable }, { text, share, ruled, shown }, isThisRound) {
    find(".extras", row).hidden = !this.#source.state;
    if (!this.#source.state) return;
    const { game, desk } = this.#source.state;
    const isOnScreen = isThisRound && game.question?.number === number && !game.tie_break;
    const isRevealed = isOnScreen && markable && game.phase === "reveal";
    const isAccepted = kind === "typed" && share === 1;
    /** @type {Record<string, [boolean, string, object, string?]>} */
    const buttons = {
      strike: [isOnScreen && shown, gettext("Strike %(text)s"), { type: "strike" }],
      show: [
        isRevealed && !shown && !isAccepted,
        gettext("Show %(text)s"),
        { type: "show_answer" },
        gettext("“%(text)s” is on the big screen."),
      ],
      save: [
        isRevealed && isAccepted && ruled && desk?.role === "host",
        gettext("Save to quiz: %(text)s"),
        { type: "accept", save: true },
        gettext("The quiz now accepts “%(text)s”."),
      ],
    };
    for (const [name, [isOffered, label, command, done]] of Object.entries(buttons)) {
      const button = find(`[value=${name}]`, row);
      button.hidden = !isOffered;
      button.setAttribute("aria-label", fill(label, { text }));
      button.onclick = () =>
        this.#send({ ...command, turn: game.turn, text }, done && fill(done, { text }));
    }
  }

  /**
   * @param {HTMLElement} row
   * @param {PaperScore} table
   */
  #drawPaperScore(row, { player, name, points, joker }) {
    const [score, tick] = row.querySelectorAll("input");
    write(find("bdi", row), name);
    if (score !== document.activeElement) score.value = String(points ?? "");
    tick.checked = joker;
    find(".check", row).hidden = !this.#source.state?.room.settings.jokers;
    row.onchange = () => {
      const written = { points: score.valueAsNumber || 0, joker: tick.checked };
      this.#send(
        { type: "write_score", round: this.#round, player, ...written },
        gettext("Saved."),
      );
    };
  }

  /**
   * @param {any} command
   * @param {string} [done] What to say once it is done.
   */
  async #send(command, done) {
    const reply = await this.#source.ask(command);
    await this.#load();
    say(find("#marking-note"), reply.type === "error" ? reply.message : done);
  }
}
