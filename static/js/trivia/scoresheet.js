// The host's corrections: void a question, adjust a score, give a player more time. The host's
// screen is often the projector, so who has more time shows only once that player is picked.

import { drawList, find, say, write } from "../dom.js";
import { redrawing } from "../redraw.js";
import { findPlayers, listNote } from "../room/players.js";
import { fill, isolated, number } from "../text.js";

/** @import { Command } from "../frames.js" */
/** @import { Room } from "../room/room.js" */
/** @import { Row, State } from "./frames.js" */
/**
 * What only the host is told, over HTTP.
 * @typedef {object} Sheet
 * @property {{number: number, text: string, void: boolean}[]} questions
 * @property {{player: number, points: number}[]} adjustments
 * @property {{player: number, factor: number | null}[]} extra_time
 */

const PLAYERS_LISTED = 20;
const MAX_PAGE = 200;

export class Scoresheet {
  #room;
  #search = /** @type {HTMLInputElement} */ (find("#sheet-search"));
  #points = /** @type {HTMLInputElement} */ (find("#sheet-points"));
  #time = /** @type {HTMLSelectElement} */ (find("#sheet-time"));
  /** @type {Row | null} */
  #picked = null;
  #lookups = 0;

  /** @param {Room<State>} room */
  constructor(room) {
    this.#room = room;
    this.#search.oninput = () => this.#load();
    this.#time.onchange = () => this.#extendTime();
    find("#sheet-back").onclick = () => this.#pick(null);
    find("#team-bonus").onsubmit = (event) => {
      event.preventDefault();
      this.#giveBonus();
    };
    find("#sheet-adjust").onsubmit = (event) => {
      event.preventDefault();
      this.#adjust(event.submitter?.id === "sheet-take" ? -1 : 1);
    };
  }

  /** @param {"void-dialog" | "score-dialog"} id */
  open(id) {
    const { room, game } = /** @type {State} */ (this.#room.state);
    find("#team-bonus").hidden = !room.teams.length || game.phase === "lobby";
    const options = room.teams.map(({ team, name }) => new Option(name, String(team)));
    find("#bonus-team").replaceChildren(...options);
    this.#pick(null);
    /** @type {HTMLDialogElement} */ (find(`#${id}`)).showModal();
  }

  /** @param {Row | null} player */
  async #pick(player) {
    this.#picked = player;
    this.#points.value = "";
    this.#report("");
    await this.#load();
    find("#sheet-list").hidden = Boolean(this.#picked);
    find("#sheet-player").hidden = !this.#picked;
    if (find("#score-dialog").hasAttribute("open"))
      find(this.#picked ? "#sheet-name" : "#score-heading").focus();
  }

  async #load() {
    const lookup = ++this.#lookups;
    const { code } = this.#room;
    const [sheet, page] = await Promise.all([
      fetchSheet(code),
      this.#picked
        ? findPlayers(code, this.#picked.name, MAX_PAGE)
        : findPlayers(code, this.#search.value, PLAYERS_LISTED),
    ]);
    if (lookup !== this.#lookups) return;
    if (!sheet || !page) return this.#report(gettext("The list could not be loaded."));
    const rows = /** @type {Row[]} */ (page.board);
    redrawing(() => {
      this.#drawQuestions(sheet);
      if (this.#picked) this.#drawPlayer(this.#picked, rows, sheet);
      else this.#drawPlayers(rows, page.count);
    });
  }

  /** @param {Sheet} sheet */
  #drawQuestions({ questions }) {
    drawList(
      find("#void-list"),
      [...questions].reverse(),
      "#void-row",
      (question) => question.number,
      (row, question) => {
        const values = { number: question.number };
        const label = question.void
          ? gettext("Restore question %(number)s")
          : gettext("Void question %(number)s");
        const done = question.void
          ? gettext("Question %(number)s counts again.")
          : gettext("Question %(number)s is void.");
        const button = find("button", row);
        row.classList.toggle("void", question.void);
        write(find("b", row), number(question.number));
        write(find("bdi", row), question.text);
        write(button, question.void ? gettext("Restore") : gettext("Void"));
        button.setAttribute("aria-label", fill(label, values));
        button.onclick = () =>
          this.#send({ type: "void", ...values, void: !question.void }, fill(done, values));
      },
    );
  }

  /**
   * @param {Row[]} rows
   * @param {number} count
   */
  #drawPlayers(rows, count) {
    drawList(
      find("#sheet-players"),
      rows,
      "#sheet-row",
      (row) => row.player,
      (item, row) => {
        write(find("bdi", item), row.name);
        write(find("span", item), number(row.score));
        find("button", item).onclick = () => this.#pick(row);
      },
    );
    say(find("#sheet-count"), listNote(rows.length, count));
  }

  /**
   * @param {Row} picked
   * @param {Row[]} rows
   * @param {Sheet} sheet
   */
  #drawPlayer(picked, rows, { adjustments, extra_time }) {
    const own = (/** @type {{player: number}} */ { player }) => player === picked.player;
    const adjustment = adjustments.find(own)?.points;
    const sentence = adjustment
      ? gettext("Score: %(score)s, with your adjustment of %(adjustment)s")
      : gettext("Score: %(score)s");
    const score = number((rows.find(own) ?? picked).score);
    write(find("#sheet-name"), picked.name);
    write(find("#sheet-score"), fill(sentence, { score, adjustment: number(adjustment ?? 0) }));
    find("#sheet-adjust").hidden = this.#room.state?.game.phase === "lobby";
    this.#time.value = String((extra_time.find(own) ?? { factor: 1 }).factor ?? "");
  }

  /** @param {1 | -1} sign */
  #adjust(sign) {
    if (!this.#picked) return;
    const { player, name } = this.#picked;
    const points = this.#points.valueAsNumber;
    // Emptied at once, so that a double tap does not count twice.
    this.#points.value = "";
    const done =
      sign > 0
        ? ngettext("%(name)s gains %(points)s point.", "%(name)s gains %(points)s points.", points)
        : ngettext("%(name)s loses %(points)s point.", "%(name)s loses %(points)s points.", points);
    const values = { name: isolated(name), points: number(points) };
    this.#send({ type: "adjust", player, points: sign * points }, fill(done, values));
  }

  #giveBonus() {
    const team = /** @type {HTMLSelectElement} */ (find("#bonus-team"));
    const field = /** @type {HTMLInputElement} */ (find("#bonus-points"));
    const points = field.valueAsNumber;
    field.value = "";
    this.#send({ type: "adjust", team: Number(team.value), points }, gettext("Saved."));
  }

  #extendTime() {
    const factor = this.#time.value ? Number(this.#time.value) : null;
    this.#send({ type: "extend_time", player: this.#picked?.player, factor }, gettext("Saved."));
  }

  /**
   * @param {Command} command
   * @param {string} done
   */
  async #send(command, done) {
    const reply = await this.#room.ask(command);
    this.#report(reply.type === "error" ? reply.message : done);
    await this.#load();
  }

  /** @param {string} text */
  #report(text) {
    for (const id of ["#void-note", "#sheet-note"]) write(find(id), text);
  }
}

/**
 * @param {string} code
 * @returns {Promise<Sheet | null>}
 */
async function fetchSheet(code) {
  const reply = await fetch(`/api/v1/rooms/${code}/scoresheet`).catch(() => null);
  return reply?.ok ? reply.json() : null;
}
