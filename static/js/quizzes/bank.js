// Ticks in the bank last through paging and searching, until the questions are added.

import { find, write } from "../dom.js";
import { withStorage } from "../storage.js";
import { fill } from "../text.js";
import { post, sendOnSubmit } from "./sending.js";

/** @param {HTMLFormElement} form */
export function keepTicks(form) {
  const key = `ticks ${find("[data-author]").dataset.author} ${location.pathname}`;
  /** @type {Set<string>} */
  const ticked = new Set(JSON.parse(withStorage((storage) => storage.getItem(key)) ?? "[]"));
  const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=questions]")]);

  function draw() {
    withStorage((storage) => storage.setItem(key, JSON.stringify([...ticked])));
    for (const box of boxes) box.checked = ticked.has(box.value);
    const count = ticked.size;
    const sentence = ngettext("%(count)s question ticked", "%(count)s questions ticked", count);
    write(find("#ticked"), fill(sentence, { count }));
    find("#untick").hidden = !count;
  }

  function clear() {
    ticked.clear();
    draw();
  }

  function send() {
    const fields = new FormData(form);
    fields.delete("questions");
    for (const id of ticked) fields.append("questions", id);
    return post(form.action, fields);
  }

  for (const box of boxes)
    box.addEventListener("input", () => {
      ticked[box.checked ? "add" : "delete"](box.value);
      draw();
    });
  find("#untick").onclick = clear;
  sendOnSubmit(form, send, clear);
  draw();
}
