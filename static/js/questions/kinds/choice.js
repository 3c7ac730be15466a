import { KINDS } from "../registry.js";
import { choiceLines, Tiles } from "../tiles.js";

/** @import { Moment } from "../registry.js" */

class ChoicePad extends Tiles {
  field = "choice";

  draft() {
    return this.selected[0] ?? null;
  }

  /** @param {Moment} moment */
  show(moment) {
    this.drawTiles(moment, moment.given === null ? [] : [Number(moment.given)], (index) => {
      this.selected = [index];
      this.hooks.submit();
    });
  }
}

export const choice = { Pad: ChoicePad, lines: choiceLines, instruction: gettext("Pick one") };
KINDS.choice = choice;
