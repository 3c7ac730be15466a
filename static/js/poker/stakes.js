// Whose chips a table plays for. The rest of the page asks here, and never looks at the settings.

/** @import { Settings } from "./frames.js" */

/** @param {Settings} settings */
export const stakesOf = ({ practice, mode }) => ({
  /** Chips come from an account's balance, and go back to it. Otherwise nobody needs an account. */
  fromBalance: mode === "bank" && !practice,
  /** More chips take the host's word. */
  onRequest: mode === "home",
  isTournament: mode === "tournament",
  hasComputers: practice || mode === "tournament",
  label: practice ? gettext("Practice") : "",
});
