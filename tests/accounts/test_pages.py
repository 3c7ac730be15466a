import re

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts.admin import ban
from accounts.models import User

from .support import PASSWORD, browser_of, log_in, register, sign_up, user_of

pytestmark = pytest.mark.django_db


def test_registering_logs_in_and_returns_to_the_page(client):
    assert sign_up(client, " Zoë  李 ", next="/page").url == "/page"
    assert user_of(client).username == "Zoë 李"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "ＡＤＡ"}, "already exists"),
        ({"username": "\u3164"}, "visible character"),
        ({"username": "x" * 25}, "at most 24"),
        ({"email": "ada@example.com"}, "already registered"),
        ({"password1": "short"}, "too short"),
        ({"password1": "password"}, "too common"),
    ],
)
def test_a_bad_registration_is_explained(client, ada, fields, reason):
    assert reason in sign_up(client, **{"username": "Bob"} | fields).text
    assert User.objects.count() == 1


def while_hashing(monkeypatch, interloper):
    def hash_slowly(password):
        monkeypatch.undo()
        interloper()
        return make_password(password)

    monkeypatch.setattr("django.contrib.auth.base_user.make_password", hash_slowly)


def test_the_loser_of_a_race_for_a_username_is_told(client, monkeypatch):
    while_hashing(monkeypatch, lambda: register("ADA"))
    assert "registered a moment ago" in sign_up(client, "Ada").text


def test_a_guests_double_click_registers_once(client, guest, monkeypatch):
    twin = Client()
    twin.cookies.load({"sessionid": client.session.session_key})
    while_hashing(monkeypatch, lambda: sign_up(twin, "Sam"))
    assert "registered a moment ago" in sign_up(client, "Sam").text
    assert user_of(twin) == guest


@pytest.mark.parametrize("login", ["Émile", "éMILE ", "Emile@example.com"])
def test_either_username_or_email_logs_in_whatever_its_case(client, login):
    user = User.objects.create_user("Émile", "emile@example.com", PASSWORD)
    assert log_in(client, login).url == "/"
    assert user_of(client) == user


def test_a_banned_user_is_told_so(client, ada):
    ban(ada)
    assert "This account is banned" in log_in(client, follow=True).text


def test_changing_the_password_ends_only_the_other_sessions(ada):
    here, there = browser_of(ada), browser_of(ada)
    new = "quite another thing"
    form = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    here.post("/accounts/password/change/", form)
    assert (user_of(here).is_authenticated, user_of(there).is_authenticated) == (True, False)


@pytest.mark.parametrize(("page", "other"), [("login", "signup"), ("signup", "login")])
def test_next_is_kept_between_login_and_sign_up(client, page, other):
    html = client.get(f"/accounts/{page}/?next=/r/ABC234").text
    assert f'href="/accounts/{other}/?next=%2Fr%2FABC234"' in html
    assert f'href="/accounts/{other}/?next=/r/ABC234"' in html
    assert 'name="next" value="/r/ABC234"' in html


def test_the_header_offers_a_stranger_ways_in_that_lead_back(client):
    assert 'href="/accounts/login/?next=/page%3Fa%3D1"' in client.get("/page?a=1").text


def test_the_header_lets_the_next_person_at_a_tablet_take_over(client):
    html = client.post("/page", {"name": "<b>Sam"}).text
    assert "Not <bdi>&lt;b&gt;Sam</bdi>?" in html
    assert 'name="next" value="/page"' in html
    assert "Log in" in client.post("/accounts/logout/", {"next": "/page"}, follow=True).text


def test_the_header_links_staff_alone_to_admin(ada):
    assert "/admin/" not in browser_of(ada).get("/page").text
    assert "/admin/" in browser_of(register("Bob", is_staff=True)).get("/page").text


@pytest.mark.parametrize(
    "page",
    [
        *["", "login/", "signup/", "logout/", "inactive/", "password/change/", "password/reset/"],
        *["password/reset/done/", "password/reset/key/1-stale/", "password/reset/key/done/"],
    ],
)
def test_every_page_is_in_the_sites_layout_and_within_its_csp(ada, mail, page):
    html = browser_of(ada).get(f"/accounts/{page}", follow=True).text
    assert 'class="card narrow' in html
    assert not re.search(r"<style|style=|<script|placeholder=", html.partition("<main")[2])


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("login/", "Username or email"),
        ("signup/", "Other players see this."),
        ("password/change/", "New password again"),
    ],
)
def test_forms_are_in_the_sites_words(ada, page, words):
    assert words in browser_of(ada).get(f"/accounts/{page}").text
