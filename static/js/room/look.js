// A room's theme, and its host's own colour, which is made as light or dark as it must be to read.

/** @import { Room } from "../frames.js" */
/** @typedef {number[]} Rgb */

// WCAG asks for 4.5. The rest is for the glow behind a page, and for a button's hover.
const CONTRAST = 5.5;
const STEPS = 25;
const root = document.documentElement;
let colour = "";

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);

/** @param {Room["look"]} look */
export function wear(look) {
  if (root.dataset.theme === look.theme && colour === look.colour) return;
  root.dataset.theme = look.theme;
  colour = look.colour;
  paint();
}

function paint() {
  const tokens = ["--accent", "--on-accent", "--accent-shade"];
  for (const token of tokens) root.style.removeProperty(token);
  if (!colour) return;
  const style = getComputedStyle(root);
  const grounds = ["--page", "--surface", "--sunken"].map((each) =>
    rgb(style.getPropertyValue(each)),
  );
  const pole = luminance(grounds[0]) > 0.2 ? 0 : 255;
  const shades = Array.from({ length: STEPS }, (_, step) => mix(rgb(colour), pole, step / STEPS));
  const accent =
    shades.find((shade) => grounds.every((ground) => contrast(shade, ground) >= CONTRAST)) ??
    mix(shades[0], pole, 1);
  [accent, mix(accent, 255 - pole, 1), mix(accent, 0, 0.35)].forEach((each, index) =>
    root.style.setProperty(tokens[index], `rgb(${each.map(Math.round)})`),
  );
}

/** @param {string} hex Of three digits or six. */
function rgb(hex) {
  const digits = hex.trim().slice(1);
  const pairs = digits.length === 3 ? [...digits].map((each) => each + each) : digits.match(/../g);
  return (pairs ?? []).map((pair) => parseInt(pair, 16));
}

/** @type {(from: Rgb, level: number, share: number) => Rgb} */
const mix = (from, level, share) => from.map((each) => each + (level - each) * share);

/** @param {Rgb} channels */
function luminance(channels) {
  const [r, g, b] = channels
    .map((each) => each / 255)
    .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** @type {(one: Rgb, other: Rgb) => number} */
function contrast(one, other) {
  const [darker, lighter] = [luminance(one), luminance(other)].sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}
