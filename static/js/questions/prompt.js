// A question's text, picture and explanation.

import { drawList, find } from "../dom.js";
import { addressOf, drawProse } from "./prose.js";

/** @import { Question } from "../frames.js" */

// In characters. Past these, smaller type keeps everything on a projector.
const LONG_QUESTION = 110;
const LONG_CHOICE = 36;
// Up to this, two tiles fit side by side on a phone.
const SHORT_CHOICE = 8;

/** @param {Question} question */
export function drawPrompt(question) {
  const { picture, text, explanation = "" } = question;
  drawProse(find("#question-text"), question, text);
  drawProse(find("#explanation"), question, explanation);
  find("#explanation").hidden = !explanation;
  const frame = find("#picture");
  frame.hidden = !picture;
  // Keyed by id, or the last question's picture would stay until this one had loaded.
  drawList(
    frame,
    picture ? [picture] : [],
    "#picture-image",
    ({ id }) => id,
    (image, { id, alt }) => {
      image.setAttribute("alt", alt);
      if (!image.hasAttribute("src")) image.setAttribute("src", addressOf("pictures", id));
    },
  );
}

/** On a phone, which lays a question out by its size. @param {Question} question */
export function drawPanel(question) {
  const { kind, text, choices, picture, pictures } = question;
  const panel = find("#question");
  panel.dataset.kind = kind;
  panel.classList.toggle("pictured", Boolean(picture));
  panel.classList.toggle("long-question", text.length > LONG_QUESTION);
  const longest = Math.max(0, ...choices.map((choice) => choice.length));
  panel.classList.toggle("long-choices", longest > LONG_CHOICE);
  panel.classList.toggle("short-choices", longest <= SHORT_CHOICE);
  panel.classList.toggle("picture-choices", pictures.length > 0);
  drawPrompt(question);
  const enlarging = [gettext("Enlarge the picture"), picture?.alt].filter(Boolean).join(": ");
  find("#picture").setAttribute("aria-label", enlarging);
  find("#picture").onclick = enlarge;
}

function enlarge() {
  const { src, alt } = /** @type {HTMLImageElement} */ (find("#picture img"));
  Object.assign(find("#enlarged img"), { src, alt });
  /** @type {HTMLDialogElement} */ (find("#enlarged")).showModal();
}
