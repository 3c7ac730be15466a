import { KINDS } from "../registry.js";
import { choiceLines, Tiles } from "../tiles.js";

/** @import { Moment } from "../registry.js" */

class MultiplePad extends Tiles {
  field = "choices";

  draft() {
    return this.selected.length ? this.selected : null;
  }

  /** @param {Moment} moment */
  show(moment) {
    const mine = Array.isArray(moment.given) ? moment.given : this.selected;
    // A verdict on the whole says nothing of each tile.
    this.drawTiles({ ...moment, right: null }, mine, (index) => {
      const others = this.selected.filter((each) => each !== index);
      this.selected = this.selected.includes(index) ? others : [...others, index];
      this.hooks.redraw();
    });
  }
}

KINDS.multiple = {
  Pad: MultiplePad,
  lines: choiceLines,
  instruction: gettext("Select all that apply"),
};
