// Keeps an open table current: a tiny poll, and the page again only when a game has ended.

import { find } from "../dom.js";

const POLL_MS = 3_000;
const PATIENCE_MS = 10_000;

/** @param {string} url */
async function get(url) {
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const response = await fetch(url, { signal: request.signal });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function refresh() {
  const { poll = "", stamp } = find("#ranking").dataset;
  if ((await (await get(poll)).json()).stamp === stamp) return;
  const page = await (await get(location.href)).text();
  // A page number is being typed. The next look will do.
  if (document.activeElement?.matches(".pager input")) return;
  replace(find("#ranking"), find("#ranking", new DOMParser().parseFromString(page, "text/html")));
}

/**
 * Swap the table, keeping the keyboard's place and the sideways scroll.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function replace(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = old.querySelector(".scroller")?.scrollLeft ?? 0;
  old.replaceWith(fresh);
  fresh.querySelector(".scroller")?.scrollTo(scrolled, 0);
  if (!focused) return;
  const stops = /** @type {HTMLElement[]} */ ([...fresh.querySelectorAll(".scroller, a")]);
  const same = stops.find((stop) => stop.getAttribute("href") === focused.getAttribute("href"));
  (same ?? stops[0])?.focus({ preventScroll: true });
}

async function keepLooking() {
  // While the site is out of reach the table stays as it was, and the next look mends it.
  if (!document.hidden) await refresh().catch(() => {});
  setTimeout(keepLooking, POLL_MS);
}

setTimeout(keepLooking, POLL_MS);
