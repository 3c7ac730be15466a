// Whom the next message is for.

import { drawList, find, write } from "../dom.js";
import { findPlayers } from "../room/players.js";
import { fill, isolated } from "../text.js";

/** @import { Person } from "../frames.js" */

const CHOICES = 12;

export class Recipient {
  /** @type {number | null} The viewer's own player id. */
  self = null;
  /** @type {Person | null} */
  #chosen = null;
  #offered = false;
  #lookups = 0;
  #button = find("#chat-to");
  #picker = find("#chat-people");
  #search = /** @type {HTMLInputElement} */ (find("#chat-search"));
  #code;

  /** @param {string | null} code */
  constructor(code) {
    this.#code = code;
    this.#button.onclick = () => this.#open(Boolean(this.#picker.hidden));
    this.#search.oninput = () => this.#list();
    this.#picker.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      this.#button.focus();
      this.#open(false);
    };
  }

  get player() {
    return this.#chosen?.player ?? null;
  }

  /**
   * A choice outlasts the offer, or a half-typed private message would go to everyone.
   * @param {boolean} offered
   */
  offer(offered) {
    this.#offered = offered;
    if (!offered) this.#open(false);
    this.#draw();
  }

  /** @param {Person | null} person */
  choose(person) {
    this.#chosen = person;
    this.#open(false);
    this.#draw();
    find("#chat-text").focus();
  }

  #draw() {
    const name = this.#chosen && isolated(this.#chosen.name);
    this.#button.hidden = !this.#offered && !name;
    write(
      this.#button,
      name ? fill(gettext("Privately to %(name)s"), { name }) : gettext("To everyone"),
    );
  }

  /** @param {boolean} open */
  #open(open) {
    this.#picker.hidden = !open;
    this.#button.ariaExpanded = String(open);
    if (open) this.#list();
  }

  async #list() {
    const lookup = ++this.#lookups;
    const players = await findPlayers(this.#code ?? "", this.#search.value, CHOICES);
    if (lookup !== this.#lookups) return;
    const others = (players?.board ?? []).filter(({ player }) => player !== this.self);
    drawList(
      find("#chat-choices"),
      [null, ...others],
      "#chat-choice",
      (person) => person?.player ?? "",
      (item, person) => {
        write(find("bdi", item), person?.name ?? gettext("Everyone"));
        find("button", item).onclick = () => this.choose(person);
      },
    );
  }
}
