// Numbers as people write them. `games/questions/numbers.py` reads them in the same way.

import { fill } from "../text.js";

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?$/i;
const FRACTION = /^([-+]?)(?:(\d{1,9}) +)?(\d{1,9}) ?\/ ?([1-9]\d{0,8})$/;

/**
 * The page's language decides. But the page is in English for every language that the site
 * lacks, and Mexico writes numbers otherwise than Spain, so there the device's language does.
 */
export function decimalMark() {
  const page = document.documentElement.lang;
  const language = page === "en" || navigator.language.startsWith(page) ? navigator.language : page;
  return (0.5).toLocaleString(language).includes(",") ? "," : ".";
}

/** A stored number, as this viewer would write it. @param {string | number} stored */
export const written = (stored) => String(stored).replace(".", decimalMark());

/**
 * The mark decides only what could be either, such as 1,500 and 384.400.
 * @param {string} typed
 * @param {string} usualMark
 * @returns {number | null}
 */
export function readNumber(typed, usualMark = decimalMark()) {
  const plain = typed
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[¼-¾⅐-⅞０-９．，／－]/g, (char) => char.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace("⁄", "/")
    .replace(/\s+/g, " ")
    .trim();
  const [, sign, whole = 0, above, below] = FRACTION.exec(plain) ?? [];
  if (below) return Number(`${sign}${+whole * +below + +above}`) / +below;
  const text = plain.replace(/(\d)[ '’](?=\d{3}(?![\d/]))/g, "$1");
  for (const [mark, grouping] of usualMark === "," ? [",.", ".,"] : [".,", ",."]) {
    const grouped = new RegExp(`^[-+]?[1-9]\\d?\\d?(\\${grouping}\\d{3})+(\\${mark}\\d*)?$`);
    const number = text.replaceAll(grouping, "").replace(mark, ".");
    if ((grouped.test(text) || !text.includes(grouping)) && DECIMAL.test(number))
      return Number.isFinite(+number) ? +number : null;
  }
  return null;
}

/** Says how a number will be taken, wherever that is not just as it was typed.
 * @param {string} typed */
export function readingOf(typed) {
  const value = readNumber(typed);
  if (/^\s*[-−]?[.,]?$/.test(typed) || (value !== null && typed.trim() === written(value)))
    return "";
  if (value === null) return gettext("Type a number, such as 1822, 3.14 or 3/4.");
  return fill(gettext("Reads as %(value)s"), { value: written(+value.toPrecision(12)) });
}
