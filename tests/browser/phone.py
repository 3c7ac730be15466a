"""A person at a browser, doing only what the screen offers."""

from playwright.sync_api import expect

from tests.support.programs import PASSWORD, right_answers

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
MOVING = {"reduced_motion": "no-preference"}

expect.set_options(timeout=20_000)


class Phone:
    def __init__(self, browser, url, **options):
        # Without a GPU, painting motion costs more than all else. Only `MOVING` asks for it.
        self.context = browser.new_context(base_url=url, **{"reduced_motion": "reduce"} | options)
        self.context.set_default_timeout(20_000)
        # Chromium logs CSP violations, failed requests and failed sockets as console errors.
        self.errors = []
        self.expected_errors = []
        self.context.on(
            "console", lambda line: line.type == "error" and self.errors.append(line.text)
        )
        self.context.on("weberror", lambda event: self.errors.append(str(event.error)))
        self.page = self.context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def unexpected_errors(self):
        return [e for e in self.errors if not any(known in e for known in self.expected_errors)]

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def move(self, name):
        """On their turn at poker. Until then a button of the same name plans the move."""
        self["#bets"].get_by_role("button", name=name, exact=True).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def follow(self, name):
        """A link of the header's. A guest's phone has room for some only in the menu."""
        link = self[".whoami"].get_by_role("link", name=name)
        expect(self[".whoami"]).to_be_visible()
        if not link.count():
            self[".whoami .opener"].click()
        link.click()

    def register(self, username):
        self.follow("Register")
        self.page.get_by_label("Username").fill(username)
        self.page.get_by_label("Email").fill(f"{username}@example.com")
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_label("Password").press("Enter")
        expect(self[".whoami > bdi"]).to_have_text(username)

    def log_in(self, username, then="/"):
        self.page.goto(f"/accounts/login/?next={then}")
        self["[name=login]"].fill(username)
        self["[name=password]"].fill(PASSWORD)
        self.press("Log in")

    def choose_to_host(self, variant):
        self.page.goto("/host?variant=trivia-classic")
        self.page.get_by_role("radio", name=variant).check()

    def host(self, variant="Classic trivia", name=None, public=False):
        """Create a room as a host would, and return its code."""
        self.choose_to_host(variant)
        if name:
            self.page.get_by_label("Your name").fill(name)
        self.page.get_by_label("List it on the front page").set_checked(public)
        self.press("Create room")
        expect(self["#controls"]).to_be_visible()
        return self[".room-bar .code"].inner_text()

    def type_code(self, code):
        self.page.goto("/")
        self.page.get_by_label("Room code").fill(code)
        self.press("Join")

    def give_name(self, name=None):
        if name:
            self.page.get_by_label("Your name").fill(name)
        self["#join"].get_by_role("button", name="Join", exact=True).click()

    def join(self, code, name=None):
        self.type_code(code)
        self.give_name(name)
        expect(self["#me"]).to_be_visible()

    def reach_question(self, number):
        expect(self["#headline"]).to_contain_text(f"Question {number} of")

    def answer(self, right=True):
        tiles = self[".choice[aria-disabled=false]:not(.removed) .text"]
        expect(tiles.first).to_be_visible()
        key = right_answers()[self["#question-text"].text_content()]
        texts = tiles.all_text_contents()
        tiles.nth(next(i for i, text in enumerate(texts) if (text == key) == right)).click()
