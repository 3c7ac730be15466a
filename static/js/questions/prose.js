// A question's texts and pictures, drawn alike on phones, on the big screen and in the preview.

import { drawHtml } from "../dom.js";

/** @import { Question } from "../frames.js" */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * A room or an assignment shows it once its question has come. Its owner can always have it.
 * @param {"pictures" | "clips"} folder
 * @param {string} id
 */
export function addressOf(folder, id) {
  const code = document.querySelector("[data-code]")?.getAttribute("data-code");
  const assignment = document.querySelector("[data-media]")?.getAttribute("data-media");
  return `${assignment ?? (code ? `/api/v1/rooms/${code}` : "/quizzes")}/${folder}/${id}`;
}

/**
 * With any formulas and code, which the server has made into safe HTML.
 * @param {HTMLElement} element
 * @param {Question} question
 * @param {string} text
 * @param {string} [picture] Shown in place of the text, which then describes it.
 */
export function drawProse(element, { html }, text, picture) {
  const markup = Object.hasOwn(html, text) ? html[text] : null;
  const key = JSON.stringify([text, markup, picture]);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  const prose = document.createElement(picture ? "img" : "span");
  prose.className = picture ? "on-white" : "prose";
  if (picture) Object.assign(prose, { alt: text, src: addressOf("pictures", picture) });
  else if (markup) drawHtml(prose, markup);
  else prose.textContent = text;
  element.replaceChildren(prose);
}

/**
 * @param {HTMLElement} element
 * @param {Question} question
 * @param {number} index
 */
export const drawChoice = (element, question, index) =>
  drawProse(element, question, question.choices[index], question.pictures[index]);
