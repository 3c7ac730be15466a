"""Checks of whatever a page is showing. Each leaves the page as it found it.

They are slow, and no database can affect them, so only the run on SQLite makes them.
"""

import functools

from tests.conftest import ON_CLUSTER
from tests.support.site import CHECKOUT

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Zoom gives a page fewer CSS pixels, and nothing else.
SMALL_WINDOWS = {
    "320 px": {"width": 320, "height": 568},
    "200% zoom": {"width": 640, "height": 360},
}

RUN_AXE = """async (runOnly) => {
  // axe cannot measure text on a gradient, and would pass over all that is not in a card.
  document.body.style.backgroundImage = "none";
  // One frame notices a change of scheme, and the next tells the page's scripts.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  // Preloading copies imported style sheets into <style> elements, which the CSP refuses.
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  document.body.style.backgroundImage = "";
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.html}\\n${node.failureSummary}`));
}"""

MEDIA = """() => ({
  color_scheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  reduced_motion: matchMedia("(prefers-reduced-motion)").matches ? "reduce" : "no-preference",
})"""

STICKING_OUT = """(width) => {
  if (document.documentElement.scrollWidth <= width) return null;
  return [...document.body.querySelectorAll("*")]
    .filter((element) => element.getBoundingClientRect().right > width + 0.5)
    .slice(0, 5)
    .map((element) => element.cloneNode().outerHTML);
}"""


@functools.cache
def _axe():
    script = CHECKOUT / "node_modules/axe-core/axe.min.js"
    assert script.exists(), "axe is not installed. Run `npm ci`."
    return script.read_text(encoding="utf-8")


def preload_axe(context):
    """For a browser that checks every page that it opens: axe is sent and compiled just once."""
    if not ON_CLUSTER:
        context.add_init_script(_axe())


def assert_accessible(page):
    """axe finds no violation of WCAG 2.2 A or AA, in light or in dark."""
    if ON_CLUSTER:
        return
    if not page.evaluate("'axe' in window"):
        # What the debugger evaluates is not subject to the page's CSP, as a <script> would be.
        page.evaluate(f"() => {{ {_axe()} }}")
    media = page.evaluate(MEDIA)
    problems = []
    for scheme in ("light", "dark"):
        # Without motion, so that no colour is measured half-way through a fade.
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        # Contrast is all that the scheme changes.
        rules = WCAG if scheme == "light" else ["color-contrast", "link-in-text-block"]
        problems += [f"In {scheme}, {problem}" for problem in page.evaluate(RUN_AXE, rules)]
    page.emulate_media(**media)
    assert not problems, "\n\n".join([f"axe on {page.url}:", *problems])


def assert_reflows(page):
    """The page does not scroll sideways at 320 CSS px, or on a laptop at 200% zoom."""
    if ON_CLUSTER:
        return
    window = page.viewport_size
    problems = []
    for name, size in SMALL_WINDOWS.items():
        page.set_viewport_size(size)
        if (elements := page.evaluate(STICKING_OUT, size["width"])) is not None:
            problems.append(f"{page.url} scrolls sideways at {name}: {' '.join(elements)}")
    page.set_viewport_size(window)
    assert not problems, "\n".join(problems)


def assert_usable(*people):
    for person in people:
        assert_accessible(person.page)
        assert_reflows(person.page)
