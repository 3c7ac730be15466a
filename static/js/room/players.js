/** @import { Person } from "../frames.js" */

/**
 * Frames hold only the top of a large board, so this asks for the rest. Null if that fails.
 * @param {string} code
 * @param {string} search
 * @returns {Promise<{count: number, board: Person[]} | null>}
 */
export async function findPlayers(code, search, limit = 50, offset = 0) {
  const query = new URLSearchParams({ search, limit: String(limit), offset: String(offset) });
  const reply = await fetch(`/api/v1/rooms/${code}/board?${query}`).catch(() => null);
  return reply?.ok ? reply.json() : null;
}
