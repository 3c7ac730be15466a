import socket

import pytest
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from accounts.models import User
from tests.support import provider as providers
from tests.support.services import free_port

from .support import PASSWORD, browser_of, data_of, headless, log_in, register, tokens_of, user_of

pytestmark = pytest.mark.django_db(transaction=True)

LOGIN = "/accounts/oidc/sso/login/"
FROM_HERE = {"Referer": "http://testserver/accounts/data/"}


@pytest.fixture(scope="module")
def running_provider():
    with providers.provider() as running:
        yield running


@pytest.fixture
def provider(running_provider, settings):
    use(settings, running_provider.url)
    return running_provider


def use(settings, url):
    app = {
        "provider_id": "sso",
        "client_id": "quiz",
        "secret": "s",
        "settings": {"server_url": url},
    }
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app]}}
    settings.OIDC_URL, settings.OIDC_NAME = url, "School"
    settings.OIDC_DOMAINS, settings.REGISTRATION = {"school.example"}, "closed"


def sign_on(client, provider, sub, query="", headers=None):
    at_provider = client.get(LOGIN + query, headers=headers).url
    return client.get(provider.answers(at_provider, sub=sub))


def test_the_first_login_makes_an_account_and_the_next_finds_it(provider, client):
    reply = sign_on(client, provider, provider.knows("ana", name="Ana García"), "?next=/host")
    ana = user_of(client)
    assert (reply.url, ana.name, ana.email) == ("/host", "Ana García", "ana@school.example")
    assert (ana.is_guest, ana.has_usable_password()) == (False, False)
    sign_on(again := Client(), provider, provider.knows("ana", email="garcia@school.example"))
    assert user_of(again) == ana == User.objects.get()
    assert SocialAccount.objects.get().extra_data == {}


@pytest.mark.parametrize(
    ("claims", "names"),
    [
        ({"name": "Ana García"}, ["Ana García", "Ana García 2"]),
        ({"name": "M" * 40}, ["M" * 24, "M" * 22 + " 2"]),
        ({"name": None, "given_name": "Li", "family_name": "Na"}, ["Li Na", "Li Na 2"]),
        ({"name": "x@school.example", "email": "x@school.example"}, ["x", "x 2"]),
        ({"name": "\u202e", "email": "x@school.example"}, ["x", "x 2"]),
    ],
)
def test_two_people_may_have_one_name(provider, claims, names):
    for sub in ("first", "second"):
        sign_on(Client(), provider, provider.knows(sub, **claims))
    assert [user.name for user in User.objects.order_by("pk")] == names


@pytest.mark.parametrize(
    "claims",
    [
        {"email": "eve@notschool.example"},
        {"email": "eve@school.example.org"},
        {"email": "eve@pupils.school.example"},
        {"email": "school.example@else.example"},
        {"email_verified": False},
        {"email_verified": "false"},
        {"email_verified": None},
        {"email": None},
    ],
)
def test_only_a_verified_address_in_a_listed_domain_gets_in_at_any_login(provider, claims):
    sign_on(Client(), provider, provider.knows("known", email="Known@SCHOOL.example"))
    for sub in ("known", "new"):
        reply = sign_on(browser := Client(), provider, provider.knows(sub, **claims), "?next=/host")
        assert "?next=%2Fhost" in reply.text
        assert (reply.status_code, user_of(browser).is_authenticated) == (403, False)
        assert "school.example" in reply.text
    assert User.objects.count() == 1


def test_microsoft_vouches_with_its_own_claim_and_google_only_for_a_workspace(provider, settings):
    microsoft = provider.knows("ana", email_verified=None, xms_edov=True)
    assert sign_on(Client(), provider, microsoft).status_code == 302
    settings.OIDC_IS_GOOGLE = True
    assert sign_on(Client(), provider, provider.knows("bo")).status_code == 403
    assert sign_on(Client(), provider, provider.knows("bo", hd="school.example")).status_code == 302


def test_an_account_with_the_same_address_is_not_taken_over(provider, client):
    squatter = User.objects.create_user("Ana", "ana@school.example", PASSWORD)
    sign_on(client, provider, provider.knows("ana"))
    assert user_of(client).name == "Ana 2"
    assert log_in(browser := Client(), "ana@school.example").status_code == 302
    assert user_of(browser) == squatter


def test_another_issuers_user_with_the_same_id_is_someone_else(provider, settings):
    sign_on(Client(), provider, provider.knows("7"))
    use(settings, provider.url.replace("localhost", "127.0.0.1"))
    sign_on(Client(), provider, "7")
    assert User.objects.count() == 2


