import { fill, number } from "../text.js";

/** @returns {Promise<number | null>} Null if the site cannot say. */
export async function fetchBalance() {
  const reply = await fetch("/api/v1/me").catch(() => null);
  return reply?.ok ? (await reply.json()).balance : null;
}

/** @param {number} chips */
export const balanceSentence = (chips) =>
  fill(gettext("Your balance is %(chips)s."), { chips: number(chips) });
