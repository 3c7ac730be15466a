// Tells a browser below the floor that it is. This is ES5 and no module, so that any can run it.

// Safari has had `:has()` since 15.4, and Firefox since 121. Chrome has had MathML since 109.
if (!(window.CSS && CSS.supports("selector(:has(a))") && "MathMLElement" in window)) {
  /** @type {HTMLElement} */ (document.getElementById("old-browser")).removeAttribute("hidden");
}
