// Words and numbers for people. Translation itself is Django's `gettext`.

/**
 * Fill in a translated sentence's `%(name)s` places.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function fill(sentence, values) {
  return sentence.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/**
 * Keep a right-to-left name from reordering the sentence round it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/**
 * With Django's separators, as on the pages that the server draws. A browser's own differ.
 * @param {number} value
 */
export const number = (value) =>
  value
    .toLocaleString("en")
    .replace(/[,.]/g, (mark) =>
      get_format(mark === "," ? "THOUSAND_SEPARATOR" : "DECIMAL_SEPARATOR"),
    )
    .replace("-", "−");

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);

/** @param {number} count */
export const playerCount = (count) =>
  fill(ngettext("%(count)s player", "%(count)s players", count), { count: number(count) });

/** @param {{players: number, teaming: string | null}} room */
export function headCount({ players, teaming }) {
  if (teaming !== "tables") return playerCount(players);
  return fill(ngettext("%(count)s table", "%(count)s tables", players), { count: number(players) });
}
