// Forms are sent from here, so that whatever goes wrong, the page and its contents stay.

import { find, say } from "../dom.js";
import { fill, number } from "../text.js";

/**
 * @param {string} address
 * @param {FormData} body
 * @returns {Promise<Record<string, any>>} The reply, which has a `message` if it is a refusal.
 */
export async function post(address, body) {
  const headers = { Accept: "application/json" };
  const response = await fetch(address, { method: "POST", body, headers }).catch(() => null);
  if (response?.status === 413) return { message: gettext("That is too much to send at once.") };
  if (response?.redirected || response?.status === 403)
    return { message: gettext("Your login has changed. Reload the page: what you typed is kept.") };
  if (response?.status === 404)
    return {
      message: gettext("This has been deleted, or has expired, since the page was opened."),
    };
  const unreachable = {
    lost: true,
    message: gettext("The site did not answer. Nothing is lost: try again."),
  };
  return response?.json().catch(() => unreachable) ?? unreachable;
}

/**
 * @param {string} address
 * @param {File} file
 * @param {number} maxBytes
 * @returns {Promise<Record<string, string>>}
 */
export async function upload(address, file, maxBytes) {
  if (file.size > maxBytes) {
    const sentence = gettext("That is %(size)s MB, and the limit is %(limit)s MB.");
    return { message: fill(sentence, { size: megabytes(file.size), limit: megabytes(maxBytes) }) };
  }
  const body = once(new FormData());
  body.set("file", file);
  return post(address, body);
}

/**
 * @param {HTMLFormElement} form
 * @param {(button: HTMLElement | null) => Promise<Record<string, string>>} send
 * @param {() => void} [accepted]
 */
export function sendOnSubmit(form, send, accepted) {
  const problem = find("[data-problem]", form);
  const setBusy = (/** @type {boolean} */ busy) => form.setAttribute("aria-busy", String(busy));
  // Going back may bring the page out of the browser's cache as it was left.
  addEventListener("pageshow", () => setBusy(false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.getAttribute("aria-busy") === "true") return;
    setBusy(true);
    say(problem, "");
    const reply = await send(event.submitter);
    if (reply.location) {
      accepted?.();
      const isThisPage = isHere(new URL(reply.location, location.href));
      location.assign(reply.location);
      // Going to another part of the same page does not load it afresh.
      if (isThisPage) location.reload();
    } else {
      if (reply.version) find("[name=version]", form).setAttribute("value", reply.version);
      setBusy(false);
      say(problem, reply.message);
      problem.focus();
    }
  });
}

/**
 * Before iOS 16.4 and Chrome 112, `FormData` ignores the button that it is given.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function fieldsOf(form, button) {
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.append(button.name, button.value);
  return fields;
}

/**
 * The server takes a form that it has seen before for a second tap. These are new, however alike.
 * @param {FormData} fields
 */
export function once(fields) {
  const token = /** @type {HTMLInputElement} */ (find("[name=csrfmiddlewaretoken]"));
  fields.set(token.name, token.value);
  fields.set("again", String(Math.random()));
  return fields;
}

/** @param {number} bytes */
const megabytes = (bytes) => number(Math.ceil((bytes / 2 ** 20) * 10) / 10);

/** @param {URL} address */
const isHere = ({ pathname, search, hash }) =>
  Boolean(hash) && pathname === location.pathname && search === location.search;
