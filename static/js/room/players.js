import { fill, number } from "../text.js";

/** @import { Person } from "../frames.js" */

/**
 * Frames hold only the top of a large board, so this asks for the rest. Null if that fails.
 * @param {string} code
 * @param {string} search
 * @param {string} team An id, or empty for all.
 * @returns {Promise<{count: number, board: Person[]} | null>}
 */
export async function findPlayers(code, search, limit = 50, offset = 0, team = "") {
  const query = new URLSearchParams({ search, limit: String(limit), offset: String(offset) });
  if (team) query.set("team", team);
  const reply = await fetch(`/api/v1/rooms/${code}/board?${query}`).catch(() => null);
  return reply?.ok ? reply.json() : null;
}

/**
 * What to say under a list of those found.
 * @param {number} shown
 * @param {number} count
 */
export function listNote(shown, count) {
  if (!count) return gettext("Nobody.");
  const sentence = gettext("Showing %(shown)s of %(count)s. Type a name to find the others.");
  return count > shown && fill(sentence, { shown, count: number(count) });
}
