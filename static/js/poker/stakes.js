// Whose chips a table plays for. The rest of the page asks here, and never looks at the settings.

/** @import { Settings } from "./frames.js" */

/** @param {Settings} settings */
export const stakesOf = ({ practice }) => ({
  /** Chips come from an account's balance, and go back to it. Otherwise anyone gets them free. */
  fromBalance: !practice,
  hasComputers: practice,
  label: practice ? gettext("Practice") : "",
});
