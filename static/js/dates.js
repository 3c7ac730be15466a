// The server writes dates in UTC, since only the browser knows where its reader is.

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  day: { dateStyle: "medium" },
  moment: { dateStyle: "medium", timeStyle: "short" },
};

for (const element of document.querySelectorAll("[data-date]")) {
  const style = STYLES[element.getAttribute("data-date") ?? ""];
  const date = new Date(element.getAttribute("datetime") ?? "");
  element.textContent = date.toLocaleString(document.documentElement.lang, style);
}

// A field for a moment comes in UTC too, and is sent with the offset that holds on its day.
for (const input of document.querySelectorAll("input")) {
  if (input.type !== "datetime-local") continue;
  const given = new Date(input.defaultValue);
  const local = new Date(given.getTime() - given.getTimezoneOffset() * 60_000);
  if (local.getTime()) input.value = local.toISOString().slice(0, 16);
  input.form?.addEventListener("formdata", ({ formData }) => {
    if (input.value) formData.set(input.name, new Date(input.value).toISOString());
  });
}
