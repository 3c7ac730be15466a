"""Every page outside a room, in each state that looks different."""

import json
from urllib.parse import urlsplit

from django.template.loader import render_to_string
from playwright.sync_api import expect

PAGES = {
    "stranger": [
        *(
            "/join?code=NOSUCH",
            "/r/{private}",
            "/no-such-page",
            "/chips/",
            "/about/",
            "/manual/guides/host.md",
        ),
        *("/host", "/host?variant=poker-table", "/p/{pass}", "/league/secret", "/a/{done}"),
        *("/accounts/inactive/", "/accounts/password/reset/", "/accounts/password/reset/done/"),
        *("/accounts/password/reset/key/{reset}/", "/accounts/password/reset/key/1-stale/"),
        *("/accounts/password/reset/key/done/", "/stats/rankings/sos/person/?min_games=-1"),
    ],
    "Sam": ["/stats/me/", "/accounts/logout/", "/r/{closed}/report"],
    "Pupil": ["/groups/{group}/", "/a/{done}", "/a/{done}/retry"],
    "Newcomer": ["/groups/join/secret", "/quizzes/", "/reports/", "/stats/me/", "/poker/hands/"],
    "Host": [
        *("/", "/host?variant=poker-table"),
        *("/accounts/data/", "/accounts/delete/", "/accounts/password/change/", "/chips/"),
        *("/quizzes/", "/quizzes/{quiz}/bank?category=9&difficulty=easy", "/quizzes/{empty_quiz}/"),
        *(
            "/quizzes/{quiz}/preview?page=2",
            "/quizzes/shared/secret",
            *("/quizzes/{quiz}/rounds", "/quizzes/{quiz}/print", "/quizzes/{quiz}/print?blank"),
            "/quizzes/{quiz}/questions/{question}",
        ),
        *("/stats/", "/stats/me/", "/stats/results/{round}/"),
        *("/reports/", "/r/{closed}/report", "/r/{unplayed}/report", "/r/{unplayed}/report/delete"),
        *("/poker/hands/", "/poker/hands/{hand}", "{replay}", "/r/{home_game}/report"),
        *("/groups/", "/assignments/", "/assignments/new"),
        *(f"/groups/{{group}}/{page}" for page in ("", "hardest", "table", "settings", "games")),
        *(f"/groups/{{group}}/{page}" for page in ("games/{lesson}", "cards", "members")),
        "/groups/{group}/members/{listed}",
        *(f"/assignments/{{begun}}/{page}" for page in ("", "report", "questions/1")),
    ],
}

# One of each kind of screen. Admin's login is the site's own.
ADMIN = [
    *("/admin/", "/admin/rooms/member/", "/admin/rounds/participant/", "/admin/quizzes/question/"),
    "/admin/quizzes/question/add/",
    *("/admin/accounts/user/{host}/change/", "/admin/chips/transfer/{transfer}/change/"),
    *("/admin/quizzes/quiz/{quiz}/delete/", "/admin/chat/report/{report}/change/"),
    *("/admin/chips/transfer/add/", "/admin/triviasite/profile/"),
]

# These take another configuration or a broken site, so the test process draws them.
FAILURES = {
    **{f"{name}.html": {} for name in ("400", "403", "403_csrf", "500", "503", "still_working")},
    **{f"{name}.html": {} for name in ("accounts/no_mail", "accounts/no_password")},
    "accounts/too_many_requests.html": {"limit": "Try again in a minute."},
    "quizzes/problem.html": {"message": "That is a lot at once."},
}

LAPTOP = {"width": 1280, "height": 720}
PASTED = "Question,Answer 1,Answer 2,Correct\nCapital of Peru?,Lima,Quito,1\nNo choices?,,,1\n"


