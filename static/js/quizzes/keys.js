// Writing without the mouse: Enter leads to the next field, and buttons insert formulas and code.

import { find } from "../dom.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * @param {HTMLFormElement} form
 * @param {() => void} goOn To the next question.
 */
export function followEnter(form, goOn) {
  const shown = (/** @type {string} */ selector) =>
    /** @type {Field[]} */ ([...find("#essentials").querySelectorAll(selector)]).filter(
      (field) => field.offsetParent,
    );

  /** Before going on, it stops at the ticks if none is ticked. Enter there ticks one. */
  function finish() {
    const ticks = shown(".tick input");
    if (ticks.length && !ticks.some((tick) => /** @type {HTMLInputElement} */ (tick).checked))
      ticks[0].focus();
    else goOn();
  }

  /** @param {Field} field */
  function leave(field) {
    const fields = shown("textarea:not(#id_explanation), input[type=text]");
    const next = fields.includes(field) && fields[fields.indexOf(field) + 1];
    const isSpare = !field.value && field.closest(".choice-row");
    if (next && !isSpare) next.focus();
    else finish();
  }

  form.addEventListener("keydown", (event) => {
    const field = /** @type {Field} */ (event.target);
    const ticks = field.matches(".tick input") ? shown(".tick input") : [];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step && ticks.length) {
      event.preventDefault();
      ticks[ticks.indexOf(field) + step]?.focus();
    }
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (!field.matches("#essentials :is(input, textarea)") || wantsANewLine(field)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (!ticks.length) return leave(field);
    if (!(/** @type {HTMLInputElement} */ (field).checked)) field.click();
    goOn();
  });
}

/** Within a block of code, and in a list until a line is left blank. @param {Field} field */
function wantsANewLine({ name, value, selectionStart }) {
  const before = value.slice(0, selectionStart ?? 0);
  return before.split("```").length % 2 === 0 || (name === "accepted" && /[^\n]$/.test(before));
}

/** Each goes where the cursor last was, round anything selected. @param {HTMLFormElement} form */
export function offerInserts(form) {
  let field = /** @type {HTMLTextAreaElement} */ (find("#id_text"));
  form.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLTextAreaElement && "prose" in target.dataset) field = target;
  });
  find("#inserts").onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { value, selectionStart: start, selectionEnd: end } = field;
    const selected = value.slice(start, end);
    const [before, after] = pattern(target.dataset.formula, value.slice(0, start), selected).split(
      "|",
    );
    field.setRangeText(before + selected + after);
    field.focus();
    field.setSelectionRange(start + before.length, end + before.length);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
}

/**
 * What to insert, with a bar where the selection goes.
 * @param {string | undefined} formula
 * @param {string} before
 * @param {string} selected
 */
function pattern(formula, before, selected) {
  if (!formula) return selected && !selected.includes("\n") ? "`|`" : "\n```\n|\n```";
  const isInAFormula =
    before.lastIndexOf("\\(") > before.lastIndexOf("\\)") || /(^|\s)\$[^\s\d$][^$]*$/.test(before);
  return isInAFormula ? formula : `\\(${formula}\\)`;
}
