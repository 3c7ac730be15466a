import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import guests
from accounts.admin import ban
from accounts.logins import from_token
from accounts.models import User

from .support import PASSWORD, browser_of, headless, log_in, post_json, sign_up, user_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def two_a_minute(settings):
    settings.ARRIVALS_PER_MINUTE = 2


def arrive(**options):
    return post_json("/api/v1/guests", {"name": "Sam"}, **options)


def test_a_name_is_enough_to_be_logged_in_for_a_year(client, guest):
    assert user_of(client) == guest
    assert (guest.name, guest.is_guest, guest.has_usable_password()) == ("Sam", True, False)
    assert client.session.get_expiry_age() == 365 * 24 * 3600


def test_a_guest_costs_few_queries(client, django_assert_max_num_queries):
    with django_assert_max_num_queries(12):  # Half of them savepoints.
        client.post("/page", {"name": "Sam"})


def test_giving_another_name_renames_the_guest(client, guest):
    client.post("/page", {"name": " Samira "})
    assert [user.name for user in User.objects.all()] == ["Samira"]


def test_giving_a_name_leaves_an_account_as_it_is(ada):
    client = browser_of(ada)
    client.post("/page", {"name": "Sam"})
    assert [user.name for user in User.objects.all()] == ["Ada"]


def test_guests_can_share_a_nickname(guest):
    assert arrive().status_code == 201


def test_a_guest_cannot_take_a_username(client, ada):
    assert client.post("/page", {"name": "ada"}).text == "name_taken"


def test_an_operator_can_require_accounts(client, settings):
    settings.GUESTS = False
    assert client.post("/page", {"name": "Sam"}).text == "forbidden"
    assert arrive().status_code == 403


def test_a_banned_guest_cannot_return_under_another_name(client, guest):
    ban(guest)
    assert client.post("/page", {"name": "Max"}).text == "banned"


def test_one_address_has_a_limit_that_names_itself(two_a_minute):
    assert [arrive().status_code for _ in range(2)] == [201, 201]
    refusal = arrive(HTTP_X_FORWARDED_FOR="192.0.2.9")
    assert refusal.status_code == 429
    assert 0 < int(refusal["Retry-After"]) <= 60
    assert "2 guests a minute" in refusal.json()["message"]
    assert arrive(REMOTE_ADDR="192.0.2.1").status_code == 201


def test_behind_a_trusted_proxy_its_word_for_the_address_counts(two_a_minute, settings):
    settings.TRUSTED_PROXIES = 1
    hops = ["192.0.2.1", "192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"]
    assert [arrive(HTTP_X_FORWARDED_FOR=hop).status_code for hop in hops] == [201, 201, 201, 429]


def test_the_limit_can_be_lifted(two_a_minute, settings):
    settings.RATE_LIMITS = False
    assert {arrive().status_code for _ in range(3)} == {201}


def test_a_guest_is_offered_their_nickname_as_username(client, guest):
    assert 'name="username" value="Sam"' in client.get("/accounts/signup/").text


def test_a_guest_who_registers_is_the_same_user(client, guest, changed_accounts):
    sign_up(client, "Sam")
    user = user_of(client)
    assert (user.pk, user.name, user.is_guest, user.merged_into) == (guest.pk, "Sam", False, None)
    assert changed_accounts == [guest]
    assert log_in(Client(), "sam").status_code == 302


def test_a_guest_with_nothing_to_keep_is_neither_asked_about_nor_merged(client, guest, ada):
    assert log_in(client).url == "/"
    assert user_of(client) == ada
    assert not ada.merged_guests.exists()


@pytest.mark.parametrize("username", ["ada@example.com", "Ada＠Example.com", "nobody@example.com"])
def test_a_username_cannot_be_an_email_address(client, ada, username):
    assert "cannot be an email address" in sign_up(client, username).text
    assert (
        "cannot be an email address"
        in headless(
            "auth/signup", {"username": username, "email": "new@example.com", "password": PASSWORD}
        ).text
    )
    with pytest.raises(ValidationError, match="cannot be an email address"):
        User(username=username).clean()
    assert User.objects.count() == 1


def test_an_account_that_already_has_such_a_username_can_still_be_edited(db):
    old = User.objects.create_user("old@example.com")
    old.clean()
    assert old.name == "old@example.com"


def test_a_guest_who_tries_a_banned_account_stays_a_guest(client, guest, ada):
    ban(ada)
    log_in(client)
    assert user_of(client) == guest
    assert not ada.merged_guests.exists()


def test_a_guest_gets_a_password_only_by_registering(client, guest):
    assert client.get("/accounts/password/change/").url == "/accounts/signup/"
    assert client.get("/accounts/password/set/").status_code == 404


def test_a_dozen_guests_are_stored_in_two_statements(rf, django_assert_num_queries):
    crowd = [guests._admit(rf.get("/"), f"Guest {number}") for number in range(12)]
    with django_assert_num_queries(4):  # And a savepoint round them.
        tokens = [session.tokens for session in guests._store._work(crowd)]
    assert [from_token(each["access_token"]).name for each in tokens] == [g.name for g in crowd]
