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
