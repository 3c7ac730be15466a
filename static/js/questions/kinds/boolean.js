import { KINDS } from "../registry.js";
import { choice } from "./choice.js";

KINDS.boolean = choice;
