import { KINDS } from "../registry.js";
import { choice } from "./choice.js";

KINDS.poll = { ...choice, instruction: gettext("Poll: there is no wrong answer"), unscored: true };