class Tour:
    """Iterating takes one browser from state to state, and names each."""

    def __init__(self, site, open_browser, crowd=0):
        site.env |= {"TRIVIASITE_EMAIL_URL": "dummymail://", "TRIVIASITE_PUBLIC_URL": site.url}
        script = f"from tests.browser.exhibits import plant; plant({crowd})"
        self.planted = json.loads(site.manage("shell", "-v0", "-c", script).stdout)
        self.site = site.start()
        self.phone = open_browser(site.url)
        self.phone.expected_errors += [f"a status of {status}" for status in (400, 401, 403, 404)]
        self.page = self.phone.page
        self.shown = set()
        self.page.on("response", self._note)

    def __iter__(self):
        yield from self._pages()
        yield from self._front_page()
        yield from self._refused_forms()
        yield from self._editor()
        yield from self._admin()
        for template, context in FAILURES.items():
            self._show(render_to_string(template, context))
            yield template

    def in_languages(self, *languages):
        for language in languages:
            self.phone.context.set_extra_http_headers({"Accept-Language": language})
            yield from (f"{state}, in {language}" for state in self._pages())

    def _pages(self):
        for who, addresses in PAGES.items():
            self._become(who)
            for address in addresses:
                self._visit(address)
                yield f"{who} at {address}"

    def _front_page(self):
        self._become("Host")
        self._visit("/")
        expect(self.phone["#public-rooms li"]).to_be_visible()
        expect(self.phone["#online"]).to_be_visible()
        yield "a busy front page"
        self._become("Sam")
        self._visit("/accounts/data/")
        self.phone[".whoami .opener"].click()
        yield "a guest's menu"
        self.page.keyboard.press("Escape")
        expect(self.phone["#site-menu"]).to_be_hidden()
        self.phone.press("Not Sam?")
        self.phone.sees("you lose the room")
        yield "a guest host's warning"
        self.phone.log_in(self.planted["username"])
        self.phone.sees("Were you playing as")
        yield "the question after a guest's login"
        self._become("stranger")
        self._visit("/")
        self.page.get_by_role("button", name="quick match").click()
        self.phone.sees("Find an opponent")
        yield "a quick match"

    def _refused_forms(self):
        for address in ("/accounts/login/", "/accounts/signup/"):
            self._visit(address)
            for field in self.phone["main input[required]"].all():
                field.fill("a@b")
            field.press("Enter")
            expect(self.phone[".error"].first).to_be_visible()
            yield f"a refusal at {address}"

    def _editor(self):
        self._become("Host")
        self._visit("/quizzes/{quiz}/")
        self.phone["#quiz-details summary"].click()
        yield "a quiz"
        self._visit("/quizzes/{quiz}/questions/new")
        self.phone.press("Next question")
        expect(self.phone["#question [data-problem]"]).to_be_visible()
        yield "a refused question"
        self._visit("/quizzes/import")
        yield "importing"
        self.phone["#pasted"].fill(PASTED)
        self.phone.press("Preview the text")
        self.phone.sees("will be skipped")
        self.phone["#columns"].evaluate("(details) => (details.open = true)")
        yield "an import's preview"

    def _admin(self):
        for address in ADMIN:
            self._visit(address)
            yield f"Host at {address}"
        window = self.page.viewport_size
        self.page.set_viewport_size(LAPTOP)
        self._visit("/admin/rooms/room/?q={unplayed}")
        self.phone["#action-toggle"].check()
        self.phone["[name=action]"].select_option("close")
        self.phone["[name=index]"].click()
        expect(self.phone[".messagelist .success"]).to_be_visible()
        yield "an action's outcome, beside admin's sidebar"
        self.page.set_viewport_size(window)
        self._visit("/admin/rooms/room/{unplayed_id}/history/")
        expect(self.phone["#change-history tbody tr"]).to_be_visible()
        yield "a room's history"
        self._become("stranger")
        self._visit("/")
        expect(self.phone["#no-public-rooms"]).to_be_visible()
        yield "a front page without public rooms"

    def _note(self, response):
        if response.request.is_navigation_request() and response.status == 200:
            self.shown.add(urlsplit(response.url).path)

    def _become(self, who):
        self.phone.context.clear_cookies()
        if key := self.planted["cookies"].get(who):
            cookie = {"name": "sessionid", "value": key, "url": self.site.url}
            self.phone.context.add_cookies([cookie])

    def _visit(self, address):
        self.page.goto(address.format(**self.planted))
        # Until it comes to rest, this bar half covers whichever field is scrolling past it.
        self.page.evaluate("document.querySelector('.at-hand') && scrollTo(0, 1e6)")

    def _show(self, html):
        headers = {"Content-Type": "text/html"}
        self.page.route("/", lambda route: route.fulfill(body=html, headers=headers), times=1)
        self.page.goto("/")
