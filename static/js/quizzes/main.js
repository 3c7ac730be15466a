import "../buttons.js";
import { find, write } from "../dom.js";
import { keepTicks } from "./bank.js";
import { Draft } from "./draft.js";
import { fieldsOf, post, sendOnSubmit, upload } from "./sending.js";

/** @param {HTMLFormElement} form */
function keepWork(form) {
  const draft = new Draft(form);
  sendOnSubmit(
    form,
    (button) => post(form.action, fieldsOf(form, button)),
    () => draft.discard(),
  );
}

/** @param {HTMLFormElement} form */
function importFile(form) {
  const chooser = /** @type {HTMLInputElement} */ (find("#file"));
  sendAsFile(form, () => /** @type {FileList} */ (chooser.files)[0]);
}

/**
 * The text is kept even once it is read: its preview may show something to put right.
 * @param {HTMLFormElement} form
 */
function importText(form) {
  const text = /** @type {HTMLTextAreaElement} */ (find("#pasted"));
  new Draft(form);
  const title = gettext("Pasted questions");
  sendAsFile(form, () => new File([text.value], `${title}.txt`));
  find("#copy-prompt").onclick = () => {
    /** @type {HTMLTextAreaElement} */ (find("#prompt")).select();
    // `navigator.clipboard` needs HTTPS, which a laptop on a school's network lacks.
    if (document.execCommand("copy")) write(find("#copied"), gettext("Copied."));
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {() => File} file
 */
function sendAsFile(form, file) {
  sendOnSubmit(form, () => upload(form.action, file(), Number(form.dataset.maxBytes)));
}

for (const form of document.forms) {
  if ("keepsWork" in form.dataset) keepWork(form);
  if ("sends" in form.dataset) sendOnSubmit(form, (by) => post(form.action, fieldsOf(form, by)));
  if (form.id === "found") keepTicks(form);
  if (form.id === "upload") importFile(form);
  if (form.id === "paste") importText(form);
}
