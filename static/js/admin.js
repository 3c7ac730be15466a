// Django's two-list picker labels its icons but gives them no role, so screen readers skip them.
addEventListener("load", () => {
  for (const icon of document.querySelectorAll(".help-tooltip")) icon.setAttribute("role", "img");
});
