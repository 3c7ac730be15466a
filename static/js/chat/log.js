// The messages, and what can be done about each. They are one stop for the Tab key, and the arrows
// move among them.

import { copyOf, find, write } from "../dom.js";
import { Tail } from "../tail.js";
import { fill, isolated } from "../text.js";

/** @import { Message } from "./frames.js" */

/**
 * @typedef {object} Actions
 * @property {(message: Message) => Record<string, boolean>} offered
 * @property {(action: string, message: Message) => void} chosen
 */

const KEPT = 200;

export class Log {
  #list = find("#chat-log");
  #tail = new Tail(this.#list);
  #menu = copyOf("#chat-actions");
  #inRoom;
  #actions;

  /**
   * @param {boolean} inRoom
   * @param {Actions} actions
   */
  constructor(inRoom, actions) {
    this.#inRoom = inRoom;
    this.#actions = actions;
    this.#list.onkeydown = (event) => this.#press(event);
  }

  /** @param {Message} message */
  add(message) {
    const list = this.#list;
    const row = copyOf("#chat-message");
    row.dataset.id = String(message.id);
    row.title = new Date(message.at).toLocaleString(document.documentElement.lang);
    row.classList.toggle("own", message.own);
    row.classList.toggle("private", message.to !== null);
    write(find("bdi", row), message.name);
    write(find("small", row), this.#remarksOn(message));
    write(find("p", row), message.text);
    find("p", row).id = `chat-text-${message.id}`;
    find(".who", row).setAttribute("aria-describedby", find("p", row).id);
    find(".who", row).onclick = () => this.#toggleMenu(row, message);

    this.#tail.keep(() => {
      list.append(row);
      if (list.children.length > KEPT) list.children[0].remove();
    });
    this.#placeTabStop();
    if (message.own) this.#tail.jump();
  }

  /** @param {number} id */
  remove(id) {
    this.#list.querySelector(`[data-id="${id}"]`)?.remove();
    this.#placeTabStop();
  }

  clear() {
    this.#list.replaceChildren();
  }

  /** On the message that is being read, or else on the newest. */
  #placeTabStop() {
    const stop = this.#list.querySelector(":scope > :focus-within") ?? this.#list.lastElementChild;
    this.#list.querySelector('.who[tabindex="0"]')?.setAttribute("tabindex", "-1");
    if (stop) find(".who", stop).tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const row = this.#list.querySelector(":scope > :focus-within");
    const next = {
      ArrowUp: row?.previousElementSibling,
      ArrowDown: row?.nextElementSibling,
      Home: this.#list.firstElementChild,
      End: this.#list.lastElementChild,
      Escape: row,
    }[event.key];
    if (!next) return;
    event.preventDefault();
    find(".who", next).focus();
    next.scrollIntoView({ block: "nearest" });
    this.#closeMenu();
    this.#placeTabStop();
  }

  /** @param {Message} message */
  #remarksOn({ role, own, to_name }) {
    /** @type {Record<string, string>} */
    const roles = {
      player: "",
      host: gettext("host"),
      staff: gettext("staff"),
      watcher: this.#inRoom ? gettext("watching") : "",
    };
    const privately = own
      ? fill(gettext("privately to %(name)s"), { name: isolated(to_name ?? "") })
      : gettext("privately to you");
    return [roles[role], to_name && privately].filter(Boolean).join(" · ");
  }

  /**
   * @param {HTMLElement} row
   * @param {Message} message
   */
  #toggleMenu(row, message) {
    const wasOpen = row.contains(this.#menu);
    this.#closeMenu();
    const offered = this.#actions.offered(message);
    if (wasOpen || !Object.values(offered).includes(true)) return;
    for (const button of this.#menu.querySelectorAll("button")) {
      button.hidden = !offered[button.value];
      button.onclick = () => {
        find(".who", row).focus();
        this.#closeMenu();
        this.#actions.chosen(button.value, message);
      };
    }
    const adminLink = this.#menu.querySelector("a");
    if (adminLink) {
      // Admin shows no private message until it is reported.
      adminLink.hidden = message.own || message.to !== null;
      adminLink.href = adminLink.dataset.href?.replace("ID", String(message.id)) ?? "";
    }
    row.append(this.#menu);
    find(".who", row).ariaExpanded = "true";
    this.#menu.scrollIntoView({ block: "nearest" });
  }

  #closeMenu() {
    if (this.#menu.parentElement) find(".who", this.#menu.parentElement).ariaExpanded = "false";
    this.#menu.remove();
  }
}
