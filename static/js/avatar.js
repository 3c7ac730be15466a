// A player's character. Its number picks one of each part, as the digits of a mixed base.

const INK = "#1e1145";
const COLOURS = [
  "#ff7aa8",
  "#6cb4ff",
  "#ffcf40",
  "#5fd6a0",
  "#b79cff",
  "#ff9a5c",
  "#66dbe0",
  "#c5e063",
];
const BODIES = [
  "M24 13a17 17 0 1 0 0 34 17 17 0 0 0 0-34z",
  "M15 14h18a8 8 0 0 1 8 8v17a8 8 0 0 1-8 8H15a8 8 0 0 1-8-8V22a8 8 0 0 1 8-8z",
  "M7 47V30a17 17 0 0 1 34 0v17l-6-4-5 4-6-4-6 4-5-4z",
  "M8 8l10 7h12l10-7 1 23c0 10-7 16-17 16S7 41 7 31z",
  "M12 22a6.5 6.5 0 1 1 6-7h12a6.5 6.5 0 1 1 6 7c3 3 5 6 5 10 0 9-7 15-17 15S7 41 7 32c0-4 2-7 5-10z",
  "M24 11c8 0 12 9 18 27 2 6-4 9-18 9S4 44 6 38c6-18 10-27 18-27z",
];
// Each part is some paths: its fill, or none for a line, and its outline.
const EYES = [
  [[INK, "M18 26a2 2.5 0 1 0 .1 0zm12 0a2 2.5 0 1 0 .1 0z"]],
  [
    ["#fff", "M18 24a4 4 0 1 0 .1 0zm12 0a4 4 0 1 0 .1 0z"],
    [INK, "M19 27a1 1 0 1 0 .1 0zm12 0a1 1 0 1 0 .1 0z"],
  ],
  [["none", "M15 29q3-5 6 0m6 0q3-5 6 0"]],
  [[INK, "M12 25h24v2l-2 4h-7l-2-4h-2l-2 4h-7l-2-4z"]],
  [
    ["#fff", "M24 21a5.5 5.5 0 1 0 .1 0z"],
    [INK, "M24 25a1.7 1.7 0 1 0 .1 0z"],
  ],
  [
    [INK, "M18 26a2 2.5 0 1 0 .1 0z"],
    ["none", "M27 29h6"],
  ],
];
const MOUTHS = [
  [["none", "M18 36q6 6 12 0"]],
  [["#fff", "M17 35h14q-1 7-7 7t-7-7z"]],
  [[INK, "M24 36a2.2 2.6 0 1 0 .1 0z"]],
  [
    ["#ff5c7a", "M22 37h6v3a3 3 0 0 1-6 0z"],
    ["none", "M17 36q7 3 14 0"],
  ],
  [["#ff9a1f", "M19 36l5-3 5 3-5 5z"]],
  [[INK, "M24 35q-5-2-9 3 6 2 9-1 3 3 9 1-4-5-9-3z"]],
];
const HATS = [
  [],
  [["#ffcf40", "M15 16V5l5 5 4-7 4 7 5-5v11z"]],
  [["#cf1f5a", "M17 16l7-14 7 14z"]],
  [["#3b2f6b", "M17 14V3h14v11h5v3H12v-3z"]],
  [
    ["none", "M20 14l-3-8m11 8l3-8"],
    ["#fff", "M17 2a2 2 0 1 0 .1 0zm14 0a2 2 0 1 0 .1 0z"],
  ],
  [["#2560e0", "M13 18a11 11 0 0 1 22 0h8v2H13z"]],
  [["#ff5c7a", "M24 12l-8-5v10l16-10v10z"]],
  [["#2fb36b", "M24 14C24 6 19 3 14 4c0 6 4 9 10 10 0-6 4-9 10-9-1 6-4 8-10 9z"]],
];
const SIZES = [COLOURS, BODIES, EYES, MOUTHS, HATS].map((part) => part.length);

/** @param {number} avatar */
function digitsOf(avatar) {
  return SIZES.map((size) => {
    const digit = avatar % size;
    avatar = Math.floor(avatar / size);
    return digit;
  });
}

/**
 * The same character with the next of one part.
 * @param {number} avatar
 * @param {number} part
 */
export const withNext = (avatar, part) =>
  digitsOf(avatar).reduceRight(
    (sum, digit, at) => sum * SIZES[at] + ((digit + Number(at === part)) % SIZES[at]),
    0,
  );

/**
 * @param {HTMLElement} holder
 * @param {number | undefined} avatar None, as for a team, empties it.
 */
export function drawAvatar(holder, avatar) {
  if (holder.dataset.avatar === String(avatar)) return;
  holder.dataset.avatar = String(avatar);
  if (avatar === undefined) return holder.replaceChildren();
  const [colour, body, eyes, mouth, hat] = digitsOf(avatar);
  const paths = [[COLOURS[colour], BODIES[body]], ...EYES[eyes], ...MOUTHS[mouth], ...HATS[hat]];
  const picture = svg("svg", { viewBox: "0 0 48 49", stroke: INK, "aria-hidden": "true" });
  picture.append(...paths.map(([fill, d]) => svg("path", { fill, d })));
  holder.replaceChildren(picture);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const each of Object.entries(attributes)) element.setAttribute(...each);
  return element;
}
