import { Entry, givenLines } from "../entry.js";
import { KINDS } from "../registry.js";

class TextPad extends Entry {
  field = "text";

  draft() {
    return this.input.value.trim() || null;
  }
}

KINDS.typed = {
  Pad: TextPad,
  lines: givenLines,
  instruction: gettext("Type the answer"),
  secretChoices: true,
  plain: true,
  openToAppeal: true,
  separator: " / ",
};
