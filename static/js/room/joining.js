// Joining without loading the page again, which would cost a second page and a second socket.

import { find } from "../dom.js";
import { reload } from "./exits.js";
import { toast } from "./toast.js";

/** @import { Room } from "./room.js" */

/** @param {Room<any>} room */
export function joinInPlace(room) {
  find("#join").addEventListener("submit", (event) => {
    // Asking for a lost seat is rare, and takes the ordinary way. So does showing a pass.
    if (event.submitter?.matches("[name=claim], .pass-form *")) return;
    event.preventDefault();
    join(room, /** @type {HTMLFormElement} */ (event.target));
  });
}

/**
 * @param {Room<any>} room
 * @param {HTMLFormElement} form
 */
async function join(room, form) {
  if (form.hasAttribute("aria-busy")) return;
  const body = new FormData(form);
  body.set("in_place", "yes");
  form.setAttribute("aria-busy", "true");
  const reply = await fetch(form.action, { method: "POST", body }).catch(() => null);
  const joined = reply?.ok && (await reply.json().catch(() => null));
  form.removeAttribute("aria-busy");
  // The same form, sent again, gets the same answer.
  if (!reply) return toast(gettext("The site could not be reached. Try again."));
  // The page that comes back says what was wrong.
  if (!joined) return form.submit();

  // As on a new page. Otherwise the field's focus ring would pass to the headline, and stay there.
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  const header = new DOMParser().parseFromString(joined.whoami, "text/html");
  find(".whoami").replaceWith(find(".whoami", header));
  renew(form);
  // A stranger's socket began with no login. Any other only has to hear of its seat.
  const { token } = joined;
  const seated = await room.ask(token ? { type: "log_in", token } : { type: "join" });
  if (seated.type === "error") reload();
}

/**
 * Ready for someone who leaves and joins again. The server acts only once on the very same form.
 * @param {HTMLFormElement} form
 */
function renew(form) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "again" }));
  for (const old of form.querySelectorAll("#join-problem, [name=claim]")) old.remove();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}
