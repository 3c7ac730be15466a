// A line about the race, under the standings: a new leader, a comeback or a streak.

import { fill, isolated } from "../../text.js";

/** @import { State } from "../../trivia/frames.js" */
/** @import { Place } from "../../trivia/places.js" */

const A_COMEBACK = 3;

/**
 * @param {Place[]} places
 * @param {Place[]} before At the last reveal.
 * @param {State} state
 */
export function story(places, before, { game: { streak } }) {
  const was = new Map(before.map(({ key, rank }) => [key, rank]));
  const climb = (/** @type {Place} */ { key, rank }) => (was.get(key) ?? rank) - rank;
  const [leader, second] = places;
  const [climber] = [...places].sort((a, b) => climb(b) - climb(a));
  if (leader && climb(leader) > 0 && second?.rank !== 1)
    return fill(gettext("%(name)s takes the lead!"), { name: isolated(leader.name) });
  if (climber && climb(climber) >= A_COMEBACK) {
    const values = { name: isolated(climber.name), count: climb(climber) };
    return fill(gettext("A comeback: %(name)s is up %(count)s places!"), values);
  }
  const values = { name: isolated(streak?.name ?? ""), count: streak?.count ?? 0 };
  return streak && fill(gettext("%(name)s has %(count)s right in a row!"), values);
}
