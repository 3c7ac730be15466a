import time

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts import logins
from accounts.admin import ban, unban
from accounts.logins import Banned, Login, from_session_key, from_token, lapsed
from accounts.signals import login_changed

from .support import (
    PASSWORD,
    bearer,
    browser_of,
    headless,
    log_in,
    login_of,
    register,
    sign_up,
    tokens_of,
)

pytestmark = pytest.mark.django_db


def log_out(client, user):
    client.post("/accounts/logout/")


def switch_account(client, user):
    log_in(client, register("Bob").username)


def change_password(client, user):
    user.set_password("another thing entirely")
    user.save()


def promote(client, user):
    user.is_staff = True
    user.save()


def expire(client, user):
    Session.objects.update(expire_date=timezone.now())


def test_a_session_a_request_and_a_user_give_the_same_login(ada):
    client = browser_of(ada)
    login = Login.of(ada, client.session.session_key)
    assert login == login_of(client) == logins.from_request(client.get("/page").wsgi_request)
    assert repr(login) == f"Login(user_id={ada.pk}, name='Ada', guest=False, by_pass=False)"
    assert lapsed([login]) == {}


@pytest.mark.parametrize("credential", ["", "unknown0123456789", "a.b.c", "nul\0in the middle"])
def test_an_unknown_credential_is_nobody(credential):
    assert from_session_key(credential) is from_token(credential) is None


def test_a_refresh_token_is_no_access_token(ada):
    assert from_token(tokens_of()["refresh_token"]) is None


@pytest.mark.parametrize("end", [log_out, switch_account, change_password, promote, expire])
def test_a_login_ends(ada, end):
    client = browser_of(ada)
    login = login_of(client)
    end(client, ada)
    assert lapsed([login]) == {login: "login_ended"}
    assert from_session_key(login.session_key) != login


def test_a_guests_login_ends_on_registering(client, guest):
    login = login_of(client)
    sign_up(client)
    assert lapsed([login, login_of(client)]) == {login: "login_ended"}


def test_a_ban_is_told_apart_and_can_be_lifted(ada):
    token = tokens_of()["access_token"]
    login = from_token(token)
    ban(ada)
    assert lapsed([login]) == {login: "banned"}
    with pytest.raises(Banned):
        from_token(token)
    with pytest.raises(Banned):
        from_session_key(login.session_key)
    unban(ada)
    assert from_token(token) == login


def test_a_login_outlives_a_refresh(ada):
    tokens = tokens_of()
    login = from_token(tokens["access_token"])
    fresh = headless("tokens/refresh", {"refresh_token": tokens["refresh_token"]}).json()["data"]
    assert from_token(fresh["access_token"]) == login
    assert lapsed([login]) == {}


def test_a_login_outlives_its_access_token(ada, monkeypatch):
    earlier = time.time() - 16 * 60
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: earlier)
        tokens = tokens_of()
    assert from_token(tokens["access_token"]) is None
    assert lapsed([Login.of(ada, tokens["session_token"])]) == {}


def test_a_full_room_is_checked_in_one_query(ada, django_assert_num_queries):
    present = login_of(browser_of(ada))
    gone = [Login(ada.pk + n, "Sam", True, False, f"key{n}", ()) for n in range(1, 10_000)]
    with django_assert_num_queries(1):
        assert lapsed([present, *gone]).keys() == set(gone)


@pytest.mark.parametrize("end", [log_out, switch_account, change_password, promote])
def test_an_ended_login_is_announced_once_it_can_be_seen_to_have_ended(ada, changed_logins, end):
    client = browser_of(ada)
    login = login_of(client)
    seen = []

    def look(**news):
        seen.append(lapsed([login]))

    login_changed.connect(look)
    end(client, ada)
    login_changed.disconnect(look)
    assert changed_logins == [ada.pk]
    assert seen == [{login: "login_ended"}]


def test_a_programs_logout_is_announced(ada, changed_logins):
    Client().delete("/_allauth/app/v1/auth/session", headers=bearer(tokens_of()))
    assert changed_logins == [ada.pk]


def test_a_ban_is_announced_for_rooms_at_once_and_for_sockets_on_commit(
    ada, changed_accounts, changed_logins
):
    with transaction.atomic():
        ban(ada)
        assert (changed_accounts, changed_logins) == ([ada], [])
    assert changed_logins == [ada.pk]


def test_arriving_renaming_and_logging_in_announce_nothing(
    client, ada, changed_accounts, changed_logins
):
    client.post("/page", {"name": "Sam"})
    client.post("/page", {"name": "Max"})
    log_in(Client(), "Ada", PASSWORD)
    assert changed_accounts == changed_logins == []
