// Shows the parts of the question form that its kind needs.

import { find, write } from "../dom.js";
import { decimalMark, readingOf, written } from "../questions/numbers.js";

const USUAL_ROWS = 4;

/** @param {HTMLFormElement} form */
export function followKind(form) {
  const kind = /** @type {HTMLSelectElement} */ (find("[name=kind]", form));
  const addChoice = find("#add-choice");
  const rows = [...form.querySelectorAll(".choice-row")].map((row) => ({
    element: /** @type {HTMLElement} */ (row),
    text: /** @type {HTMLTextAreaElement} */ (find("textarea", row)),
    tick: /** @type {HTMLInputElement} */ (find("input", row)),
  }));
  const inUse = rows.map((row, index) => (row.text.value || row.tick.checked ? index + 1 : 0));
  let shown = Math.max(USUAL_ROWS, ...inUse);
  /** The only choices that a kind offers, such as True and False, if it has any.
   * @param {string} name */
  const usualChoices = (name) => {
    const advice = form.querySelector(`[data-kinds="${name}"][data-usual]`);
    return advice?.getAttribute("data-usual")?.split("|").filter(Boolean) ?? [];
  };
  const offered = ["", ...[...kind.options].flatMap(({ value }) => usualChoices(value))];

  function draw() {
    const fixed = usualChoices(kind.value).length;
    for (const part of form.querySelectorAll("[data-kinds]")) {
      const kinds = part.getAttribute("data-kinds")?.split(" ");
      part.toggleAttribute("hidden", !kinds?.includes(kind.value));
    }
    rows.forEach((row, index) => (row.element.hidden = index >= (fixed || shown)));
    addChoice.hidden = fixed > 0 || shown === rows.length;
  }

  // These listen to `input`, and below the form, so that the draft sees what they change.
  kind.addEventListener("input", () => {
    if (rows.every((row) => offered.includes(row.text.value)))
      rows.forEach((row, index) => (row.text.value = usualChoices(kind.value)[index] ?? ""));
    draw();
  });
  for (const { tick } of rows)
    tick.addEventListener("input", () => {
      if (usualChoices(kind.value).length)
        rows.forEach((row) => (row.tick.checked = row.tick === tick));
    });
  addChoice.addEventListener("click", () => {
    shown += 1;
    draw();
    rows[shown - 1].text.focus();
  });
  draw();
}

/** @param {HTMLFormElement} form */
const numbersIn = (form) =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-number]")]);

/** Numbers are written as on this person's phone. @param {HTMLFormElement} form */
export function localizeNumbers(form) {
  find("[name=decimal_mark]", form).setAttribute("value", decimalMark());
  for (const field of numbersIn(form)) field.value = written(field.value);
}

/** @param {HTMLFormElement} form */
export function followNumbers(form) {
  const margin = /** @type {HTMLSelectElement} */ (find("[name=margin]", form));
  function draw() {
    find("#within").hidden = margin.value !== "within";
    for (const { name, value } of numbersIn(form))
      write(find(`#${name}-reading`), readingOf(value));
  }
  form.addEventListener("input", draw);
  draw();
}
