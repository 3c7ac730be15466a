// What a host may choose from, such as their quizzes, changes in other tabs while this one is open.

import { redrawing } from "../redraw.js";

/** Bring whatever is marked `data-offers` up to date. If that fails, the old offers stand. */
export async function refreshOffers() {
  const reply = await fetch(location.pathname).catch(() => null);
  const html = reply?.ok ? await reply.text().catch(() => "") : "";
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const list of document.querySelectorAll("[data-offers]")) {
    const fresh = page.getElementById(list.id);
    if (fresh && fresh.textContent !== list.textContent) {
      redrawing(() => list.replaceChildren(...fresh.childNodes));
    }
  }
}
