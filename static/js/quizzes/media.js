// A picture or a clip is uploaded once chosen. The form holds only its id, which a draft can keep.

import { find, say, write } from "../dom.js";
import { addressOf } from "../questions/prose.js";
import { fill } from "../text.js";
import { once, post, upload } from "./sending.js";

const LONGEST_CLIP_SECONDS = 600;
const TUNE_SECONDS = 30;

export class Media {
  #form;
  #player = /** @type {HTMLVideoElement} */ (find("#chosen-clip video"));
  #uploads = Promise.resolve();

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    const chooser = /** @type {HTMLInputElement} */ (find("#media-file"));
    /** @type {Element} */
    let target = chooser;
    chooser.addEventListener("input", (event) => event.stopPropagation());
    chooser.onclick = ({ isTrusted }) => isTrusted && (target = chooser);
    chooser.onchange = () => {
      for (const file of chooser.files ?? []) this.attach(file, target);
      chooser.value = "";
    };
    form.addEventListener("click", (event) => {
      const button = /** @type {HTMLElement} */ (event.target).closest("button");
      const { choose, remove, takes } = button?.dataset ?? {};
      if (button && choose !== undefined) [target] = [button, chooser.click()];
      if (button && remove !== undefined) this.#set({ [idFieldBeside(button).name]: "" });
      if (takes) this.#set({ [takes]: this.#player.currentTime.toFixed(1) });
    });
    this.#draw();
  }

  /**
   * @param {File} file
   * @param {Element} near In a choice's row, a picture becomes that choice.
   */
  attach(file, near) {
    this.#uploads = this.#uploads.then(async () => {
      const fields = await store(file);
      const row = near.closest(".choice-row[data-picture]");
      say(find("[data-problem]", this.#form), fields.message);
      if (fields.message) return;
      if (!row || !fields.picture) return this.#set(fields);
      const text = /** @type {HTMLTextAreaElement} */ (find("textarea", row));
      const unnamed = fill(gettext("Picture %(number)s"), { number: text.name.slice(-1) });
      this.#set({ [idFieldBeside(row).name]: fields.picture, [text.name]: text.value || unnamed });
    });
  }

  /** Waits out any uploads. */
  arrived() {
    return this.#uploads;
  }

  /** @param {Record<string, string>} values */
  #set(values) {
    for (const [name, value] of Object.entries(values))
      Object.assign(find(`[name=${name}]`, this.#form), { value });
    this.#form.dispatchEvent(new Event("input"));
    this.#draw();
  }

  #draw() {
    for (const holder of this.#form.querySelectorAll("[data-picture]")) {
      const id = idFieldBeside(holder).value;
      holder.classList.toggle("pictured", Boolean(id));
      if (id) find("img", holder).setAttribute("src", addressOf("pictures", id));
      (holder.id ? holder : find("[data-remove]", holder)).toggleAttribute("hidden", !id);
    }
    const id = idFieldBeside(this.#player).value;
    find("#chosen-clip").hidden = !id;
    if (!id) this.#player.pause();
    else if (!this.#player.src.endsWith(id)) this.#player.src = addressOf("clips", id);
  }
}

/**
 * A typed question for each file, whose answer is the file's name, as in a picture or music round.
 * @param {File[]} files
 * @param {string} address Where a new question is sent.
 */
export async function questionsFrom(files, address) {
  const problems = [];
  let last = "";
  for (const file of files.sort((a, b) => a.name.localeCompare(b.name, [], { numeric: true }))) {
    const stored = await store(file, TUNE_SECONDS);
    const name = file.name.replace(/\.\w+$/, "").replace(/^\d+\s*[-._)]\s*(?=\D)/, "");
    const text = stored.picture ? gettext("What is this?") : gettext("What is playing?");
    const round = find("#id_round").getAttribute("value") ?? "";
    const fields = new FormData();
    const values = { kind: "typed", text, accepted: name.replaceAll("_", " "), weight: "1", round };
    for (const each of Object.entries({ ...values, ...stored })) fields.set(...each);
    const reply = stored.message ? stored : await post(address, once(fields));
    if (reply.location) last = reply.location;
    else problems.push(`${file.name}: ${reply.message}`);
  }
  return { last, problems };
}

/**
 * @param {File} file
 * @param {number} seconds The most of a clip that is to play.
 * @returns {Promise<Record<string, string>>} The form's fields for it, or a `message`.
 */
async function store(file, seconds = LONGEST_CLIP_SECONDS) {
  const kind = file.type.startsWith("image/") ? "picture" : "clip";
  const limits = JSON.parse(find("#limits").textContent ?? "");
  write(find("#saving"), fill(gettext("Uploading %(name)s…"), { name: file.name }));
  const reply = await upload(`/quizzes/upload/${kind}`, file, limits[kind]);
  write(find("#saving"), "");
  if (!reply.clip) return reply;
  const duration = await durationOf(reply.clip);
  if (!duration) return { message: gettext("This browser cannot play the clip.") };
  return { clip: reply.clip, start: "0", end: Math.min(duration, seconds).toFixed(1) };
}

/**
 * @param {string} id
 * @returns {Promise<number>} 0 if it cannot be played.
 */
function durationOf(id) {
  const probe = Object.assign(document.createElement("video"), { preload: "metadata" });
  return new Promise((resolve) => {
    // A recording that was written as it went tells its length only once it is sought to its end.
    probe.ondurationchange = () =>
      probe.duration < Infinity ? resolve(probe.duration) : (probe.currentTime = 1e9);
    probe.onerror = () => resolve(0);
    probe.src = addressOf("clips", id);
  });
}

/** @param {Element} element */
function idFieldBeside(element) {
  const holder = element.closest("[data-picture], #chosen-clip") ?? element;
  return /** @type {HTMLInputElement} */ (find("[type=hidden]", holder));
}
