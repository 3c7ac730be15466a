import { find } from "../dom.js";

/**
 * @param {string} address
 * @param {object} body
 * @returns {Promise<{ok: boolean, reply: any} | null>} Null if it is worth sending again.
 */
export async function post(address, body) {
  const token = /** @type {HTMLInputElement} */ (find("[name=csrfmiddlewaretoken]")).value;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  // A link that has dropped may never say so.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 15_000);
  const options = { method: "POST", headers, body: JSON.stringify(body), signal: patience.signal };
  try {
    const response = await fetch(address, options);
    if (response.status >= 500) return null;
    return { ok: response.ok, reply: response.status === 204 ? {} : await response.json() };
  } catch {
    return null;
  }
}
