// A question is saved as it is typed. While it is incomplete it stays a draft in this tab.

import { drawHtml, find, say, write } from "../dom.js";
import { fill } from "../text.js";
import { Draft } from "./draft.js";
import { once, post } from "./sending.js";

const PAUSE_MS = 400;

export class Autosave {
  #form;
  #draft;
  #onChange;
  #timer = 0;
  /** How many changes there have been, and how many of them were sent and were saved. */
  #changes = 0;
  #sent = 0;
  #saved = 0;
  #sending = Promise.resolve();
  #isSending = false;
  #problem = "";
  #lastSaid = "";
  /** The version that was saved elsewhere meanwhile. Nothing is sent until its author chooses. */
  #rival = "";
  /** A new question is sent again under the same key if its reply is lost, and so is made once. */
  #unanswered = /** @type {FormData | null} */ (null);

  /**
   * @param {HTMLFormElement} form
   * @param {() => void} onChange
   */
  constructor(form, onChange) {
    this.#form = form;
    this.#onChange = onChange;
    this.#draft = new Draft(form, new URL(form.action).pathname);
    form.addEventListener("input", () => this.#change());
    find("#overwrite").onclick = () => {
      find("[name=version]", form).setAttribute("value", this.#rival);
      this.#rival = "";
      this.#change();
    };
    if (this.#draft.wasRestored) this.#change();
  }

  get isPending() {
    return this.#isSending || (this.#sent < this.#changes && !this.#rival);
  }

  get isUnsaved() {
    return this.#saved < this.#changes;
  }

  /** Send any change now, and wait for the reply. */
  flush() {
    clearTimeout(this.#timer);
    return (this.#sending = this.#sending.then(() => this.#send()));
  }

  /** Whether it is saved. If not, that is now an error, and no longer a hint. */
  async insist() {
    if (this.isUnsaved || this.#form.action.endsWith("/new")) this.#changes += 1;
    await this.flush();
    this.#say(this.isUnsaved ? this.#problem : "");
    if (this.isUnsaved) write(find("#saving"), "");
    return !this.isUnsaved;
  }

  discard() {
    this.#saved = this.#sent = this.#changes;
    this.#draft.discard();
  }

  #change() {
    this.#changes += 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
  }

  async #send() {
    if (this.#sent === this.#changes || this.#rival) return;
    const retried = this.#unanswered;
    const fields = retried ?? once(new FormData(this.#form));
    const changes = retried ? this.#sent : (this.#sent = this.#changes);
    this.#isSending = true;
    const reply = await post(this.#form.action, fields);
    this.#isSending = false;
    this.#unanswered = reply.lost ? fields : null;
    for (const [id, html] of Object.entries(reply.parts ?? {}))
      redraw(find(`#${id}`), String(html));
    if (reply.location) this.#keep(reply, changes);
    else [this.#problem, this.#rival] = [reply.message, reply.version ?? ""];
    this.#draw(Boolean(this.#rival || reply.lost));
    if (retried && !reply.lost) await this.#send();
  }

  /**
   * @param {Record<string, string>} reply
   * @param {number} changes
   */
  #keep({ location, next, version }, changes) {
    this.#saved = changes;
    this.#form.action = location;
    this.#form.dataset.next = next;
    find("[name=version]", this.#form).setAttribute("value", version);
    find("[data-restored]", this.#form).hidden = true;
    history.replaceState(null, "", location);
    this.#draft.moveTo(location, this.isUnsaved);
  }

  /** A save must not wipe what an upload has said in the same place. @param {string} problem */
  #say(problem) {
    const place = find("[data-problem]", this.#form);
    if (problem || place.textContent === this.#lastSaid) say(place, problem);
    this.#lastSaid = problem;
  }

  /** @param {boolean} isUrgent */
  #draw(isUrgent) {
    const hint = fill(gettext("Not saved yet. %(problem)s"), { problem: this.#problem });
    this.#say(isUrgent ? this.#problem : "");
    if (isUrgent) write(find("#saving"), "");
    else if (this.#sent === this.#changes)
      write(find("#saving"), this.isUnsaved ? hint : gettext("Saved."));
    find("#overwrite").hidden = !this.#rival;
    find("#discard").hidden = !this.isUnsaved;
    this.#onChange();
  }
}

/**
 * @param {HTMLElement} part
 * @param {string} html From the server.
 */
function redraw(part, html) {
  const scrolled = part.querySelector("ol")?.scrollTop;
  const focused = part.contains(document.activeElement);
  // Whoever has gone on to the list is about to open or move something, which draws it afresh.
  if (focused || part.querySelector(":active")) return;
  drawHtml(part, html);
  if (scrolled) find("ol", part).scrollTop = scrolled;
}
