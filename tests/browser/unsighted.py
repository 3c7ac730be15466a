"""Using a page as someone does who has a keyboard and a screen reader, and nothing else."""

from playwright.sync_api import expect

from tests.support import wait_until

MOST_TAB_STOPS = 60

LISTEN = """() => {
  window.heard = [];
  const LIVE = "[aria-live], [role=status], [role=alert], [role=log]";
  const hear = ({ target, addedNodes }) => {
    const region = target.closest(LIVE);
    if (!region || region.ariaLive === "off" || !region.checkVisibility()) return;
    heard.push(...[...addedNodes].map((node) => node.textContent.replace(/[\\u2068\\u2069]/g, "")));
  };
  const observer = new MutationObserver((changes) => changes.forEach(hear));
  observer.observe(document.body, { childList: true, subtree: true });
}"""


def tab_to(person, selector, key="Tab"):
    for _ in range(MOST_TAB_STOPS):
        # After a tap the focus may be there already, and rightly not show.
        focused = f":is({selector}):focus-visible"
        if person.page.evaluate("(it) => document.activeElement.matches(it)", focused):
            return shows_focus(person, selector)
        person.page.keyboard.press(key)
    raise AssertionError(f"{key} does not lead to {selector}")


def shows_focus(person, selector):
    expect(person[selector].and_(person[":focus-visible"])).to_be_in_viewport()


def strike(person, *keys):
    for key in keys:
        # Nobody is so quick as to press a button in the moment that it appears.
        expect(person["[data-resting]"]).to_have_count(0)
        person.page.keyboard.press(key)


class Ear:
    """All that a page's live regions say from now until it is left."""

    def __init__(self, person):
        self._page = person.page
        self._page.evaluate(LISTEN)

    @property
    def heard(self):
        return " ".join(self._page.evaluate("heard"))

    def hears(self, text):
        try:
            wait_until(lambda: text in self.heard, timeout=20)
        except TimeoutError:
            raise AssertionError(f"{text!r} is not in {self.heard!r}") from None