def test_a_user_links_their_login_but_only_from_this_site_and_never_anothers(provider, ada):
    sign_on(Client(), provider, provider.knows("taken"))
    sign_on(browser := browser_of(ada), provider, "taken", "?link", FROM_HERE)
    assert "already has an account here, Taken" in browser.get("/accounts/data/").text
    sign_on(browser_of(ada), provider, provider.knows("lured"), "?link")
    assert data_of(ada)["account"]["single_sign_on"] == []

    sign_on(browser, provider, provider.knows("lovelace"), "?link", FROM_HERE)
    sign_on(later := Client(), provider, "lovelace")
    assert user_of(later) == ada
    assert data_of(ada)["account"]["single_sign_on"][0]["uid"] == "lovelace"


def test_a_guest_becomes_the_account_or_is_asked_about_if_there_is_one(provider, client, guest):
    sign_on(client, provider, provider.knows("samira"))
    assert (user_of(client).pk, user_of(client).name) == (guest.pk, "Samira")

    (phone := Client()).post("/host", {"usual": "trivia-classic", "name": "Sammy"})
    asked = sign_on(phone, provider, "samira").url
    phone.post(asked, {"keep": ""})
    assert [each.name for each in guest.merged_guests.all()] == ["Sammy"]


def test_a_banned_user_stays_out_and_a_deleted_one_starts_afresh(provider, client):
    sign_on(client, provider, provider.knows("ana"))
    client.post("/accounts/delete/")
    assert not SocialAccount.objects.exists()
    sign_on(client, provider, "ana")
    User.objects.filter(username="Ana").update(is_active=False)
    assert sign_on(browser := Client(), provider, "ana").url == "/accounts/inactive/"
    assert not user_of(browser).is_authenticated


def test_a_cancelled_login_says_so_and_a_reloaded_one_goes_home(provider, client):
    reply = client.get(provider.answers(client.get(f"{LOGIN}?next=/host").url, action="deny"))
    assert (reply.status_code, "was cancelled" in reply.text) == (401, True)
    back = provider.answers(client.get(LOGIN).url, sub=provider.knows("ana"))
    assert Client().get(back).status_code == 401
    assert [client.get(back).url, client.get(back).url] == ["/", "/"]


def test_a_provider_that_is_down_gives_a_page_that_says_so(provider, settings, client):
    back = provider.answers(client.get(LOGIN).url, sub=provider.knows("ana"))
    use(settings, f"http://127.0.0.1:{free_port()}")
    for reply in (client.get(back), client.get(LOGIN)):
        assert (reply.status_code, "School is not answering" in reply.text) == (503, True)


def test_a_silent_provider_is_waited_for_once(settings, client, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use(settings, f"http://127.0.0.1:{silent.getsockname()[1]}")
        settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.1
        assert [client.get(LOGIN).status_code for _ in range(3)] == [503] * 3
    assert caplog.text.count("Cannot use the provider") == 1


def test_someone_who_signs_on_cannot_get_a_password(provider, client, mail):
    sign_on(client, provider, provider.knows("ana"))
    assert client.get("/accounts/password/change/").status_code == 403
    Client().post("/accounts/password/reset/", {"email": "ana@school.example"})
    assert mail == []


def test_without_a_provider_there_is_no_route(client):
    assert [client.get(LOGIN + end).status_code for end in ("", "callback/")] == [404, 404]


def test_with_passwords_off_only_a_superusers_works_on_any_route(settings, ada, mail):
    tokens, browser = tokens_of(), browser_of(ada)
    Client().post("/accounts/password/reset/", {"email": ada.email})
    link = next(word for word in mail[0].body.split() if "/key/" in word)
    register("Root", is_superuser=True, is_staff=True)
    register("Clerk", is_staff=True)
    settings.PASSWORDS = False

    assert [log_in(Client(), who).status_code for who in ("Ada", "Clerk", "Root")] == [
        200,
        200,
        302,
    ]
    for page in ("signup/", "password/change/", "password/reset/", link.partition("/accounts/")[2]):
        assert browser.post(f"/accounts/{page}").status_code == 403
    new = {"username": "Ada", "email": "x@example.com", "password": PASSWORD, "key": "1-x"}
    assert headless("auth/login", {"username": "Ada", "password": PASSWORD}).status_code == 400
    assert headless("auth/signup", new | {"username": "New"}).status_code == 403
    for route in ("auth/password/request", "auth/password/reset"):
        assert headless(route, new).status_code == 403
    change = {"current_password": PASSWORD, "new_password": "a new pass phrase"}
    assert headless("account/password/change", change, tokens).status_code == 403
