// Each of a room's teams has a colour of its own, the same on every screen.

const [ON_DARK, ON_BRIGHT] = ["#fff", "var(--on-bright)"];
// In the order of the teams' first names: Flamingos, Dolphins, Bees, Turtles, Octopuses…
const CHOSEN = [
  ["var(--pink)", ON_DARK],
  ["var(--blue)", ON_DARK],
  ["var(--yellow)", ON_BRIGHT],
  ["var(--green)", ON_DARK],
  ["#7a35d6", ON_DARK],
  ["#6fd6f5", ON_BRIGHT],
  ["#b84a08", ON_DARK],
  ["#a5e04c", ON_BRIGHT],
];
// Turning by the golden angle never comes back to a hue, and keeps neighbours far apart.
const TURN = 137.5;

/** @param {number} position */
function coloursAt(position) {
  const hue = (position * TURN) % 360;
  const [lightness, ink] = position % 2 ? [0.84, ON_BRIGHT] : [0.48, ON_DARK];
  return CHOSEN[position] ?? [`oklch(${lightness} 0.09 ${hue})`, ink];
}

/**
 * @param {HTMLElement} element Its styles use `--team` and `--on-team`.
 * @param {number} position
 */
export function paintTeam(element, position) {
  const [colour, ink] = coloursAt(position);
  element.classList.add("team");
  element.style.setProperty("--team", colour);
  element.style.setProperty("--on-team", ink);
}
