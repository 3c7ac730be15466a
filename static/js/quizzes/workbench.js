// The editor's one page: the list of questions, and beside it the one that is open.

import { find, say } from "../dom.js";
import { Autosave } from "./autosave.js";
import { Draft } from "./draft.js";
import { followEnter, offerInserts } from "./keys.js";
import { Media, questionsFrom } from "./media.js";
import { followKind, followNumbers, localizeNumbers } from "./question.js";
import { offerReordering } from "./reorder.js";
import { fieldsOf, once, post } from "./sending.js";

const bench = find("#workbench");
/** @type {Autosave} */
let saving;
/** @type {Media} */
let media;

function setUp() {
  const form = /** @type {HTMLFormElement} */ (find("#question"));
  localizeNumbers(form);
  saving = new Autosave(form, markDrafts);
  followNumbers(form);
  followKind(form);
  followEnter(form, goOn);
  offerInserts(form);
  media = new Media(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    goOn();
  };
  find("#discard").onclick = () => {
    saving.discard();
    open(form.action, "#id_text");
  };
  markDrafts();
}

function markDrafts() {
  for (const link of find("#outline").querySelectorAll("li a"))
    find(".unsaved", link).hidden = !Draft.exists(link.getAttribute("href") ?? "");
  const [list, current] = [find("#questions"), document.querySelector("#questions .current")];
  const top = current instanceof HTMLElement ? current.offsetTop : list.scrollHeight;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 40) list.scrollTop = top;
  for (const each of document.querySelectorAll("[data-needs-questions]"))
    each.toggleAttribute("hidden", !list.children.length);
}

/** To the next question, unless this one is incomplete. Then it says what is missing. */
async function goOn() {
  const form = find("#question");
  // Whatever a quick typist writes meanwhile is meant for the next question.
  const ahead = typeAhead();
  await media.arrived();
  if (await saving.insist()) await open(String(form.dataset.next), "#id_text");
  ahead(form === find("#question") ? null : find("#id_text"));
}

/** @returns {(field: HTMLElement | null) => void} Puts what was typed into a field. */
function typeAhead() {
  let typed = "";
  const keep = (/** @type {InputEvent} */ event) => {
    event.preventDefault();
    typed += event.data ?? "";
  };
  addEventListener("beforeinput", keep, { capture: true });
  return (field) => {
    removeEventListener("beforeinput", keep, { capture: true });
    if (typed && field) document.execCommand("insertText", false, typed);
  };
}

/**
 * @param {string} address
 * @param {string} focus What is to have the focus once it is open.
 */
async function open(address, focus) {
  await media.arrived();
  await saving.flush();
  const reply = await fetch(address).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
  const fresh = page.querySelector("#workbench");
  if (!fresh) return complain(gettext("The site did not answer. Nothing is lost: try again."));
  // Typing may have gone on while it loaded.
  await saving.flush();
  const { scrollTop } = find("#questions");
  bench.replaceChildren(...fresh.children);
  find("#questions").scrollTop = scrollTop;
  history.replaceState(null, "", address);
  setUp();
  (document.querySelector(focus) instanceof HTMLElement ? find(focus) : find("#id_text")).focus();
}

/**
 * @param {string} address
 * @param {FormData} fields
 * @param {string} focus
 */
async function change(address, fields, focus) {
  await saving.flush();
  const reply = await post(address, once(fields));
  if (reply.location) await open(reply.location, focus);
  else complain(reply.message);
}

/** @param {File[]} files */
async function addQuestions(files) {
  await saving.flush();
  const { last, problems } = await questionsFrom(files, String(bench.dataset.new));
  if (last) await open(last, "#id_text");
  complain(problems.join(" "));
}

/** @param {string} message */
const complain = (message) => say(find("#question [data-problem]"), message);

bench.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("#outline a, #add-question");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  open(link.getAttribute("href") ?? "", "#id_text");
});
bench.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "many-files")
    addQuestions([...(target.files ?? [])]);
});
addEventListener("submit", (event) => {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  if (event.defaultPrevented || !("inPlace" in form.dataset || saving.isPending)) return;
  event.preventDefault();
  const address = button?.getAttribute("formaction") ?? form.action;
  if ("inPlace" in form.dataset)
    change(address, fieldsOf(form, button), `#${button?.id || "id_text"}`);
  // What is hosted or exported must have the last keystroke in it.
  else saving.flush().then(() => button?.click());
});
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  const target = /** @type {Element} */ (event.target);
  if (files.length) event.preventDefault();
  if (files.length === 1 && target.closest("#question")) media.attach(files[0], target);
  else if (files.length) addQuestions(files);
});
addEventListener("paste", (event) => {
  const [file] = event.clipboardData?.files ?? [];
  // Word copies a picture of its text beside the text.
  if (!file || event.clipboardData?.getData("text/plain")) return;
  event.preventDefault();
  media.attach(file, /** @type {Element} */ (event.target));
});
addEventListener("beforeunload", (event) => saving.isUnsaved && event.preventDefault());
offerReordering(bench, (row, to) => {
  const fields = new FormData();
  fields.set("to", String(to));
  return change(String(row.dataset.move), fields, `#${find(".handle", row).id}`);
});
setUp();
