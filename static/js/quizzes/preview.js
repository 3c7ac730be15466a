// A question on the pad that players will get. It can be tried, and sends nothing.

import { find } from "../dom.js";
import { ClipPlayer } from "../questions/clip.js";
import { drawPad, KINDS } from "../questions/registry.js";

const question = JSON.parse(find("#question-view").textContent ?? "");
const moment = { question, given: null, right: null, mayStillAnswer: true, open: true };
const redraw = () => drawPad(pad, moment);
const pad = new KINDS[question.kind].Pad(question, { submit: redraw, redraw });

find("#answer").onsubmit = (event) => event.preventDefault();
redraw();
new ClipPlayer().show(question.clip, { plays: true });
