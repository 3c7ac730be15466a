"""Each form sent twice, as two taps on a slow link send it: the first answer never arrives."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.programs import PASSWORD, PATIENCE, account, guest, room_of, unique


class Browser:
    def __init__(self, site):
        self.site, self.session = site, requests.Session()

    def get(self, path):
        return self.session.get(self.site.url + path, timeout=PATIENCE)

    def form(self, page, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page).text)[1]
        return fields | {"csrfmiddlewaretoken": token}

    def send(self, action, form):
        """Without keeping its cookies."""
        options = {"cookies": dict(self.session.cookies), "allow_redirects": False}
        return requests.post(self.site.url + action, form, timeout=PATIENCE, **options)

    def tap(self, page, action=None, /, **fields):
        return self._follow(self.send(action or page, self.form(page, **fields)))

    def tap_twice(self, page, action=None, /, **fields):
        form = self.form(page, **fields)
        with ThreadPoolExecutor() as pool:
            replies = list(pool.map(self.send, [action or page] * 2, [form] * 2))
        replies.append(self.send(action or page, form))
        assert len({(each.status_code, each.headers.get("Location")) for each in replies}) == 1
        return self._follow(replies[-1])

    def register(self, tap=tap):
        name = unique("Ada")
        tap(
            self,
            "/accounts/signup/",
            username=name,
            email=f"{name}@example.com",
            password1=PASSWORD,
        )
        return name

    def _follow(self, reply):
        assert reply.status_code == 302, reply.text
        self.session.cookies.update(reply.cookies)
        return self.get(reply.headers["Location"])

    @property
    def me(self):
        return self.get("/api/v1/me").json()


@pytest.fixture
def browser(site):
    return Browser(site)


def test_joining_gives_one_seat_and_no_ghost(site, browser):
    code = guest(site, "Host").open_room()
    browser.tap_twice(f"/r/{code}", name="Dora")
    state = browser.get(f"/api/v1/rooms/{code}").json()
    assert (state["you"]["name"], state["room"]["players"]) == ("Dora", 1)


def test_a_quick_match_is_not_against_oneself(new_site):
    browser = Browser(new_site())
    page = browser.tap_twice("/", "/play", variant="sos-person", name="Dora")
    room = browser.get(f"/api/v1/rooms/{page.url[-6:]}").json()["room"]
    assert (room["seeking"], room["players"]) == (True, 1)


def test_registering_ends_logged_in(browser):
    assert browser.register(Browser.tap_twice) == browser.me["name"]


def test_a_second_tap_that_already_has_the_first_ones_cookies_gets_its_answer_too(browser):
    name = unique("Ada")
    form = browser.form(
        "/accounts/signup/", username=name, email=f"{name}@example.com", password1=PASSWORD
    )
    for _ in range(2):
        reply = browser.send("/accounts/signup/", form)
        browser.session.cookies.update(reply.cookies)
    assert (reply.status_code, browser.me["name"]) == (302, name)


def test_creating_a_poker_table_opens_one_room_with_one_buy_in(browser):
    browser.register()
    before = browser.me["balance"]
    defaults = re.findall(r'name="(poker-table-\w+)" value="(\d+)"', browser.get("/host").text)
    page = browser.tap_twice("/host", variant="poker-table", **dict(defaults))
    [seat] = browser.get(f"/api/v1/rooms/{page.url[-6:]}").json()["game"]["seats"]
    assert browser.me["balance"] == before - seat["stack"]
    assert len(browser.get("/accounts/data/download/").json()["rooms_hosted"]) == 1


def test_the_same_form_from_a_new_page_is_a_new_request(browser):
    browser.register()
    assert len({browser.tap("/host", variant="trivia-classic").url for _ in range(2)}) == 2


def test_changing_the_password_stays_logged_in(browser):
    name, new = browser.register(), "another horse battery"
    browser.tap_twice(
        "/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new
    )
    assert browser.me["name"] == name


def test_deleting_the_account_says_so(browser):
    browser.register()
    assert "has been deleted" in browser.tap_twice("/accounts/delete/", password=PASSWORD).text


def test_the_editors_copy_makes_one(browser):
    browser.register()
    quiz = browser.tap("/quizzes/", title="Friday").url.removeprefix(browser.site.url)
    browser.tap(f"{quiz}questions/new", kind="typed", text="Who?", accepted="Me", weight=1)
    page = browser.get(quiz)
    copy = re.search(r'formaction="([^"]+/questions/\d+/duplicate)"', page.text)[1]
    browser.tap_twice(quiz, copy)
    assert [each["questions"] for each in browser.get("/api/v1/quizzes").json()] == [2]


def test_admins_advance_advances_once(site, browser):
    host, _ann = room_of(site, "Ann", preset="hosted")
    host.do("start")
    staff, code = unique("staff"), host.state["room"]["code"]
    site.create_staff(staff, PASSWORD)
    browser.tap("/accounts/login/", login=staff, password=PASSWORD)
    rooms = f"/admin/rooms/room/?q={code}"
    id = re.search(r'name="_selected_action" value="(\d+)"', browser.get(rooms).text)[1]
    browser.tap_twice(rooms, action="advance", _selected_action=id, index=0)
    game = browser.get(f"/api/v1/rooms/{code}").json()["game"]
    assert (game["phase"], game["question"]["number"]) == ("reveal", 1)


def test_another_browser_that_repeats_a_login_is_not_logged_in(site, browser):
    name, other = unique("Ada"), Browser(site)
    account(site, name)
    form = browser.form("/accounts/login/", login=name, password=PASSWORD)
    assert browser.send("/accounts/login/", form).status_code == 302
    other.get("/")
    reply = other.send("/accounts/login/", form)
    assert (reply.status_code, reply.cookies.get("sessionid")) == (403, None)


def test_a_refused_form_can_be_sent_again(site, browser):
    host, dora = room_of(site, "Dora")
    page = f"/r/{host.state['room']['code']}"
    form = browser.form(page, name="Dora")
    assert browser.send(page, form).status_code == 409
    dora.do("leave")
    assert browser.send(page, form).status_code == 302


def test_a_front_page_in_another_tab_still_works_after_joining(site, browser):
    form = browser.form("/host", variant="trivia-classic", name="Dora")
    browser.tap(f"/r/{guest(site, 'Host').open_room()}", name="Dora")
    assert browser.send("/host", form).status_code == 302
