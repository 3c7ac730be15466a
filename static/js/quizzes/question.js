// Shows the parts of the question form that its kind needs.

import { find, write } from "../dom.js";
import { decimalMark, readingOf, written } from "../questions/numbers.js";

const USUAL_ROWS = 4;

/** @param {HTMLFormElement} form */
export function followKind(form) {
  const kind = /** @type {HTMLSelectElement} */ (find("[name=kind]", form));
  const texts = /** @type {HTMLTextAreaElement[]} */ ([
    ...form.querySelectorAll("[name^=choice_]"),
  ]);
  const ticks = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".tick input")]);
  /** The only choices that a kind offers, such as True and False, if it has any.
   * @param {string} name */
  const usualChoices = (name) => {
    const advice = form.querySelector(`[data-kinds="${name}"][data-usual]`);
    return advice?.getAttribute("data-usual")?.split("|").filter(Boolean) ?? [];
  };
  const offered = ["", ...[...kind.options].flatMap(({ value }) => usualChoices(value))];
  const lists = [...form.querySelectorAll("[data-rows]")].map(offerRows);

  function draw() {
    const usual = usualChoices(kind.value);
    if (usual.length && texts.every(({ value }) => !value))
      texts.forEach((text, index) => (text.value = usual[index] ?? ""));
    for (const part of form.querySelectorAll("[data-kinds]")) {
      const kinds = part.getAttribute("data-kinds")?.split(" ");
      part.toggleAttribute("hidden", !kinds?.includes(kind.value));
    }
    for (const drawRows of lists) drawRows(usual.length);
    const isSlide = kind.value === "slide";
    write(find("[for=id_text]"), isSlide ? gettext("Title") : gettext("Question"));
    write(find("[for=id_explanation]"), isSlide ? gettext("Text") : gettext("Explanation"));
    find("#id_explanation_helptext").hidden = isSlide;
  }

  // These listen to `input`, and below the form, so that the draft sees what they change.
  kind.addEventListener("input", () => {
    if (texts.every(({ value }) => offered.includes(value)))
      for (const text of texts) text.value = "";
    draw();
  });
  for (const tick of ticks)
    tick.addEventListener("input", () => {
      if (usualChoices(kind.value).length) for (const each of ticks) each.checked = each === tick;
    });
  draw();
}

/**
 * @param {Element} list
 * @returns {(fixed: number) => void} Shows just so many rows, or with 0 as many as are wanted.
 */
function offerRows(list) {
  const rows = [...list.querySelectorAll(".choice-row")];
  const add = find("[data-add-row]", list);
  const isInUse = (/** @type {Element} */ row) =>
    row.querySelector(":checked") ||
    [...row.querySelectorAll("textarea")].some(({ value }) => value);
  let shown = Math.max(USUAL_ROWS, ...rows.map((row, index) => (isInUse(row) ? index + 1 : 0)));
  const draw = (/** @type {number} */ fixed) => {
    rows.forEach((row, index) => row.toggleAttribute("hidden", index >= (fixed || shown)));
    add.hidden = fixed > 0 || shown === rows.length;
  };
  add.onclick = () => {
    shown += 1;
    draw(0);
    find("textarea", rows[shown - 1]).focus();
  };
  return draw;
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
