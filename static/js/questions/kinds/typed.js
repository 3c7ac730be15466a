import { givenLines, TextPad } from "../entry.js";
import { KINDS } from "../registry.js";

KINDS.typed = {
  Pad: TextPad,
  lines: givenLines,
  instruction: gettext("Type the answer"),
  secretChoices: true,
  plain: true,
  openToAppeal: true,
  separator: " / ",
};
