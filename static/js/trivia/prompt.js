// What goes with a question's text, on a phone and on the big screen alike.

import { drawList, find } from "../dom.js";

/** @import { Question } from "./frames.js" */

/** @param {Question | null} question */
export function drawCredit(question) {
  find("#credit-opentdb").hidden = question?.source !== "opentdb";
  find("#credit-starter").hidden = question?.source !== "starter";
}

/**
 * @param {Question["picture"]} picture
 * @param {string} code
 */
export function drawPicture(picture, code) {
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
      if (!image.hasAttribute("src"))
        image.setAttribute("src", `/api/v1/rooms/${code}/pictures/${id}`);
    },
  );
}
