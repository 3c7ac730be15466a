import { KINDS } from "../registry.js";

class NoPad {
  element = "";
  field = "";
  draft = () => null;
  show() {}
}

KINDS.slide = { Pad: NoPad, lines: () => [], instruction: "", unscored: true };
