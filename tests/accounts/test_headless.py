import jwt
import pytest
from django.test import Client

from accounts.admin import ban
from accounts.logins import from_token
from accounts.models import User

from .support import PASSWORD, bearer, guest_tokens, headless, me, tokens_of

pytestmark = pytest.mark.django_db

SIGN_UP = {"username": "Sam", "email": "sam@example.com", "password": PASSWORD}


def refresh(tokens):
    return headless("tokens/refresh", {"refresh_token": tokens["refresh_token"]})


def lifetime(token):
    claims = jwt.decode(token, options={"verify_signature": False})
    return claims["exp"] - claims["iat"]


def test_signing_up_gives_tokens_for_fifteen_minutes_and_seven_days():
    tokens = headless("auth/signup", SIGN_UP).json()["meta"]
    assert me(tokens).json()["name"] == "Sam"
    assert lifetime(tokens["access_token"]) == 15 * 60
    assert lifetime(tokens["refresh_token"]) == 7 * 24 * 3600


def test_a_program_logs_in_by_email_too(ada):
    reply = headless("auth/login", {"email": "ADA@example.com", "password": PASSWORD})
    assert me(reply.json()["meta"]).json()["name"] == "Ada"


@pytest.mark.parametrize("get_tokens", [tokens_of, guest_tokens])
def test_a_refresh_token_works_once(ada, get_tokens):
    tokens = get_tokens()
    fresh = refresh(tokens).json()["data"]
    assert me(fresh).status_code == 200
    assert refresh(tokens).status_code == 400
    assert refresh(fresh).status_code == 200


def test_logging_out_ends_both_tokens(ada):
    tokens = tokens_of()
    Client().delete("/_allauth/app/v1/auth/session", headers=bearer(tokens))
    assert (me(tokens).status_code, refresh(tokens).status_code) == (401, 400)


def test_a_banned_user_can_neither_refresh_nor_log_in(ada):
    tokens = tokens_of()
    ban(ada)
    assert refresh(tokens).status_code == 400
    assert "access_token" not in tokens_of()


def test_a_guest_registers_with_their_token_and_gets_new_ones():
    old = guest_tokens()
    guest_id = from_token(old["access_token"]).user_id
    new = headless("auth/signup", SIGN_UP, old).json()["meta"]
    login = from_token(new["access_token"])
    assert (login.user_id, login.guest) == (guest_id, False)
    assert (me(old).status_code, refresh(new).status_code) == (401, 200)


def test_a_guest_with_a_dead_token_is_not_registered_as_a_stranger():
    assert headless("auth/signup", SIGN_UP, {"access_token": "expired"}).status_code == 401
    assert not User.objects.exists()


def test_a_guest_who_logs_in_is_merged(ada):
    reply = headless("auth/login", {"username": "Ada", "password": PASSWORD}, guest_tokens())
    assert me(reply.json()["meta"]).json()["name"] == "Ada"
    assert ada.merged_guests.get().name == "Sam"


def test_an_account_cannot_register_again(ada):
    reply = headless("auth/signup", SIGN_UP, tokens_of())
    assert reply.status_code == 409
    assert "access_token" not in reply.text


def test_a_new_password_replaces_the_tokens(ada):
    old = tokens_of()
    change = {"current_password": PASSWORD, "new_password": "quite another thing"}
    new = headless("account/password/change", change, old).json()["meta"]
    assert (me(old).status_code, me(new).status_code, refresh(new).status_code) == (401, 200, 200)


def test_a_guest_cannot_set_a_password():
    reply = headless("account/password/change", {"new_password": PASSWORD}, guest_tokens())
    assert reply.status_code == 403


@pytest.mark.parametrize("route", ["auth/signup", "auth/login", "tokens/refresh"])
@pytest.mark.parametrize("text", ["\ud800", "a\0b"], ids=ascii)
def test_text_that_cannot_be_stored_is_refused(route, text):
    body = {"username": text, "password": text, "refresh_token": text}
    assert headless(route, body).status_code == 400
